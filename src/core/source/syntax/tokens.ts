export const WORD = 0;
export const STRING = 1;
export const SYMBOL = 2;

/** Blank tokens at both ends. Readers look around freely, and a read out of bounds is slow. */
export const MARGIN = 8;
const EXCERPT_TOKENS = 9;

/** A file as parallel lists, because one object for each token costs most of an index's time. */
export class Tokens {
  kinds: Uint8Array;
  lines: Int32Array;
  /** For an opening bracket, the position of its closing one. For a string with holes, the end of the last. */
  partners: Int32Array;
  /** The text of each word and symbol. A string has none here, so it never passes for one. */
  readonly texts: string[] = [];
  readonly strings = new Map<number, string>();
  /** The position after the last token. */
  end = 0;
  balanced = true;
  readonly #open: number[] = [];

  constructor(expected: number) {
    const room = expected + 4 * MARGIN;
    const buffer = new ArrayBuffer(9 * room);
    this.lines = new Int32Array(buffer, 0, room);
    this.partners = new Int32Array(buffer, 4 * room, room);
    this.kinds = new Uint8Array(buffer, 8 * room, room);
    for (let count = 0; count < MARGIN; count++) this.add(SYMBOL, '', 1);
  }

  add(kind: number, text: string, line: number): void {
    const at = this.texts.length;
    if (at === this.kinds.length) this.#grow();
    this.kinds[at] = kind;
    this.lines[at] = line;
    this.texts.push(text);
  }

  addString(text: string, line: number): void {
    this.strings.set(this.texts.length, text);
    this.add(STRING, '', line);
  }

  opens(bracket: string, line: number): void {
    this.#open.push(this.texts.length);
    this.add(SYMBOL, bracket, line);
  }

  /** In a half-edited file, a brace also closes the brackets left open inside it. */
  closes(bracket: string, opening: string, line: number): void {
    const open = this.#open;
    while (open.length > 0) {
      const top = open[open.length - 1] ?? 0;
      const matches = this.texts[top] === opening;
      if (!matches) this.balanced = false;
      if (!matches && bracket !== '}') return;
      this.partners[top] = this.texts.length;
      open.pop();
      this.add(SYMBOL, bracket, line);
      if (matches) return;
    }
    this.balanced = false;
  }

  finish(): void {
    this.end = this.texts.length;
    for (const position of this.#open) this.partners[position] = this.end;
    if (this.#open.length > 0) this.balanced = false;
    for (let count = 0; count < MARGIN; count++) this.add(SYMBOL, '', 0);
  }

  code(position: number): string {
    return this.texts[position] ?? '';
  }

  word(position: number): string {
    return this.kinds[position] === WORD ? (this.texts[position] ?? '') : '';
  }

  /** A string's content, or else the token's own text. */
  value(position: number): string {
    return this.strings.get(position) ?? this.code(position);
  }

  /** The start of an expression, without spaces. */
  excerpt(from: number, limit: number): string {
    let code = '';
    for (let at = from; at < Math.min(from + EXCERPT_TOKENS, limit); at++) {
      const text = this.code(at);
      if (text === ',' || text === '}') break;
      code += text;
    }
    return code;
  }

  /** The position after a token, or after the whole group that it opens, or after a string's holes. */
  after(position: number): number {
    return (this.partners[position] || position) + 1;
  }

  line(position: number): number {
    return this.lines[position] ?? 0;
  }

  #grow(): void {
    const { kinds, lines, partners } = this;
    const room = kinds.length * 2;
    (this.kinds = new Uint8Array(room)).set(kinds);
    (this.lines = new Int32Array(room)).set(lines);
    (this.partners = new Int32Array(room)).set(partners);
  }
}
