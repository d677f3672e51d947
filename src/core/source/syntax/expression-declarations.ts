import { expression, withFields, type Expression } from './expression';
import type { Cursor } from './expression-cursor';
import { readParameters, readPattern, skipAnnotation } from './expression-parameters';

/** What declarations need from the grammar of statements, which in turn holds declarations. */
export interface Bodies {
  readValue(): Expression;
  /** The statements in braces, or the one value after `=` or `=>`. */
  readBody(): Expression[];
}

const MODIFIER =
  /^(public|private|protected|internal|static|final|abstract|override|open|sealed|data|inner|inline|suspend|lateinit|late|const|external|operator|infix|tailrec|actual|expect|companion|enum|value|export|default|async|readonly|synchronized|volatile|transient|factory|base|var)$/;
const CLASS_WORD = /^(class|interface|object|enum|mixin|extension)$/;
const NOT_A_TYPE = /^(return|throw|new|else|case|await|yield|if|for|while|switch|do|try|break)$/;

/** Reads classes, functions and variables. */
export class DeclarationReader {
  readonly #readValue: () => Expression;

  constructor(
    readonly cursor: Cursor,
    readonly bodies: Bodies,
  ) {
    this.#readValue = () => bodies.readValue();
  }

  /** Nothing, with the cursor unmoved, if no declaration starts here. @param owner the class it is in */
  read(owner?: string): Expression[] | undefined {
    const { cursor } = this;
    const start = cursor.at;
    const modifiers = this.#readModifiers();
    const found = this.#readAfterModifiers(modifiers, owner);
    if (!found) cursor.at = start;
    for (const node of found ?? []) cursor.finish(node).modifiers = modifiers;
    return found;
  }

  #readModifiers(): string[] {
    const { cursor } = this;
    const modifiers: string[] = [];
    for (;;) {
      const word = cursor.word();
      const isKeyword =
        (!cursor.typed && word === 'var') ||
        (cursor.language === 'script' && word === 'const') ||
        (word === 'enum' && cursor.word(1) !== 'class');
      const continues = cursor.word(1) || cursor.peek(1) === '@' || cursor.typed;
      if (cursor.peek() === '@') modifiers.push(skipAnnotation(cursor));
      else if (MODIFIER.test(word) && !isKeyword && continues && /^[\w@(<]/.test(cursor.peek(1))) {
        modifiers.push(word);
        cursor.at++;
      } else return modifiers;
    }
  }

  #readAfterModifiers(modifiers: string[], owner?: string): Expression[] | undefined {
    const { cursor } = this;
    const word = cursor.word();
    if (CLASS_WORD.test(word) && (cursor.word(1) || modifiers.includes('companion'))) {
      if (word === 'enum' || word === 'object') modifiers.push(word);
      return [this.#readClass(modifiers.includes('enum'))];
    }
    if (word === 'static' && cursor.peek(1) === '{')
      return [this.#readFunction(this.#readName('function'))];
    if (cursor.typed) return this.#readTyped(modifiers.length > 0, owner);
    const kotlin = cursor.language === 'kotlin';
    if ((kotlin ? /^va[lr]$/ : /^(const|let|var)$/).test(word)) return this.#readVariable();
    if (word === (kotlin ? 'fun' : 'function') && cursor.peek(1) !== '(') {
      cursor.at++;
      return [this.#readFunction(this.#readName('function'))];
    }
    if (owner === undefined || !word) return undefined;
    if (kotlin && word !== 'init' && word !== 'constructor') return undefined;
    const member = this.#readName('variable');
    return [/^[({]$/.test(cursor.peek()) ? this.#readFunction(member) : this.#readValueOf(member)];
  }

  /** In `fun <T> Row<T>.name`, the last word. An extended type becomes the receiver. */
  #readName(kind: 'function' | 'variable'): Expression {
    const { cursor } = this;
    const node = cursor.start(kind);
    do {
      cursor.at = cursor.afterTypeArguments(cursor.at) ?? cursor.at;
      if (node.name) node.receiver = expression('name', node.name, node.line);
      node.name = cursor.word();
      if (node.name) cursor.at++;
      cursor.at = cursor.afterTypeArguments(cursor.at) ?? cursor.at;
      cursor.take('?');
    } while (cursor.take('.'));
    return node;
  }

  #readFunction(node: Expression): Expression {
    const { cursor } = this;
    node.kind = 'function';
    node.parameters = cursor.peek() === '(' ? readParameters(cursor, this.#readValue) : [];
    if (cursor.take(':')) {
      // In Dart a constructor's initialisers follow, and in Kotlin maybe its call to another.
      if (cursor.typed)
        do node.children.push(this.#readValue());
        while (cursor.take(','));
      else node.type = cursor.skipType();
      if (cursor.peek() === '(' && cursor.onSameLine) cursor.skip();
    }
    if (cursor.typed) while (cursor.word() || /^[,*.]$/.test(cursor.peek())) cursor.at++;
    node.children = node.children.concat(this.bodies.readBody());
    return node;
  }

  #readVariable(): Expression[] {
    const { cursor } = this;
    cursor.at++;
    if (!/^[({[]$/.test(cursor.peek())) return [this.#readValueOf(this.#readName('variable'))];
    const byName = cursor.peek() === '{';
    const parts = readPattern(cursor, this.#readValue);
    const [whole] = this.#readValueOf(cursor.start('variable')).children;
    return parts.map(({ name, label = name, line }, position) => {
      const part = withFields(expression('name', byName ? label : `${position}`, line), {
        receiver: whole,
      });
      return expression('variable', name, line, label === '...' && whole ? [whole] : [part]);
    });
  }

  #readValueOf(node: Expression): Expression {
    const { cursor } = this;
    if (cursor.take(':') || cursor.take('?:')) node.type = cursor.skipType();
    if (cursor.take('=') || cursor.take('by')) node.children.push(this.#readValue());
    if (cursor.language !== 'kotlin') return node;
    const end = cursor.at;
    this.#readModifiers();
    if (cursor.peek() === 'get' && cursor.peek(1) === '(' && cursor.peek(2) === ')') {
      cursor.at += 3;
      node.children = [
        cursor.finish(withFields(cursor.start('block'), { children: this.bodies.readBody() })),
      ];
    } else cursor.at = end;
    return node;
  }

  #readTyped(hasModifiers: boolean, owner?: string): Expression[] | undefined {
    const { cursor } = this;
    cursor.at = cursor.afterTypeArguments(cursor.at) ?? cursor.at;
    const first = cursor.word();
    if (!first || NOT_A_TYPE.test(first)) return undefined;
    const line = cursor.line;
    const type = first === 'get' && cursor.word(1) ? undefined : cursor.skipType();
    const isGetter = cursor.word() === 'get' && cursor.word(1) !== '';
    if (isGetter || (cursor.word() === 'set' && cursor.word(1))) cursor.at++;

    if (!cursor.word() || /^(is|as|in|instanceof)$/.test(cursor.word())) {
      // With no type before it: a constructor, an untyped method, or `final name =`.
      const node = expression('variable', type ?? '', line);
      if (cursor.peek() === '(' && owner !== undefined) return [this.#readFunction(node)];
      return hasModifiers && cursor.peek() === '=' ? [this.#readValueOf(node)] : undefined;
    }
    const node = withFields(this.#readName('variable'), { type });
    if (isGetter) {
      cursor.take('async');
      node.children.push(withFields(cursor.start('block'), { children: this.bodies.readBody() }));
      return [node];
    }
    if (cursor.peek() === '(') {
      const after = cursor.tokens.code(cursor.tokens.after(cursor.at));
      const hasBody = /^(\{|=>|async|throws)$/.test(after);
      return hasBody || owner !== undefined ? [this.#readFunction(node)] : undefined;
    }
    while (cursor.peek() === '[') cursor.skip();
    if (!/^[=;,]$/.test(cursor.peek())) return undefined;
    const variables = [this.#readValueOf(node)];
    while (cursor.peek() === ',' && cursor.word(1) && cursor.take(','))
      variables.push(this.#readValueOf(withFields(this.#readName('variable'), { type })));
    return variables;
  }

  /** Its superclass is its `type`, and the call or type arguments of that are its `receiver`. */
  #readClass(isEnum: boolean): Expression {
    const { cursor } = this;
    cursor.at++;
    const node = cursor.start('class', cursor.word());
    if (node.name && node.name !== 'on') cursor.at++;
    cursor.at = cursor.afterTypeArguments(cursor.at) ?? cursor.at;
    while (cursor.onSameLine && /^(@|private|internal|constructor)$/.test(cursor.peek()))
      if (cursor.peek() === '@') skipAnnotation(cursor);
      else cursor.at++;
    if (cursor.peek() === '(') node.parameters = readParameters(cursor, this.#readValue);
    if (cursor.take(':') || cursor.take('extends') || cursor.take('on')) {
      const argument = cursor.peek(1) === '<' ? cursor.word(2) : undefined;
      node.type = cursor.skipType();
      const superclass = withFields(cursor.start('call', node.type), { type: argument });
      if (cursor.peek() === '(')
        superclass.children = cursor.inside(() => cursor.each(this.#readValue));
      node.receiver = superclass;
    }
    // A Kotlin class needs no body, so its header ends with its line.
    const inHeader = (): boolean =>
      cursor.language !== 'kotlin' ||
      cursor.onSameLine ||
      cursor.tokens.code(cursor.at - 1) === ',';
    while (!cursor.done && !/^[{;]$/.test(cursor.peek()) && inHeader()) cursor.skip();
    if (cursor.peek() === '{') node.children = this.readMembers(node.name, isEnum);
    return node;
  }

  /** The members in the braces that open here. An enum's entry is a variable that calls the enum. */
  readMembers(owner: string, isEnum = false): Expression[] {
    const { cursor } = this;
    return cursor.inside(() => {
      const entries: Expression[] = [];
      while (isEnum && cursor.word() && !cursor.word(1)) {
        const value = this.#readValue();
        const made = withFields(value, { kind: 'call', name: owner });
        entries.push(
          withFields(expression('variable', value.name, value.line, [made]), {
            modifiers: ['entry'],
          }),
        );
        if (!cursor.take(',')) break;
      }
      return entries.concat(cursor.each(() => cursor.nested(() => this.read(owner))));
    });
  }
}
