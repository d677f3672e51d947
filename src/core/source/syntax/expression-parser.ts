import { expression, partsOf, withFields, type Expression, type Language } from './expression';
import { Cursor } from './expression-cursor';
import { DeclarationReader, type Bodies } from './expression-declarations';
import { readBareParameters, readParameters } from './expression-parameters';
import { ValueReader, type Statements } from './expression-values';
import type { Tokens } from './tokens';

const IN_LAMBDA_PARAMETERS = /^[,:.?<>(]$/;

/** Reads statements, lambdas and control flow. */
class Parser implements Statements, Bodies {
  readonly #values: ValueReader;
  readonly #declarations: DeclarationReader;

  constructor(readonly cursor: Cursor) {
    this.#values = new ValueReader(cursor, this);
    this.#declarations = new DeclarationReader(cursor, this);
  }

  readValue = (): Expression => this.#values.read();

  readStatements(): Expression[] {
    return this.cursor.each(() => this.#readStatement());
  }

  readBody(): Expression[] {
    const { cursor } = this;
    if (cursor.take('=') || cursor.take('=>')) return [this.#readReturn()];
    return cursor.peek() === '{' ? cursor.inside(() => this.readStatements()) : [];
  }

  readClassBody(type: string): Expression {
    const node = withFields(this.cursor.start('class'), { type });
    node.children = this.#declarations.readMembers('');
    return this.cursor.finish(node);
  }

  readCompound(): Expression | undefined {
    const { cursor } = this;
    const word = cursor.word();
    const opens = cursor.peek(1) === '(';
    if (word === 'if' && opens) return this.#readIf();
    if (word === (cursor.language === 'kotlin' ? 'when' : 'switch')) return this.#readCases();
    if ((word === 'for' || word === 'while') && opens) return this.#readLoop();
    if (/^(try|do|finally)$/.test(word) && cursor.peek(1) === '{') {
      cursor.at++;
      return this.#readBranch();
    }
    if (word === 'object' && cursor.language === 'kotlin') {
      while (!cursor.done && cursor.peek() !== '{') cursor.skip();
      return this.readClassBody('');
    }
    return cursor.language === 'kotlin' ? this.#readKotlinLambda() : this.#readLambda();
  }

  #readStatement(): Expression | Expression[] {
    const { cursor } = this;
    return cursor.nested(() => {
      if (cursor.language === 'kotlin' && cursor.take('import')) {
        while (!cursor.done && cursor.onSameLine) cursor.at++;
        return [];
      }
      if (cursor.word() === 'catch' && cursor.take('catch') && cursor.peek() === '(') cursor.skip();
      if (cursor.peek() === '{' && cursor.language !== 'kotlin') return this.#readBranch();
      if (!cursor.take('return')) return this.#declarations.read() ?? this.readValue();
      if (cursor.take('@')) cursor.at++;
      return cursor.onSameLine || cursor.typed ? this.#readReturn() : [];
    });
  }

  #readReturn(): Expression {
    const node = this.cursor.start('operation', 'return');
    node.children.push(this.readValue());
    return this.cursor.finish(node);
  }

  #readBranch(): Expression {
    const { cursor } = this;
    const block = cursor.start('block');
    if (cursor.peek() !== '{') return [this.#readStatement()].flat()[0] ?? block;
    block.children = cursor.inside(() => this.readStatements());
    return cursor.finish(block);
  }

  #readIf(): Expression {
    const { cursor } = this;
    const choice = cursor.start('choice', 'if');
    cursor.at++;
    const condition = cursor.inside(this.readValue);
    choice.children.push(withFields(this.#readBranch(), { condition }));
    if (cursor.peek() === ';' && cursor.peek(1) === 'else') cursor.at++;
    // In Kotlin, `else ->` is the next branch of a `when` around this.
    if (cursor.peek(1) !== '->' && cursor.take('else')) choice.children.push(this.#readBranch());
    return cursor.finish(choice);
  }

  #readCases(): Expression {
    const { cursor } = this;
    const choice = cursor.start('choice', 'when');
    cursor.at++;
    if (cursor.peek() === '(') choice.receiver = cursor.inside(() => this.readStatements())[0];
    if (cursor.peek() === '{')
      choice.children = cursor.inside(() => cursor.each(() => this.#readCase()));
    return cursor.finish(choice);
  }

  /** Its condition is a list of the values that lead to it. */
  #readCase(): Expression | undefined {
    const { cursor } = this;
    const { end, tokens } = cursor;
    cursor.take('case');
    const isDefault = /^(else|default|_)$/.test(cursor.peek());
    let mark = cursor.at;
    while (mark < end && !/^(->|=>|:)$/.test(tokens.code(mark))) mark = tokens.after(mark);
    cursor.end = Math.min(mark, end);
    const tests = cursor.each(() => (cursor.take('is') ? undefined : this.readValue()));
    const condition = isDefault ? undefined : expression('list', '', cursor.line, tests);
    cursor.end = end;
    cursor.at = Math.min(mark + 1, end);
    if (tokens.code(mark) !== ':') return withFields(this.#readBranch(), { condition });

    const block = withFields(cursor.start('block'), { condition });
    let next = cursor.at;
    while (next < end && !/^(case|default)$/.test(tokens.code(next))) next = tokens.after(next);
    cursor.end = Math.min(next, end);
    block.children = this.readStatements();
    cursor.end = end;
    return cursor.finish(block);
  }

  #readLoop(): Expression {
    const { cursor } = this;
    const loop = cursor.start('loop', cursor.word());
    cursor.at++;
    cursor.inside(() => {
      const { end, tokens } = cursor;
      const marks = cursor.language === 'java' ? /^:$/ : /^(in|of)$/;
      let mark = cursor.at;
      while (mark < end && !marks.test(tokens.code(mark))) mark = tokens.after(mark);
      if (mark >= end) return;
      cursor.end = mark;
      loop.parameters = readBareParameters(cursor, this.readValue);
      cursor.end = end;
      cursor.at = mark + 1;
      loop.receiver = this.readValue();
    });
    loop.children.push(this.#readBranch());
    return cursor.finish(loop);
  }

  #readKotlinLambda(): Expression | undefined {
    const { cursor } = this;
    if (cursor.peek() !== '{') return undefined;
    const lambda = cursor.start('function');
    cursor.inside(() => {
      const { end, tokens } = cursor;
      let arrow = cursor.at;
      while (arrow < end && (tokens.word(arrow) || IN_LAMBDA_PARAMETERS.test(tokens.code(arrow))))
        arrow = tokens.after(arrow);
      if (arrow < end && tokens.code(arrow) === '->') {
        cursor.end = arrow;
        lambda.parameters = readBareParameters(cursor, this.readValue);
        cursor.end = end;
        cursor.at = arrow + 1;
      }
      lambda.children = this.readStatements();
    });
    return cursor.finish(lambda);
  }

  #readLambda(): Expression | undefined {
    const { cursor } = this;
    const { at: start, language } = cursor;
    const arrow = language === 'java' ? '->' : '=>';
    const lambda = cursor.start('function');
    if (language === 'script') cursor.take('async');
    const byKeyword = language === 'script' && cursor.take('function');
    if (byKeyword && cursor.word()) cursor.at++;
    const open = cursor.at;
    const bracketed = cursor.peek() === '(';
    if (bracketed || (cursor.word() && language !== 'dart')) cursor.skip();
    if (bracketed && language === 'script' && cursor.take(':')) cursor.skipType();
    if (language === 'dart') cursor.take('async');
    const opensBody = cursor.peek() === '{' && bracketed && (byKeyword || language === 'dart');
    const body = cursor.at;
    const isLambda = body > open && (opensBody || cursor.peek() === arrow);
    cursor.at = isLambda ? open : start;
    if (!isLambda) return undefined;

    lambda.parameters = bracketed
      ? readParameters(cursor, this.readValue)
      : [cursor.start('variable', cursor.word())];
    cursor.at = opensBody ? body : body + 1;
    lambda.children = cursor.peek() === '{' ? this.readBody() : [this.#readReturn()];
    return cursor.finish(lambda);
  }
}

/** Sets each node's parent, and returns the root. */
export function linked(root: Expression): Expression {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const part of partsOf(node)) {
      if (!part.parent) pending.push(part);
      part.parent ??= node;
    }
  }
  return root;
}

/** A file's tree: a block of its declarations. What cannot be read is left out, and never throws. */
export function parseExpressions(tokens: Tokens, language: Language): Expression {
  const cursor = new Cursor(tokens, language);
  const statements = new Parser(cursor).readStatements();
  return linked(cursor.finish(expression('block', '', 1, statements)));
}
