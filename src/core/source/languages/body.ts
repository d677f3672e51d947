import { ANY, type Call, type Outline } from '../syntax/outline';
import { STRING, SYMBOL, WORD, type Tokens } from '../syntax/tokens';
import { Frame, NO_SINK, type Sink } from './frame';
import { isCompared, MentionReader } from './mentions';
import { ViewNames } from './views';
import { CLICK_WORDS, SINKS } from './widgets';
import { asCallee, asOwner, isCapital, isConstant } from './words';

export interface Dialect {
  /** What follows an argument's name. */
  argumentMark: '=' | ':';
  /** Whether a block after a call is its content. */
  trailingBlocks: boolean;
}

const LOOK_MODIFIERS = new Set(['padding', 'background', 'offset', 'size', 'height', 'width']);
const DECLARES = new Set(['val', 'var', 'final', 'const', 'let', 'String']);
const TEXT: Sink = { channel: 'text' };
const DESCRIPTION: Sink = { channel: 'description' };

/** Reads the calls and mentions of one unit after another into an outline. */
export class BodyReader {
  readonly #mentions: MentionReader;
  readonly #views: ViewNames;
  /** The brackets that were closed last. */
  #closed: Frame | undefined;

  constructor(
    readonly tokens: Tokens,
    readonly outline: Outline,
    readonly dialect: Dialect,
    readonly hasComponents: boolean,
  ) {
    this.#mentions = new MentionReader(tokens, outline, !dialect.trailingBlocks, hasComponents);
    this.#views = new ViewNames(tokens);
  }

  /** Returns the names that the unit uses. */
  read(unit: number, from: number, to: number): string[] {
    const { kinds, partners, texts } = this.tokens;
    const mentions = this.#mentions;
    let frame = new Frame(to, undefined, NO_SINK);
    let holesEnd = 0;
    mentions.unit = unit;
    mentions.uses = new Set();

    for (let at = from; at < to; at++) {
      const kind = kinds[at];
      if (kind === WORD) {
        // A variable before a dot, or a keyword before another word, says nothing.
        const next = texts[at + 1];
        const isLoose = next === '.' || (kinds[at + 1] === WORD && frame.call < 0);
        if (!isLoose || texts[at - 1] === '.' || (texts[at] ?? '').charCodeAt(0) < 97)
          this.#readWord(at, frame);
      } else if (kind === STRING) {
        mentions.readString(at, frame);
        holesEnd = Math.max(holesEnd, partners[at] ?? 0);
      } else if (at === frame.end) {
        this.#closed = frame;
        frame = frame.outer ?? frame;
      } else if (partners[at]) {
        const inner = this.#open(at, at > from, frame);
        if (inner) {
          inner.joined ||= at < holesEnd;
          frame = inner;
        } else at = partners[at] ?? at;
      } else if (texts[at] === ',' || texts[at] === ';') {
        frame.assignment = undefined;
        frame.position++;
        if (frame.listsArguments) this.#startArgument(at + 1, frame);
      }
    }
    return [...mentions.uses];
  }

  /** Nothing if the brackets hold nothing to read. */
  #open(at: number, followsName: boolean, outer: Frame): Frame | undefined {
    const { tokens } = this;
    const { texts, partners, lines } = tokens;
    const bracket = texts[at];
    const end = partners[at] ?? at;
    const word = tokens.word(at - 1);
    // Half of all brackets are those of a plain call without arguments.
    if (end === at + 1 && bracket === '(' && !(word && asCallee(word).builds)) return undefined;
    const frame = new Frame(end, outer, outer.sinkOn(lines[at] ?? 0));
    const name = followsName && bracket !== '[' ? word : '';
    if (bracket === '{')
      return this.dialect.trailingBlocks
        ? this.#openBlock(at, name, frame)
        : this.#openObject(at, frame);
    if (!name) return frame;

    const callee = asCallee(name);
    const receiver = texts[at - 2] === '.' ? tokens.word(at - 3) : '';
    if (callee.silent || (receiver && asOwner(receiver) === 'logger')) return undefined;
    const before = at - (receiver ? 4 : 2);
    if (callee.getsText && isCompared(tokens, before, frame.end + 1)) return undefined;
    frame.startsWithKey = callee.startsWithKey;
    frame.joined ||= callee.joins || texts[before] === '+' || texts[end + 1] === '+';

    // Dart names its constructors: `Image.asset(`, `ListView.builder(`.
    const named =
      receiver && isCapital(receiver) && asCallee(receiver).widget !== 'other' ? receiver : '';
    const isType = isCapital(name);
    const made = isType || !receiver ? name : named;
    if (isType) frame.maker = name;
    else if (outer.listsArguments && LOOK_MODIFIERS.has(name)) {
      const host = this.#callOf(outer);
      const code = tokens.excerpt(at + 1, frame.end);
      if (host) (host.modifiers ??= []).push({ name, line: tokens.line(at), fixed: false, code });
    }
    const call = made ? this.#addCall(made, at - 1, outer) : -1;
    if (call >= 0) {
      frame.parent = call;
      frame.call = call;
      frame.joined = false;
      frame.listsArguments = true;
      this.#startArgument(at + 1, frame);
    } else if (callee.sink) {
      frame.sink = name.startsWith('set') ? this.#setter(at - 1, frame, callee.sink) : callee.sink;
    }
    return frame;
  }

  /** Notes that a view's text is set at a name such as `setText` or `text =`. */
  #setter(at: number, frame: Frame, { channel, role }: Sink): Sink {
    const view = this.tokens.code(at - 1) === '.' ? this.#views.before(at - 1) : frame.receiver;
    const sink = { channel, role, view };
    this.#mentions.addSetter(at, frame, sink);
    return sink;
  }

  #openObject(at: number, frame: Frame): Frame {
    const { tokens } = this;
    if (frame.call < 0 && tokens.code(at - 1) === ':' && tokens.kinds[at - 2] !== SYMBOL) {
      const key = tokens.value(at - 2);
      frame.keyPath = frame.keyPath ? `${frame.keyPath.slice(-100)}.${key}` : key;
    }
    return frame;
  }

  /** A block after a call, or after a component's bare name, is that call's content. */
  #openBlock(at: number, name: string, frame: Frame): Frame {
    const before = this.tokens.code(at - 2);
    const closed = this.#closed;
    if (before === '.' && (name === 'apply' || name === 'run'))
      frame.receiver = this.#views.before(at - 2);
    if (name === 'buildString' || name === 'buildAnnotatedString') frame.joined = true;
    const bare = isCapital(name) && before !== ':' && before !== 'is';
    const follows = closed?.end === at - 1 && closed.listsArguments;
    const call = follows ? closed.call : bare ? this.#addCall(name, at - 1, frame) : -1;
    if (call >= 0) {
      frame.parent = call;
      frame.call = -1;
      frame.sink = NO_SINK;
    }
    return frame;
  }

  /** Returns the new call's position, or -1 if the name makes no element. */
  #addCall(name: string, at: number, { parent }: Frame): number {
    const { builds, widget, isView, isOverlay } = asCallee(name);
    if (!builds || (widget === 'other' && !isView && !this.hasComponents)) return -1;
    const { calls } = this.outline;
    const overlay = (parent >= 0 && calls[parent]?.overlay) || isOverlay || undefined;
    const line = this.tokens.line(at);
    const { unit } = this.#mentions;
    const clickable = widget === 'button';
    return calls.push({ name, widget, clickable, overlay, line, unit, parent, args: [] }) - 1;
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
    const isFirst =
      !name && call.widget === 'text' && !call.args.some((arg) => !arg.name && arg.code);
    frame.arg =
      call.args.push({ name: name || undefined, line: tokens.line(start), fixed, code }) - 1;
    const implied = call.widget === 'text' ? TEXT : call.widget === 'image' ? DESCRIPTION : NO_SINK;
    frame.sink = name
      ? (SINKS.get(name) ?? NO_SINK)
      : isFirst || frame.arg <= 1
        ? implied
        : NO_SINK;
  }

  #readWord(at: number, frame: Frame): void {
    const { tokens } = this;
    const { texts } = tokens;
    const word = texts[at] ?? '';
    const previous = texts[at - 1];
    const next = texts[at + 1];
    if (frame.call >= 0 && next !== '.' && CLICK_WORDS.has(word)) {
      const call = this.#callOf(frame);
      if (call) call.clickable = true;
    }

    if (next === '=' || next === ':') {
      if (!frame.listsArguments) this.#readAssignment(word, at, frame);
      if (next === '=') return;
    }
    if (previous === '.') this.#mentions.readMember(word, at, frame);
    else if (next === '(' || isCapital(word) || word.charCodeAt(0) === 95) {
      this.#mentions.uses.add(word);
      if (next !== '(' && next !== '.' && isConstant(word) && !isCompared(tokens, at - 1, at + 1))
        this.#mentions.add('name', word, at, at, frame);
    } else if (frame.sink.channel && (next === ',' || next === ')' || next === '}')) {
      if (word !== 'null') this.#mentions.add('name', word, at, at, frame);
    }
  }

  #readAssignment(word: string, at: number, frame: Frame): void {
    const { tokens } = this;
    const isProperty = tokens.code(at + 1) === ':';
    let sink = SINKS.get(word);
    // In Java and Dart a type stands before a variable's name.
    const isDeclared =
      DECLARES.has(tokens.code(at - 1)) ||
      (isCapital(tokens.word(at - 1)) && tokens.line(at - 1) === tokens.line(at));
    if (isDeclared) sink = { holder: word };
    else if (!sink || (isProperty && this.dialect.argumentMark !== ':')) return;
    else if (!isProperty && tokens.code(frame.end) === '}') sink = this.#setter(at, frame, sink);
    frame.assignment = sink;
    frame.assignmentLine = tokens.line(at + 2);
  }
}
