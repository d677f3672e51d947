import { expression, type Expression, type ExpressionKind, type Language } from './expression';
import { MARGIN, type Tokens } from './tokens';

/** Code that people write nests no deeper, and the call stack stays small. */
const MAX_DEPTH = 250;
const IN_TYPE_ARGUMENTS = /^([,.?*:|&([{]|->|=>)$/;

/** A position in a file's tokens, which never leaves the brackets that it is in. */
export class Cursor {
  at = MARGIN;
  end: number;
  #depth = 0;

  constructor(
    readonly tokens: Tokens,
    readonly language: Language,
  ) {
    this.end = tokens.end;
  }

  get done(): boolean {
    return this.at >= this.end;
  }

  get line(): number {
    return this.tokens.line(Math.min(this.at, this.tokens.end - 1));
  }

  get onSameLine(): boolean {
    return this.tokens.line(this.at) === this.tokens.line(this.at - 1);
  }

  /** Whether declarations start with a type, not with a keyword. */
  get typed(): boolean {
    return this.language === 'java' || this.language === 'dart';
  }

  peek(ahead = 0): string {
    return this.at + ahead < this.end ? (this.tokens.texts[this.at + ahead] ?? '') : '';
  }

  word(ahead = 0): string {
    return this.at + ahead < this.end ? this.tokens.word(this.at + ahead) : '';
  }

  take(code: string): boolean {
    if (this.peek() !== code) return false;
    this.at++;
    return true;
  }

  /** Passes one token, or the whole group that it opens. */
  skip(): void {
    this.at = Math.min(this.tokens.after(this.at), this.end);
  }

  /** A node that starts here. */
  start(kind: ExpressionKind, name = ''): Expression {
    return expression(kind, name, this.line);
  }

  finish(node: Expression): Expression {
    node.endLine = Math.max(node.line, this.tokens.line(this.at - 1));
    return node;
  }

  /** Reads inside the brackets that open here, and goes on after them whatever `read` leaves. */
  inside<T>(read: () => T): T {
    const { end } = this;
    const after = Math.min(this.tokens.after(this.at), end + 1);
    this.end = Math.max(after - 1, this.at + 1);
    this.at++;
    const result = read();
    this.end = end;
    this.at = Math.min(after, end);
    return result;
  }

  /** Reads to the end of the brackets, and passes over whatever `read` cannot make sense of. */
  each(read: () => Expression | Expression[] | undefined): Expression[] {
    const found: Expression[] = [];
    while (!this.done) {
      if (this.take(',') || this.take(';')) continue;
      const before = this.at;
      const nodes = read() ?? [];
      for (const node of Array.isArray(nodes) ? nodes : [nodes])
        if (node.kind !== 'unknown') found.push(node);
      if (this.at === before) this.skip();
    }
    return found;
  }

  /** Runs a step that may recur, unless the code nests too deeply. */
  nested<T>(read: () => T): T | Expression {
    if (this.#depth >= MAX_DEPTH) {
      this.at = this.end;
      return this.start('unknown');
    }
    this.#depth++;
    const node = read();
    this.#depth--;
    return node;
  }

  /** The position after the `<…>` that opens at `from`, or nothing if that `<` compares. */
  afterTypeArguments(from: number): number | undefined {
    const { tokens } = this;
    let depth = 0;
    for (let at = from; at < Math.min(this.end, from + 120); at = tokens.after(at)) {
      const code = tokens.code(at);
      if (code === '<') depth++;
      else if (depth === 0) return undefined;
      else if (code === '>' && --depth === 0) return at + 1;
      else if (code !== '>' && code && !tokens.word(at) && !IN_TYPE_ARGUMENTS.test(code)) break;
    }
    return undefined;
  }

  /** Passes a type, and returns its plain name. */
  skipType(): string | undefined {
    let name: string | undefined;
    do {
      while (this.take('@')) this.at++;
      if (this.word() === 'suspend' || this.word() === 'typeof') this.at++;
      if (this.word()) name = this.word();
      else if (this.done || /^[=,;>]/.test(this.peek())) break;
      this.skip();
      this.at = this.afterTypeArguments(this.at) ?? this.at;
      if (name === 'Function' && this.peek() === '(') this.skip();
      while (this.peek() === '?' || (this.peek() === '[' && this.peek(1) === ']')) this.skip();
    } while (this.#continuesType());
    return name;
  }

  #continuesType(): boolean {
    if (this.word() === 'Function') return true;
    if (this.language === 'script' && (this.take('|') || this.take('&'))) return true;
    if (this.peek() === '=>') return this.tokens.code(this.at - 1) === ')' && this.take('=>');
    if (this.peek() === '->') return this.tokens.code(this.at - 1) === ')' && this.take('->');
    return this.take('.');
  }
}
