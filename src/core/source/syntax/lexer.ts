import { ANY } from './outline';
import { MAX_TEXT, unescape } from './placeholders';
import { STRING, SYMBOL, Tokens, WORD } from './tokens';
import { wordAt } from './vocabulary';

export interface Syntax {
  /** The quotes in which `${…}` is a hole. */
  interpolates: string;
  /** Whether `$name` is one too. */
  bareHoles: boolean;
  nestsComments?: boolean;
  /** Whether `import` takes up the rest of its line, and that line alone. */
  importsByLine?: boolean;
  /** Reads what only this language has, at a `<` or `/`. Returns whether it did. */
  special?(lexer: Lexer): boolean;
}

/** Strings in holes, and elements in expressions, nest no deeper than this in code that people write. */
const MAX_NESTING = 100;

/** 1 for each character up to U+00A0 that words are made of. All later ones are. */
const IN_WORD = Uint8Array.from({ length: 161 }, (_, code) =>
  Number(/[\w$]/.test(String.fromCharCode(code))),
);

const PAIRS = new Map(
  ['==', '!=', '=>', '->', '+=', '<=', '>=', '::', '?:', '??', '++'].map((pair) => [
    (pair.charCodeAt(0) << 8) | pair.charCodeAt(1),
    pair,
  ]),
);

function lineEnd(source: string, from: number): number {
  const end = source.indexOf('\n', from);
  return end < 0 ? source.length : end;
}

/** The position of the next character that may end a string, a line or a run of plain text. */
function plainEnd(source: string, from: number, quote: number): number {
  let at = from;
  for (const { length } = source; at < length; at++) {
    const code = source.charCodeAt(at);
    if (code === quote || code === 10 || code === 92 || code === 36) break;
  }
  return at;
}

/** Splits C-like source into words, strings and symbols, and drops its comments. */
export class Lexer {
  tokens: Tokens;
  at = 0;
  line = 1;
  nesting = 0;

  constructor(
    readonly source: string,
    readonly syntax: Syntax,
  ) {
    this.tokens = new Tokens(source.length >> 3);
  }

  get tooDeep(): boolean {
    return this.nesting > MAX_NESTING;
  }

  /** Moves on to `end`, counting the lines on the way. */
  skipTo(end: number): void {
    const { source } = this;
    const stop = end < 0 ? source.length : end;
    const passed = source.slice(this.at, stop);
    for (let at = passed.indexOf('\n'); at >= 0; at = passed.indexOf('\n', at + 1)) this.line++;
    this.at = stop;
  }

  /** @param embedded stops after the brace that closes the expression it is in */
  read(embedded = false): void {
    const { source } = this;
    let depth = 0;
    for (let code = this.#readWords(); code >= 0; code = this.#readWords()) {
      if (code === 123) depth++;
      if (code === 125 && depth-- === 0 && embedded) return void this.at++;
      this.#readOther(source.charAt(this.at), code);
    }
  }

  /** Reads words, dots and commas. Returns the code of the next other character, or -1 at the end. */
  #readWords(): number {
    const { source, tokens } = this;
    const { length } = source;
    let { at, line } = this;
    let other = -1;
    while (at < length) {
      let code = source.charCodeAt(at);
      if (code <= 32) {
        if (code === 10) line++;
        at++;
      } else if (code > 160 || IN_WORD[code] === 1) {
        const start = at;
        const kind = code <= 57 && code >= 48 ? SYMBOL : WORD;
        let hash = 0;
        do {
          hash = ((hash << 5) - hash + code) & 0x1ffffff;
          code = ++at < length ? source.charCodeAt(at) : 0;
        } while (code > 160 || IN_WORD[code] === 1);
        const word = wordAt(source, start, at, hash);
        if (word === 'import' && this.syntax.importsByLine && source.charCodeAt(start - 1) === 10)
          at = lineEnd(source, at);
        else tokens.add(kind, word, line);
      } else if (code === 46 || code === 44) {
        tokens.add(SYMBOL, code === 46 ? '.' : ',', line);
        at++;
      } else {
        other = code;
        break;
      }
    }
    this.at = at;
    this.line = line;
    return other;
  }

  #readOther(character: string, code: number): void {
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
      case '"':
      case "'":
      case '`':
        return this.#readString(character);
      default: {
        const next = this.at + 1 < source.length ? source.charCodeAt(this.at + 1) : 0;
        if (character === '/' && next === 47) return void (this.at = lineEnd(source, this.at));
        if (character === '/' && next === 42) return this.#skipComment();
        if ((character === '<' || character === '/') && this.syntax.special?.(this)) return;
        const pair = next > 32 && next < 65 ? PAIRS.get((code << 8) | next) : undefined;
        tokens.add(SYMBOL, pair ?? character, line);
        if (pair) this.at += next === 61 && source[this.at + 2] === '=' ? 2 : 1;
      }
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
    const position = tokens.texts.length;
    tokens.add(STRING, '', line);
    let text = '';
    let start = (this.at += closing.length);

    while ((this.at = plainEnd(source, this.at, quoteCode)) < source.length) {
      const code = source.charCodeAt(this.at);
      const closes = code === quoteCode && source.startsWith(closing, this.at);
      // Of four quotes, the first belongs to the text.
      if (closes && !(triple && source[this.at + 3] === quote)) break;
      // An unclosed string ends with its line, so that it does not swallow the rest of the file.
      if (code === 10 && !triple && quote !== '`') break;
      if (code === 10) this.line++;
      const before = this.at++;
      if (code === 92 && !raw && !triple) {
        // A backslash at the end of a line continues the string.
        if (source[this.at] === '\r') this.at++;
        if (source[this.at++] === '\n') this.line++;
      } else if (code === 36 && holes && this.#readHole()) {
        text += source.slice(start, before) + ANY;
        start = this.at;
      }
    }
    text = (text + source.slice(start, this.at)).slice(0, MAX_TEXT);
    if (source.startsWith(closing, this.at)) this.at += closing.length;
    else tokens.balanced = false;
    tokens.strings.set(position, raw ? text : unescape(text));
    if (tokens.texts.length > position + 1) tokens.partners[position] = tokens.texts.length - 1;
  }

  /** Each hole follows its string as a group in round brackets. */
  #readHole(): boolean {
    const { source, tokens } = this;
    const start = this.at;
    const braced = source[start] === '{';
    if (!braced && !(this.syntax.bareHoles && /[A-Za-z_]/.test(source[start] ?? ''))) return false;
    tokens.opens('(', this.line);
    if (braced) {
      this.at++;
      this.nesting++;
      this.read(true);
      this.nesting--;
    } else {
      while (/\w/.test(source[this.at] ?? '')) this.at++;
      tokens.add(WORD, source.slice(start, this.at), this.line);
    }
    tokens.closes(')', '(', this.line);
    return true;
  }
}

export function tokenize(source: string, syntax: Syntax): Tokens {
  const lexer = new Lexer(source, syntax);
  lexer.read();
  lexer.tokens.finish();
  return lexer.tokens;
}
