import { ANY, type Mention, type Outline } from '../syntax/outline';
import { withFormatHoles } from '../syntax/placeholders';
import { STRING, SYMBOL, type Tokens } from '../syntax/tokens';
import type { Frame, Sink } from './frame';
import { asOwner, isCapital } from './words';

const RESOURCE_TYPES = new Set(['string', 'strings', 'plurals', 'array']);
const KEY_FIELDS = new Set(['key', 'route', 'heroTag']);
const MAX_CHAIN = 6;
const MAX_JOINED_TOKENS = 200;

/** Whether the expression between two positions is compared with something, and so not shown. */
export function isCompared(tokens: Tokens, before: number, after: number): boolean {
  const { texts, kinds } = tokens;
  const previous = texts[before];
  if (previous === '==' || previous === '!=' || previous === 'case') return true;
  let next = after;
  // The cases of a `when` may be listed: `"a", "b" ->`.
  while (texts[next] === ',' && kinds[next + 1] === STRING && next < after + 12) next += 2;
  const follows = texts[next];
  return (
    follows === '->' ||
    follows === '=>' ||
    (next === after && (follows === '==' || follows === '!=')) ||
    (follows === '.' && tokens.code(next + 1).startsWith('equals'))
  );
}

/** Reads the texts, resources and names that code mentions into an outline. */
export class MentionReader {
  unit = 0;
  uses = new Set<string>();
  /** Strings that an earlier one took in by concatenation. */
  readonly #joined = new Set<number>();

  constructor(
    readonly tokens: Tokens,
    readonly outline: Outline,
    readonly joinsAdjacentStrings: boolean,
    readonly hasComponents: boolean,
  ) {}

  /** A word after a dot. */
  readMember(word: string, at: number, frame: Frame): void {
    const { tokens } = this;
    const { texts } = tokens;
    const next = texts[at + 1];
    if (next === '(' || isCapital(word)) this.uses.add(word);
    const owner = this.#ownerAt(at);
    const qualifier = tokens.word(owner);
    if (!qualifier) return;

    let start = owner;
    let scope = '';
    const kind = asOwner(qualifier);
    if (kind === 'styling') return;
    let translated = kind === 'translations';
    for (let depth = 0; depth < MAX_CHAIN && texts[start - 1] === '.'; depth++) {
      const outerAt = this.#ownerAt(start);
      const outer = tokens.word(outerAt);
      if (!outer) break;
      start = outerAt;
      const outerKind = asOwner(outer);
      if (depth === 0 && outerKind === 'resources')
        return this.#readResource(qualifier, start, at, frame);
      if (outerKind === 'styling') return;
      translated ||= outerKind === 'translations';
      scope = scope ? `${outer}.${scope}` : outer;
    }
    if (!translated && (next === '(' || next === '=')) return;

    // A chain's value is its last name before any call: `t.home.title.toUpperCase()`.
    const isLast = next !== '.' || texts[at + 3] === '(' || texts[at + 3] === '{';
    const isShown = this.hasComponents || frame.sinkOn(tokens.line(at)).channel !== undefined;
    const isValue = next !== '(' && next !== '=' && (isCapital(qualifier) || (isLast && isShown));
    if (!(translated && isLast) && !isValue) return;
    if (isCompared(tokens, start - 1, at + 1)) return;
    const mention = this.add(translated ? 'resource' : 'name', word, start, at, frame);
    mention.qualifier = qualifier;
    mention.scope = scope || undefined;
  }

  /** The position of the word that a member belongs to, past `?.`, `!!.` and `.of(context)`. */
  #ownerAt(member: number): number {
    const { texts } = this.tokens;
    let at = member - 2;
    while (texts[at] === '?' || texts[at] === '!') at--;
    return texts[at] === ')' && texts[at - 3] === 'of' ? at - 5 : at;
  }

  /** `R.string.x`, Compose Multiplatform's `Res.string.x`, moko's `MR.strings.x`, and their aliases. */
  #readResource(type: string, start: number, at: number, frame: Frame): void {
    const { tokens } = this;
    const key = tokens.code(at);
    if (RESOURCE_TYPES.has(type)) {
      const ofAndroid = tokens.code(start - 2) === 'android' && tokens.code(start - 3) !== '.';
      if (!isCompared(tokens, start - 1, at + 1))
        this.add('resource', ofAndroid ? `android:${key}` : key, start, at, frame);
    } else this.uses.add(`${type}/${key}`);
  }

  readString(at: number, frame: Frame): void {
    const { tokens } = this;
    const previous = tokens.code(at - 1);
    let end = tokens.after(at);
    const next = tokens.code(end);
    const isMapKey = next === ':' && (previous === ',' || previous === '{');
    if (isMapKey || this.#joined.has(at) || isCompared(tokens, at - 1, end)) return;

    let text = (previous === '+' || previous === '+=' ? ANY : '') + tokens.value(at);
    while (end < frame.end && end < at + MAX_JOINED_TOKENS) {
      const adjacent = tokens.kinds[end] === STRING && this.joinsAdjacentStrings;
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
    if (!text.trim()) return;
    const mention = this.add('text', withFormatHoles(text), at, at, frame);
    const isIndex = previous === '[' && next === ']' && tokens.kinds[at - 2] !== SYMBOL;
    if (
      isIndex ||
      KEY_FIELDS.has(mention.field ?? '') ||
      (frame.startsWithKey && frame.position === 0)
    )
      mention.isKey = true;
  }

  /** A place that gives a view its text, whatever the text is. */
  addSetter(at: number, frame: Frame, sink: Sink): void {
    this.add('setter', sink.view ?? '', at, at, frame, sink);
  }

  /** @param start the first token of the expression whose last name or string is at `at` */
  add(
    kind: Mention['kind'],
    value: string,
    start: number,
    at: number,
    frame: Frame,
    sink = frame.sinkOn(this.tokens.line(at)),
  ): Mention {
    const { tokens } = this;
    const { texts } = tokens;
    const previous = texts[start - 1];
    const argument = frame.call < 0 ? undefined : this.outline.calls[frame.call]?.args[frame.arg];
    if (argument && (kind === 'text' || kind === 'resource')) {
      argument.fixed ||=
        kind === 'resource' || previous === '?' || /^(if|when)/.test(argument.code);
    }
    const isKeyed = previous === '=' || previous === ':' || previous === 'to';
    // A declared type stands between a name and its value: `title: String = …`.
    const name = start - (previous === '=' && texts[start - 3] === ':' ? 4 : 2);
    const assignee = isKeyed && tokens.kinds[name] !== SYMBOL ? tokens.value(name) : '';
    const field = assignee && frame.keyPath ? `${frame.keyPath}.${assignee}` : assignee;
    const mention: Mention = {
      kind,
      value,
      qualifier: undefined,
      scope: undefined,
      channel: sink.channel,
      role: sink.role,
      view: sink.view,
      isKey: undefined,
      joined: frame.joined || previous === '+' || texts[at + 1] === '+' || undefined,
      line: tokens.line(at),
      unit: this.unit,
      call: frame.call,
      arg: frame.arg,
      holder: sink.holder,
      field: argument?.name ?? (field || undefined),
      maker: frame.maker,
      position: frame.maker ? frame.position : undefined,
    };
    this.outline.mentions.push(mention);
    return mention;
  }
}
