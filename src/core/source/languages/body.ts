import {
  ANY,
  type Argument,
  type Call,
  type Channel,
  type Mention,
  type Outline,
} from '../outline';
import { withFormatHoles } from './placeholders';
import { STRING, SYMBOL, WORD, type Tokens } from './tokens';
import { CHANNELS, CLICK_WORDS, widgetOf } from './widgets';

export interface Dialect {
  /** What follows an argument's name. */
  argumentMark: '=' | ':';
  /** Whether a block after a call is its content. */
  trailingBlocks: boolean;
}

/** What these are given is never shown. */
const SILENT_RECEIVER =
  /^(Log|Timber|console|developer|.*[lL]og(ger|Utils?)?|LOG(GER)?|.*[aA]nalytics)$/;
const SILENT_CALL =
  /^(print(ln)?|debugPrint|log([A-Z]\w*)?|require|check|assert|navigate|composable|equals(IgnoreCase)?|contains|startsWith|endsWith|replace(All)?|split|indexOf|(put|get)\w*Extra|Regex|RegExp|findViewById|animate\w+AsState|\w+Exception|Suppress|\w+PreferencesKey)$/;
/** Members of these are styling. Leaving them out spares a third of all mentions. */
const STYLING = new Set(
  'Modifier MaterialTheme Icons Color Colors Alignment Arrangement FontWeight TextAlign TextOverflow EdgeInsets MainAxisAlignment CrossAxisAlignment Theme View Gravity LayoutParams Dispatchers styles R'.split(
    ' ',
  ),
);
const TRANSLATIONS = /l10n|local|intl|i18n|string|lang|^(S|s|l|t|tr|loc|texts?)$/i;
const TEXT_CALL = /^(stringResource|pluralStringResource|getString|getText|t|tr|translate|i18n)$/;
const OVERLAY = /(Dialog|DropdownMenu|Popup|Modal|ModalBottomSheet|SnackBar)$/;
const RESOURCE_TYPES = new Set(['string', 'plurals', 'array']);
const DECLARES = new Set(['val', 'var', 'final', 'const', 'let', 'String']);
const COMPARES = new Set(['==', '!=', 'case']);

const verdicts = new Map<string, boolean>();

function isSilent(name: string, receiver: string): boolean {
  const key = `${receiver}.${name}`;
  let silent = verdicts.get(key);
  if (silent === undefined) {
    verdicts.set(key, (silent = SILENT_CALL.test(name) || SILENT_RECEIVER.test(receiver)));
  }
  return silent;
}

function isCapital(word: string): boolean {
  const code = word.charCodeAt(word.charCodeAt(0) === 95 ? 1 : 0);
  return code >= 65 && code <= 90;
}

/** What holds inside one pair of brackets. */
interface Frame {
  end: number;
  /** The call that new calls nest in. */
  parent: number;
  /** The call that mentions are arguments of. */
  call: number;
  arg: number;
  /** Whether its commas part that call's arguments. */
  listsArguments: boolean;
  channel?: Channel;
  holder?: string;
}

/** Reads the calls and mentions of one unit after another into an outline. */
export class BodyReader {
  #unit = 0;
  #uses = new Set<string>();
  #frames: Frame[] = [];
  /** A variable being declared, until its statement ends. */
  #declared?: { name: string; depth: number; line: number };
  /** The call whose closing bracket was the last one met. */
  #closed = { end: -1, call: -1 };
  /** Strings that an earlier one took in by concatenation. */
  readonly #joined = new Set<number>();

  constructor(
    readonly tokens: Tokens,
    readonly outline: Outline,
    readonly dialect: Dialect,
  ) {}

  /** Returns the names that the unit uses. */
  read(unit: number, from: number, to: number): string[] {
    const { tokens } = this;
    const root: Frame = { end: to, parent: -1, call: -1, arg: 0, listsArguments: false };
    [this.#unit, this.#uses, this.#frames, this.#declared] = [unit, new Set(), [root], undefined];
    let frame = root;

    for (let at = from; at < to; at++) {
      const kind = tokens.kinds[at];
      if (at === frame.end) {
        this.#closed = { end: at, call: frame.listsArguments ? frame.call : -1 };
        this.#frames.pop();
        frame = this.#frames.at(-1) ?? root;
      } else if (kind === WORD) this.#readWord(at, frame);
      else if (kind === STRING) this.#readString(at, frame);
      else if (tokens.partners[at]) {
        const inner = this.#open(at, at > from, frame);
        if (inner) this.#frames.push((frame = inner));
        else at = tokens.after(at) - 1;
      } else if (frame.listsArguments && tokens.texts[at] === ',')
        this.#startArgument(at + 1, frame);
    }
    return [...this.#uses];
  }

  /** Nothing if the brackets hold nothing that is shown. */
  #open(at: number, named: boolean, outer: Frame): Frame | undefined {
    const { tokens, dialect } = this;
    const bracket = tokens.texts[at];
    const frame = {
      ...outer,
      end: tokens.after(at) - 1,
      listsArguments: false,
      holder: this.#holder(at, outer),
    };
    const name = named && bracket !== '[' ? tokens.word(at - 1) : '';
    const receiver = name && tokens.code(at - 2) === '.' ? tokens.word(at - 3) : '';

    if (bracket === '{') {
      if (!dialect.trailingBlocks) return frame;
      const isType = tokens.code(at - 2) === ':' || tokens.code(at - 2) === 'is';
      const call =
        this.#closed.end === at - 1
          ? this.#closed.call
          : isCapital(name) && !isType
            ? this.#addCall(name, at - 1, outer)
            : -1;
      if (name === 'semantics' || call < 0) return frame;
      return { ...frame, parent: call, call: -1, channel: undefined, holder: undefined };
    }
    if (!name) return frame;
    // A navigation route is silent, and the screen in the block after it is not.
    if (isSilent(name, receiver)) return undefined;

    // Dart names its constructors: `Image.asset(`, `ListView.builder(`.
    const made = isCapital(name)
      ? name
      : widgetOf(receiver) !== 'other' && isCapital(receiver)
        ? receiver
        : '';
    const builds = made || (!receiver && /^_?(build|render)[A-Z]|^_[a-z]/.test(name) ? name : '');
    if (!builds || name.endsWith('Style') || name.endsWith('Span') || name.endsWith('String')) {
      return { ...frame, channel: CHANNELS.get(name) ?? frame.channel };
    }
    const call = this.#addCall(builds, at - 1, outer);
    const inner = { ...frame, parent: call, call, arg: -1, listsArguments: true };
    this.#startArgument(at + 1, inner);
    return inner;
  }

  #addCall(name: string, at: number, { parent }: Frame): number {
    const widget = widgetOf(name);
    const line = this.tokens.line(at);
    const call: Call = {
      name,
      widget,
      clickable: widget === 'button',
      line,
      unit: this.#unit,
      parent,
      args: [],
    };
    if (this.outline.calls[parent]?.overlay || OVERLAY.test(name)) call.overlay = true;
    return this.outline.calls.push(call) - 1;
  }

  #startArgument(start: number, frame: Frame): void {
    const { tokens } = this;
    const call = this.outline.calls[frame.call];
    if (!call || start >= frame.end) return;
    const name = tokens.code(start + 1) === this.dialect.argumentMark ? tokens.word(start) : '';
    let at = name ? start + 2 : start;
    while (tokens.code(at) === '{' || tokens.code(at) === 'const') at++;
    const first = tokens.code(at);

    const argument: Argument = {
      name: name || undefined,
      line: tokens.line(start),
      fixed: false,
      code: '',
    };
    argument.fixed =
      tokens.kinds[at] === STRING
        ? /[^\s\u0001]/.test(tokens.texts[at] ?? '')
        : TEXT_CALL.test(first); // eslint-disable-line no-control-regex
    // A modifier chain is long, and says nothing about the text.
    if (name !== 'modifier') {
      for (const stop = Math.min(at + 9, frame.end); at < stop; at++) {
        const code = tokens.code(at);
        if (code === ',' || code === '}') break;
        argument.code += code;
      }
    }
    frame.arg = call.args.push(argument) - 1;
    const positional = !name && frame.arg <= 1;
    frame.channel =
      CHANNELS.get(name) ??
      (positional && call.widget === 'text'
        ? 'text'
        : positional && call.widget === 'image'
          ? 'description'
          : undefined);
  }

  #holder(at: number, frame: Frame): string | undefined {
    const declared = this.#declared;
    const continues =
      declared?.depth === this.#frames.length && this.tokens.line(at) <= declared.line + 1;
    return continues ? declared.name : frame.holder;
  }

  #readWord(at: number, frame: Frame): void {
    const { tokens } = this;
    const word = tokens.texts[at] ?? '';
    const previous = tokens.code(at - 1);
    const next = tokens.code(at + 1);
    const capital = isCapital(word);

    if (CLICK_WORDS.has(word)) {
      const call = this.outline.calls[frame.call];
      if (call) call.clickable = true;
    }
    if (previous !== '.') {
      if (next === '=' && DECLARES.has(previous)) {
        this.#declared = { name: word, depth: this.#frames.length, line: tokens.line(at) };
      } else if (capital || next === '(' || word.charCodeAt(0) === 95) {
        if (this.#declared && tokens.line(at) > this.#declared.line && next === '(')
          this.#declared = undefined;
        this.#uses.add(word);
        const constant = capital && next !== '(' && next !== '.' && word === word.toUpperCase();
        if (constant && word.length > 2) this.#mention('name', word, at, frame);
      }
      return;
    }

    // `a?.b` and `a!.b` hold one more token, and `S.of(context).b` five.
    let before = at - 2;
    while (tokens.code(before) === '?' || tokens.code(before) === '!') before--;
    if (tokens.code(before) === ')' && tokens.code(before - 3) === 'of') before -= 5;
    const qualifier = tokens.word(before);

    if (tokens.code(before - 1) === '.' && /^R$|^Res$|R$/.test(tokens.word(before - 2))) {
      if (RESOURCE_TYPES.has(qualifier)) this.#mention('resource', word, at, frame);
      else if (qualifier !== 'id') this.#uses.add(`${qualifier}/${word}`);
    } else if (qualifier && !STYLING.has(qualifier) && !STYLING.has(tokens.word(before - 2))) {
      if (next === '(' || capital) this.#uses.add(word);
      if (TRANSLATIONS.test(qualifier)) {
        if (next !== '.' || tokens.code(at + 3) === '(')
          this.#mention('resource', word, at, frame, qualifier);
      } else if (next !== '(' && isCapital(qualifier))
        this.#mention('name', word, at, frame, qualifier);
    }
  }

  #readString(at: number, frame: Frame): void {
    const { tokens } = this;
    if (this.#joined.has(at)) return;
    const [previous, next] = [tokens.code(at - 1), tokens.code(at + 1)];
    const isKey =
      (previous === '[' && next === ']' && tokens.kinds[at - 2] !== SYMBOL) ||
      (next === ':' && (previous === ',' || previous === '{'));
    if (COMPARES.has(previous) || COMPARES.has(next) || next === '->' || next === '=>' || isKey)
      return;

    let text = (previous === '+' || previous === '+=' ? ANY : '') + tokens.texts[at];
    for (let end = at + 1; end < frame.end && end < at + 200;) {
      // Dart joins strings that stand side by side.
      const adjacent = tokens.kinds[end] === STRING && !this.dialect.trailingBlocks;
      if (!adjacent && tokens.code(end) !== '+') break;
      if (!adjacent) end++;
      if (tokens.kinds[end] === STRING) {
        this.#joined.add(end);
        text += tokens.texts[end++];
        continue;
      }
      text += ANY;
      do end = tokens.after(end);
      while (
        tokens.code(end) === '.' ||
        tokens.code(end - 1) === '.' ||
        tokens.code(end) === '(' ||
        tokens.code(end) === '['
      );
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
    const { call, arg } = frame;
    const argument = this.outline.calls[call]?.args[arg];
    const chooses = argument && /^(if|when)/.test(argument.code);
    const ternary = tokens.code(at - 1) === '?' && kind === 'text';
    if (argument && kind !== 'name' && (chooses || ternary || kind === 'resource'))
      argument.fixed = true;

    const assignee = tokens.code(at - 1) === '=' ? CHANNELS.get(tokens.word(at - 2)) : undefined;
    this.outline.mentions.push({
      kind,
      value,
      qualifier,
      channel: assignee ?? frame.channel,
      line: tokens.line(at),
      unit: this.#unit,
      call,
      arg,
      holder: this.#holder(at, frame),
      field:
        argument?.name ??
        (tokens.code(at - 1) === ':' ? tokens.word(at - 2) || undefined : undefined),
    });
  }
}
