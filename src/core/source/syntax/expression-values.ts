import { expression, withFields, type Expression } from './expression';
import type { Cursor } from './expression-cursor';
import { readOperation } from './expression-operators';
import { STRING } from './tokens';

/** What values need from the grammar of statements, which in turn holds values. */
export interface Statements {
  /** A lambda, `if`, `when`, `switch`, `for` or `try` that starts here. */
  readCompound(): Expression | undefined;
  readClassBody(name: string): Expression;
}

const IGNORED_PREFIX = /^(new|const|await|typeof|yield)$/;

/** Reads literals, names, calls and what joins them. */
export class ValueReader {
  constructor(
    readonly cursor: Cursor,
    readonly statements: Statements,
  ) {}

  read(): Expression {
    return this.cursor.nested(() => this.#readAssignment());
  }

  #readAssignment(): Expression {
    const { cursor } = this;
    const left = readOperation(cursor, () => this.#readPrefixed());
    if (cursor.language !== 'kotlin' && cursor.take('?')) {
      const then = Object.assign(this.read(), { condition: left });
      const branches = cursor.take(':') ? [then, this.read()] : [then];
      return cursor.finish(expression('choice', '?', left.line, branches));
    }
    const operator = cursor.peek();
    if (cursor.peek(1) === '=' && /^([-*/|&]|\?\?)$/.test(operator)) cursor.at++;
    if (!cursor.take('=') && !cursor.take('+=')) return left;
    const assignment = expression('assignment', operator, left.line, [this.read()]);
    return cursor.finish(withFields(assignment, { receiver: left }));
  }

  #readPrefixed(): Expression {
    const { cursor } = this;
    while (cursor.language !== 'kotlin' && IGNORED_PREFIX.test(cursor.word())) cursor.at++;
    const spreads = cursor.peek() === '.' && cursor.peek(1) === '.' && cursor.peek(2) === '.';
    if (!spreads && !/^([-+!~*]|\+\+)$/.test(cursor.peek())) return this.#readChain();
    const node = cursor.start('operation', spreads ? '...' : cursor.peek());
    cursor.at += spreads ? 3 : 1;
    if (spreads) cursor.take('?');
    node.children.push(spreads ? this.read() : cursor.nested(() => this.#readPrefixed()));
    return cursor.finish(node);
  }

  #readChain(): Expression {
    const { cursor } = this;
    const isNew = cursor.tokens.code(cursor.at - 1) === 'new';
    let node = this.#readPrimary();
    const head = node;
    while (node.kind !== 'unknown') {
      const next = this.#readLink(node, isNew && head.kind === 'name');
      if (!next) break;
      node = cursor.finish(next);
    }
    return node;
  }

  #readLink(node: Expression, isNew: boolean): Expression | undefined {
    const { cursor } = this;
    const kotlin = cursor.language === 'kotlin';
    const code = cursor.peek();
    const attached = cursor.onSameLine || cursor.typed;
    if (code === '?' && cursor.peek(1) === '.' && cursor.take('?')) return node;
    if (code === '.' || (code === '::' && attached)) return this.#readMember(node);
    if (code === '!' && attached && !cursor.word(1).match(/^i[sn]$/) && cursor.take('!'))
      return node;
    if (code === 'as' && cursor.take('as')) {
      cursor.take('?');
      cursor.skipType();
      return node;
    }
    if (!attached) return undefined;
    if (cursor.take('++')) return node;
    if (code === '<' && node.kind === 'name') {
      const after = cursor.afterTypeArguments(cursor.at);
      if (!after || !/^([({.[]|::)$/.test(cursor.tokens.code(after))) return undefined;
      node.type = cursor.word(1);
      cursor.at = after;
      return node;
    }
    if (code === '[') {
      const index = cursor.inside(() => cursor.each(() => this.read()));
      return expression('operation', '[]', node.line, [node, ...index]);
    }
    if (code === '(') return this.#readCall(node, isNew);
    if (code !== '{') return undefined;
    if (kotlin && (node.kind === 'name' || node.kind === 'call')) {
      return withFields(node, { kind: 'call', children: [...node.children, this.#readPrimary()] });
    }
    if (!isNew || cursor.language !== 'java') return undefined;
    if (node.kind !== 'call') return this.#readList();
    node.children.push(this.statements.readClassBody(node.name));
    return node;
  }

  #readMember(receiver: Expression): Expression | undefined {
    const { cursor } = this;
    // Dart's cascade `a..b()` is read as a chain.
    if (cursor.language === 'dart' && cursor.peek(1) === '.' && cursor.word(2)) cursor.at++;
    if (/^[([]$/.test(cursor.peek(1))) return cursor.take('.') ? receiver : undefined;
    if (!cursor.word(1)) return undefined;
    cursor.at++;
    const member = cursor.start('name', cursor.word());
    member.receiver = receiver;
    cursor.at++;
    return member;
  }

  #readCall(callee: Expression, isNew: boolean): Expression {
    const { cursor } = this;
    const isElement =
      cursor.language === 'script' && !isNew && !callee.receiver && /^[A-Z]/.test(callee.name);
    const children = cursor.inside(() => cursor.each(() => this.#readArgument(isElement)));
    if (callee.kind === 'name') return withFields(callee, { kind: 'call', children });
    return withFields(expression('call', 'invoke', callee.line, children), { receiver: callee });
  }

  /** The lexer gives `<Row gap={8}>{a}</Row>` the tokens of `Row(gap: {8}, {a})`. */
  #readArgument(ofElement: boolean): Expression {
    const { cursor } = this;
    const mark = cursor.language === 'kotlin' || cursor.language === 'java' ? '=' : ':';
    const label = cursor.peek(1) === mark ? cursor.word() : '';
    const labelLine = cursor.line;
    if (label) cursor.at += 2;
    const value =
      ofElement && cursor.peek() === '{' ? cursor.inside(() => this.read()) : this.read();
    return label ? withFields(value, { label, labelLine }) : value;
  }

  #readPrimary(): Expression {
    const { cursor } = this;
    if (cursor.done) return cursor.start('unknown');
    if (cursor.word() === 'r' && cursor.tokens.kinds[cursor.at + 1] === STRING) cursor.at++;
    if (cursor.tokens.kinds[cursor.at] === STRING) return this.#readText();
    const compound = this.statements.readCompound();
    if (compound) return compound;
    if (cursor.peek() === '<') cursor.at = cursor.afterTypeArguments(cursor.at) ?? cursor.at;
    if (cursor.peek() === '::') cursor.at++;

    const code = cursor.peek();
    if (code === '(') return this.#readGroup();
    if (code === '[' || (code === '{' && cursor.language === 'java')) return this.#readList();
    if (code === '{') return this.#readRecord();
    if (/^\d/.test(code) || (code === '.' && /^\d/.test(cursor.peek(1)))) return this.#readNumber();
    if (!cursor.word()) return cursor.start('unknown');
    const name = cursor.start('name', code);
    cursor.at++;
    // Kotlin's `this@Outer`.
    if (code === 'this' && cursor.onSameLine && cursor.take('@')) cursor.at++;
    return name;
  }

  #readText(): Expression {
    const { cursor } = this;
    const node = cursor.start('text');
    // Dart joins strings that stand side by side.
    do {
      node.name += cursor.tokens.value(cursor.at++);
      while (cursor.peek() === '(')
        node.children.push(...cursor.inside(() => cursor.each(() => this.read())));
    } while (
      cursor.language === 'dart' &&
      !cursor.done &&
      cursor.tokens.kinds[cursor.at] === STRING
    );
    return cursor.finish(node);
  }

  #readNumber(): Expression {
    const { cursor } = this;
    const node = cursor.start('number', cursor.peek() === '.' ? '0' : cursor.peek());
    if (cursor.peek() !== '.') cursor.at++;
    if (cursor.peek() === '.' && /^\d/.test(cursor.peek(1))) {
      node.name += `.${cursor.peek(1)}`;
      cursor.at += 2;
    }
    return node;
  }

  #readGroup(): Expression {
    const { cursor } = this;
    const group = cursor.start('list');
    group.children = cursor.inside(() => cursor.each(() => this.#readArgument(false)));
    const [only] = group.children;
    if (!only || group.children.length > 1) return cursor.finish(group);
    const startsValue = cursor.word() || cursor.peek() === '(';
    const isCast = cursor.language === 'java' && only.kind === 'name' && startsValue;
    return isCast ? cursor.nested(() => this.#readPrefixed()) : only;
  }

  #readList(): Expression {
    const { cursor } = this;
    const list = cursor.start('list');
    list.children = cursor.inside(() => cursor.each(() => this.read()));
    return cursor.finish(list);
  }

  #readRecord(): Expression {
    const { cursor } = this;
    const record = cursor.start('record');
    record.children = cursor.inside(() =>
      cursor.each(() => {
        const key = this.read();
        const named = { label: key.name, labelLine: key.line };
        if (cursor.take(':')) return withFields(this.read(), named);
        return key.kind === 'name' ? withFields(key, named) : key;
      }),
    );
    return cursor.finish(record);
  }
}
