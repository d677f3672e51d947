import { ANY, type Call, type Channel, type Mention, type Outline } from '../syntax/outline';
import { withFormatHoles } from '../syntax/placeholders';
import { STRING, SYMBOL, WORD, type Tokens } from '../syntax/tokens';
import { CHANNELS, CLICK_WORDS } from './widgets';
import { asCallee, asOwner, isCapital, isConstant } from './words';

export interface Dialect {
  /** What follows an argument's name. */
  argumentMark: '=' | ':';
  /** Whether a block after a call is its content. */
  trailingBlocks: boolean;
}

const LOOK_MODIFIERS = new Set(['padding', 'background', 'offset', 'size', 'height', 'width']);
const OVERLAY = /(Dialog|DropdownMenu|Popup|Modal|ModalBottomSheet|SnackBar)$/;
const RESOURCE_TYPES = new Set(['string', 'plurals', 'array']);
const DECLARES = new Set(['val', 'var', 'final', 'const', 'let', 'String']);
const COMPARES = new Set(['==', '!=', 'case']);

/** What holds inside one pair of brackets. */
class Frame {
  /** The call that new calls nest in. */
  parent: number;
  /** The call that mentions are arguments of, and which argument. */
  call: number;
  arg: number;
  channel: Channel | undefined;
  /** Whether its commas part that call's arguments. */
  listsArguments = false;
  /** The capitalised name before its bracket, and the commas passed since. */
  maker: string | undefined = undefined;
  position = 0;

  constructor(
    readonly end: number,
    readonly outer: Frame | undefined,
    public holder: string | undefined,
  ) {
    this.parent = outer ? outer.parent : -1;
    this.call = outer ? outer.call : -1;
    this.arg = outer ? outer.arg : 0;
    this.channel = outer?.channel;
  }
}

/** Reads the calls and mentions of one unit after another into an outline. */
export class BodyReader {
  #unit = 0;
  #uses = new Set<string>();
  /** A variable being declared, until its statement ends. */
  #declared: { name: string; frame: Frame; line: number } | undefined;
  /** The brackets that were closed last. */
  #closed: Frame | undefined;
  /** Strings that an earlier one took in by concatenation. */
  readonly #joined = new Set<number>();

  constructor(
    readonly tokens: Tokens,
    readonly outline: Outline,
    readonly dialect: Dialect,
    readonly hasComponents: boolean,
  ) {}

  /** Returns the names that the unit uses. */
  read(unit: number, from: number, to: number): string[] {
    const { kinds, partners, texts } = this.tokens;
    let frame = new Frame(to, undefined, undefined);
    this.#unit = unit;
    this.#uses = new Set();

    for (let at = from; at < to; at++) {
      const kind = kinds[at];
      if (kind === WORD) this.#readWord(at, frame);
      else if (kind === STRING) this.#readString(at, frame);
      else if (at === frame.end) {
        this.#closed = frame;
        frame = frame.outer ?? frame;
      } else if (partners[at]) {
        const inner = this.#open(at, at > from, frame);
        if (inner) frame = inner;
        else at = partners[at] ?? at;
      } else if (texts[at] === ',') {
        frame.position++;
        if (frame.listsArguments) this.#startArgument(at + 1, frame);
      }
    }
    return [...this.#uses];
  }

  /** Nothing if the brackets hold nothing to read. */
  #open(at: number, followsName: boolean, outer: Frame): Frame | undefined {
    const { tokens } = this;
    const bracket = tokens.code(at);
    const frame = new Frame(tokens.after(at) - 1, outer, this.#holder(at, outer));
    const name = followsName && bracket !== '[' ? tokens.word(at - 1) : '';
    if (bracket === '{')
      return this.dialect.trailingBlocks ? this.#openBlock(at, name, frame) : frame;
    if (!name) return frame;

    const callee = asCallee(name);
    const receiver = tokens.code(at - 2) === '.' ? tokens.word(at - 3) : '';
    if (callee.silent || (receiver && asOwner(receiver) === 'logger')) return undefined;

    // Dart names its constructors: `Image.asset(`, `ListView.builder(`.
    const named = isCapital(receiver) && asCallee(receiver).widget !== 'other' ? receiver : '';
    const made = isCapital(name) || !receiver ? name : named;
    if (isCapital(name)) frame.maker = name;
    else if (outer.listsArguments && LOOK_MODIFIERS.has(name)) {
      const host = this.#callOf(outer);
      const link = {
        name,
        line: tokens.line(at),
        fixed: false,
        code: tokens.excerpt(at + 1, frame.end),
      };
      if (host) (host.modifiers ??= []).push(link);
    }
    const call = made ? this.#addCall(made, at - 1, outer) : -1;
    if (call < 0) frame.channel = callee.channel ?? frame.channel;
    else {
      frame.parent = frame.call = call;
      frame.listsArguments = true;
      this.#startArgument(at + 1, frame);
    }
    return frame;
  }

  /** A block after a call, or after a component's bare name, is that call's content. */
  #openBlock(at: number, name: string, frame: Frame): Frame {
    const before = this.tokens.code(at - 2);
    const closed = this.#closed;
    const bare = isCapital(name) && before !== ':' && before !== 'is';
    const call =
      closed?.end === at - 1 && closed.listsArguments
        ? closed.call
        : bare
          ? this.#addCall(name, at - 1, frame)
          : -1;
    if (call >= 0) {
      frame.parent = call;
      frame.call = -1;
      frame.channel = frame.holder = undefined;
    }
    return frame;
  }

  /** Returns the new call's position, or -1 if the name makes no element. */
  #addCall(name: string, at: number, { parent }: Frame): number {
    const { builds, widget, isView } = asCallee(name);
    if (!builds || (widget === 'other' && !isView && !this.hasComponents)) return -1;
    const { calls } = this.outline;
    const overlay = (parent >= 0 && calls[parent]?.overlay) || OVERLAY.test(name);
    const line = this.tokens.line(at);
    return (
      calls.push({
        name,
        widget,
        clickable: widget === 'button',
        overlay,
        line,
        unit: this.#unit,
        parent,
        args: [],
      }) - 1
    );
  }

  #callOf({ call }: Frame): Call | undefined {
    return call < 0 ? undefined : this.outline.calls[call];
  }

  #startArgument(start: number, frame: Frame): void {
    const { tokens } = this;
    const call = this.#callOf(frame);
    if (!call || start >= frame.end) return;
    const name = tokens.code(start + 1) === this.dialect.argumentMark ? tokens.word(start) : '';
    let at = name ? start + 2 : start;
    while (tokens.code(at) === '{' || tokens.code(at) === 'const') at++;
    const fixed =
      tokens.kinds[at] === STRING
        ? tokens.value(at).replaceAll(ANY, '').trim() !== ''
        : tokens.kinds[at + 2] === STRING && /^tr?$/.test(tokens.code(at));

    // A modifier chain is long, and says nothing about the text.
    const code = name === 'modifier' ? '' : tokens.excerpt(at, frame.end);
    frame.arg =
      call.args.push({ name: name || undefined, line: tokens.line(start), fixed, code }) - 1;
    const implied =
      call.widget === 'text' ? 'text' : call.widget === 'image' ? 'description' : undefined;
    frame.channel = name ? CHANNELS.get(name) : frame.arg <= 1 ? implied : undefined;
  }

  #holder(at: number, frame: Frame): string | undefined {
    const declared = this.#declared;
    return declared?.frame === frame && this.tokens.line(at) <= declared.line + 1
      ? declared.name
      : frame.holder;
  }

  #readWord(at: number, frame: Frame): void {
    const { tokens } = this;
    const word = tokens.code(at);
    const previous = tokens.code(at - 1);
    const next = tokens.code(at + 1);
    if (frame.call >= 0 && next !== '.' && CLICK_WORDS.has(word)) {
      const call = this.#callOf(frame);
      if (call) call.clickable = true;
    }

    if (previous === '.') this.#readMember(word, at, frame);
    else if (next === '=' && DECLARES.has(previous))
      this.#declared = { name: word, frame, line: tokens.line(at) };
    else if (next === '(' || isCapital(word) || word.charCodeAt(0) === 95) {
      if (next === '(' && this.#declared && tokens.line(at) > this.#declared.line)
        this.#declared = undefined;
      this.#uses.add(word);
      if (next !== '(' && next !== '.' && isConstant(word)) this.#mention('name', word, at, frame);
    }
  }

  #readMember(word: string, at: number, frame: Frame): void {
    const { tokens } = this;
    // `a?.b` and `a!.b` hold one more token, and `S.of(context).b` five.
    let before = at - 2;
    while (tokens.code(before) === '?' || tokens.code(before) === '!') before--;
    if (tokens.code(before) === ')' && tokens.code(before - 3) === 'of') before -= 5;
    const qualifier = tokens.word(before);
    if (!qualifier) return;
    const root = tokens.code(before - 1) === '.' ? tokens.word(before - 2) : '';

    if (root === 'Res' || root.endsWith('R')) {
      if (RESOURCE_TYPES.has(qualifier)) this.#mention('resource', word, at, frame);
      else if (qualifier !== 'id') this.#uses.add(`${qualifier}/${word}`);
      return;
    }
    const owner = asOwner(qualifier);
    if (owner === 'styling' || (root && asOwner(root) === 'styling')) return;
    const next = tokens.code(at + 1);
    if (next === '(' || isCapital(word)) this.#uses.add(word);
    if (owner === 'translations') {
      if (next !== '.' || tokens.code(at + 3) === '(')
        this.#mention('resource', word, at, frame, qualifier);
    } else if (next !== '(' && isCapital(qualifier))
      this.#mention('name', word, at, frame, qualifier);
  }

  #readString(at: number, frame: Frame): void {
    const { tokens } = this;
    const previous = tokens.code(at - 1);
    const next = tokens.code(tokens.after(at));
    const isKey =
      (previous === '[' && next === ']' && tokens.kinds[at - 2] !== SYMBOL) ||
      (next === ':' && (previous === ',' || previous === '{'));
    const compared = COMPARES.has(previous) || COMPARES.has(next) || next === '->' || next === '=>';
    if (isKey || compared || this.#joined.has(at)) return;

    let text = (previous === '+' || previous === '+=' ? ANY : '') + tokens.value(at);
    for (let end = tokens.after(at); end < frame.end && end < at + 200;) {
      // Dart joins strings that stand side by side.
      const adjacent = tokens.kinds[end] === STRING && !this.dialect.trailingBlocks;
      if (!adjacent && tokens.code(end) !== '+') break;
      if (!adjacent) end++;
      if (tokens.kinds[end] === STRING) {
        this.#joined.add(end);
        text += tokens.value(end);
        end = tokens.after(end);
        continue;
      }
      text += ANY;
      do end = tokens.after(end);
      while (/^[.([]$/.test(tokens.code(end)) || tokens.code(end - 1) === '.');
    }
    if (text.trim()) this.#mention('text', withFormatHoles(text), at, frame);
  }

  #mention(
    kind: Mention['kind'],
    value: string,
    at: number,
    frame: Frame,
    qualifier?: string,
  ): void {
    const { tokens } = this;
    const previous = tokens.code(at - 1);
    const argument = this.#callOf(frame)?.args[frame.arg];
    if (argument && kind !== 'name') {
      argument.fixed ||=
        kind === 'resource' || previous === '?' || /^(if|when)/.test(argument.code);
    }
    const assignee = previous === '=' || previous === ':' ? tokens.word(at - 2) : '';
    this.outline.mentions.push({
      kind,
      value,
      qualifier,
      channel: (previous === '=' ? CHANNELS.get(assignee) : undefined) ?? frame.channel,
      line: tokens.line(at),
      unit: this.#unit,
      call: frame.call,
      arg: frame.arg,
      holder: this.#holder(at, frame),
      field: argument?.name ?? (assignee || undefined),
      maker: frame.maker,
      position: frame.position,
    });
  }
}
