import { ANY } from '../outline';
import { MAX_TEXT, unescape } from './placeholders';

export const WORD = 0;
export const STRING = 1;
export const SYMBOL = 2;

/** A file as parallel lists, because one object for each token costs most of an index's time. */
export class Tokens {
  readonly kinds: number[] = [];
  readonly texts: string[] = [];
  readonly lines: number[] = [];
  /** For an opening bracket, the position of its closing one. */
  readonly partners: number[] = [];
  balanced = true;
  readonly #open: number[] = [];

  add(kind: number, text: string, line: number): void {
    this.kinds.push(kind);
    this.texts.push(text);
    this.lines.push(line);
    this.partners.push(0);
  }

  opens(bracket: string, line: number): void {
    this.#open.push(this.texts.length);
    this.add(SYMBOL, bracket, line);
  }

  /** In a half-edited file, a brace also closes the brackets left open inside it. */
  closes(bracket: string, opening: string, line: number): void {
    for (let top = this.#open.at(-1); top !== undefined; top = this.#open.at(-1)) {
      const matches = this.texts[top] === opening;
      if (!matches) this.balanced = false;
      if (!matches && bracket !== '}') return;
      this.partners[top] = this.texts.length;
      this.#open.pop();
      this.add(SYMBOL, bracket, line);
      if (matches) return;
    }
    this.balanced = false;
  }

  finish(): void {
    for (const position of this.#open) this.partners[position] = this.texts.length;
    if (this.#open.length > 0) this.balanced = false;
  }

  /** The text of a word or symbol. A string never passes for one. */
  code(position: number): string {
    return this.kinds[position] === STRING ? '' : (this.texts[position] ?? '');
  }

  word(position: number): string {
    return this.kinds[position] === WORD ? (this.texts[position] ?? '') : '';
  }

  /** The position after a token, or after the whole group that it opens. */
  after(position: number): number {
    return (this.partners[position] || position) + 1;
  }

  line(position: number): number {
    return this.lines[position] ?? 0;
  }
}

export interface Syntax {
  /** The quotes in which `${…}` is a hole. */
  interpolates: string;
  /** Whether `$name` is one too. */
  bareHoles: boolean;
  nestsComments?: boolean;
  /** Reads what only this language has, at a `<` or `/`. Returns whether it did. */
  special?(lexer: Lexer): boolean;
}

/** Strings in holes, and elements in expressions, nest no deeper than this in code that people write. */
const MAX_NESTING = 100;

function isWordCode(code: number): boolean {
  return (
    (code >= 97 && code <= 122) ||
    (code >= 65 && code <= 90) ||
    (code >= 48 && code <= 57) ||
    code === 95 ||
    code === 36 ||
    code > 160
  );
}

const PAIRS = new Set(['==', '!=', '=>', '->', '+=', '<=', '>=', '::', '?:', '??', '++']);

/** Splits C-like source into words, strings and symbols, and drops its comments. */
export class Lexer {
  tokens = new Tokens();
  at = 0;
  line = 1;
  nesting = 0;

  constructor(
    readonly source: string,
    readonly syntax: Syntax,
  ) {}

  get tooDeep(): boolean {
    return this.nesting > MAX_NESTING;
  }

  /** Moves on to `end`, counting the lines on the way. */
  skipTo(end: number): void {
    const { source } = this;
    const stop = end < 0 ? source.length : end;
    for (let at = this.at; at < stop; at++) if (source.charCodeAt(at) === 10) this.line++;
    this.at = stop;
  }

  /** @param embedded stops after the brace that closes the expression it is in */
  read(embedded = false): void {
    const { source, tokens } = this;
    let depth = 0;
    while (this.at < source.length) {
      const start = this.at;
      const code = source.charCodeAt(start);
      if (code <= 32) {
        if (code === 10) this.line++;
        this.at++;
      } else if (isWordCode(code)) {
        let end = start + 1;
        while (isWordCode(source.charCodeAt(end))) end++;
        tokens.add(code <= 57 && code >= 48 ? SYMBOL : WORD, source.slice(start, end), this.line);
        this.at = end;
      } else {
        const character = source[start] ?? '';
        if (character === '{') depth++;
        if (character === '}' && depth-- === 0 && embedded) return void this.at++;
        this.#readOther(character, source[start + 1] ?? '');
      }
    }
  }

  #readOther(character: string, next: string): void {
    const { source, tokens, line } = this;
    switch (character) {
      case '(':
      case '{':
      case '[':
        tokens.opens(character, line);
        break;
      case ')':
        tokens.closes(')', '(', line);
        break;
      case '}':
        tokens.closes('}', '{', line);
        break;
      case ']':
        tokens.closes(']', '[', line);
        break;
      case '.':
      case ',':
      case ';':
        tokens.add(SYMBOL, character, line);
        break;
      case '"':
      case "'":
      case '`':
        return this.#readString(character);
      default:
        if (character === '/' && next === '/') {
          const end = source.indexOf('\n', this.at);
          this.at = end < 0 ? source.length : end;
          return;
        }
        if (character === '/' && next === '*') return this.#skipComment();
        if ((character === '<' || character === '/') && this.syntax.special?.(this)) return;
        if (next > ' ' && next < 'A' && PAIRS.has(character + next)) {
          tokens.add(SYMBOL, character + next, line);
          this.at += next === '=' && source[this.at + 2] === '=' ? 2 : 1;
        } else tokens.add(SYMBOL, character, line);
    }
    this.at++;
  }

  #skipComment(): void {
    const { source, syntax } = this;
    let end = source.indexOf('*/', this.at + 2);
    for (let from = this.at + 2; syntax.nestsComments && end >= 0;) {
      const inner = source.slice(from, end).indexOf('/*');
      const outer = inner < 0 ? -1 : source.indexOf('*/', end + 2);
      if (outer < 0) break;
      [from, end] = [from + inner + 2, outer];
    }
    this.skipTo(end < 0 ? end : end + 2);
  }

  #readString(quote: string): void {
    const { source, line, tokens } = this;
    const triple = quote !== '`' && source[this.at + 1] === quote && source[this.at + 2] === quote;
    const closing = triple ? quote.repeat(3) : quote;
    const raw = source[this.at - 1] === 'r' && tokens.texts.at(-1) === 'r';
    const holes = !raw && this.syntax.interpolates.includes(quote) && !this.tooDeep;
    const quoteCode = quote.charCodeAt(0);
    let text = '';
    let start = (this.at += closing.length);

    while (this.at < source.length) {
      const code = source.charCodeAt(this.at);
      const closes = code === quoteCode && source.startsWith(closing, this.at);
      // Of four quotes, the first belongs to the text.
      if (closes && !(triple && source[this.at + 3] === quote)) break;
      // An unclosed string ends with its line, so that it does not swallow the rest of the file.
      if (code === 10 && !triple && quote !== '`') break;
      if (code === 10) this.line++;
      const before = this.at++;
      if (code === 92 && !raw && !triple && source[this.at] !== '\n') this.at++;
      else if (code === 36 && holes && this.#skipHole()) {
        text += source.slice(start, before) + ANY;
        start = this.at;
      }
    }
    text = (text + source.slice(start, this.at)).slice(0, MAX_TEXT);
    if (source.startsWith(closing, this.at)) this.at += closing.length;
    else tokens.balanced = false;
    tokens.add(STRING, raw ? text : unescape(text), line);
  }

  #skipHole(): boolean {
    const { source, tokens } = this;
    if (source[this.at] === '{') {
      this.at++;
      this.nesting++;
      this.tokens = new Tokens();
      this.read(true);
      this.tokens = tokens;
      this.nesting--;
      return true;
    }
    if (!this.syntax.bareHoles || !/[A-Za-z_]/.test(source[this.at] ?? '')) return false;
    while (/\w/.test(source[this.at] ?? '')) this.at++;
    return true;
  }
}

export function tokenize(source: string, syntax: Syntax): Tokens {
  const lexer = new Lexer(source, syntax);
  lexer.read();
  lexer.tokens.finish();
  return lexer.tokens;
}
