/** One tree form for Kotlin, Java, Dart, JavaScript and Android XML. */

export type ExpressionKind =
  /** `name` is the content, and the children are its holes. */
  | 'text'
  | 'number'
  /** `a`, or `receiver.a`. */
  | 'name'
  /** The children are its arguments. Also a JSX or XML element. */
  | 'call'
  /** `name` is the operator: `+`, `!`, `[]` for an index, `...` for a spread, `return`. */
  | 'operation'
  /** `receiver = children[0]`. `name` is `=`, unless it changes the old value as `+=` does. */
  | 'assignment'
  /** `if`, `when`, `switch` or `a ? b : c`. Each child is a branch, and `receiver` is the subject. */
  | 'choice'
  | 'list'
  /** An object or map literal, whose children have labels. */
  | 'record'
  | 'block'
  /** Its `parameters` take each member of its `receiver`. */
  | 'loop'
  /** A lambda if it has no name. */
  | 'function'
  | 'class'
  /** A variable, property or parameter. Its one child, if any, is its value or default. */
  | 'variable'
  | 'unknown';

export interface Expression {
  kind: ExpressionKind;
  name: string;
  line: number;
  endLine: number;
  children: Expression[];
  parent?: Expression;
  receiver?: Expression;
  parameters?: Expression[];
  /** The name of the argument, attribute or field that it fills, and the line of that name. */
  label?: string;
  labelLine?: number;
  /** For a branch. The last one may have none. */
  condition?: Expression;
  /** A declared type, a class's superclass, or a call's first type argument. */
  type?: string;
  /** A declaration's annotations, and keywords such as `static` and `enum`. */
  modifiers?: string[];
}

export type Language = 'kotlin' | 'java' | 'dart' | 'script';

export function expression(
  kind: ExpressionKind,
  name: string,
  line: number,
  children: Expression[] = [],
): Expression {
  // All nodes have all fields, because code that meets objects of many shapes is slow.
  return {
    kind,
    name,
    line,
    endLine: line,
    children,
    parent: undefined,
    receiver: undefined,
    parameters: undefined,
    label: undefined,
    labelLine: undefined,
    condition: undefined,
    type: undefined,
    modifiers: undefined,
  };
}

/** A changed copy. Unlike a spread, it has the shape of every other node. */
export function withFields(node: Expression, fields: Partial<Expression>): Expression {
  const copy = expression(node.kind, node.name, node.line, node.children);
  copy.endLine = node.endLine;
  copy.parent = node.parent;
  copy.receiver = node.receiver;
  copy.parameters = node.parameters;
  copy.label = node.label;
  copy.labelLine = node.labelLine;
  copy.condition = node.condition;
  copy.type = node.type;
  copy.modifiers = node.modifiers;
  return Object.assign(copy, fields);
}

export function partsOf({ receiver, condition, parameters, children }: Expression): Expression[] {
  if (!receiver && !condition && !parameters) return children;
  const parts = parameters ? parameters.concat(children) : children.slice();
  if (receiver) parts.unshift(receiver);
  if (condition) parts.unshift(condition);
  return parts;
}

/** The tree's nodes, each before its parts. */
export function nodesOf(root: Expression): Expression[] {
  const nodes: Expression[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    const { receiver, condition, parameters, children } = node;
    if (children.length > 0) pushReversed(pending, children);
    if (parameters) pushReversed(pending, parameters);
    if (receiver) pending.push(receiver);
    if (condition) pending.push(condition);
  }
  return nodes;
}

function pushReversed(stack: Expression[], nodes: Expression[]): void {
  for (let at = nodes.length - 1; at >= 0; at--) stack.push(nodes[at] as Expression);
}

/** Nearest first. */
export function enclosing(node: Expression): Expression[] {
  const found: Expression[] = [];
  for (let above = node.parent; above; above = above.parent) found.push(above);
  return found;
}

export function isWithin(node: Expression, outer: Expression): boolean {
  for (let each: Expression | undefined = node; each; each = each.parent)
    if (each === outer) return true;
  return false;
}

export function argumentNamed(call: Expression, label: string): Expression | undefined {
  return call.children.find((child) => child.label === label);
}

export function positionalArguments(call: Expression): Expression[] {
  return call.children.filter((child) => child.label === undefined);
}

/** The links of `a.b(c).d`, from `a` on. */
export function chainOf(node: Expression): Expression[] {
  const links = [node];
  for (let link = node; link.receiver && (link.kind === 'name' || link.kind === 'call');) {
    link = link.receiver;
    links.push(link);
  }
  return links.reverse();
}

/** `a.b.d` for `a.b(c).d`. */
export function pathOf(node: Expression): string {
  return chainOf(node)
    .map(({ name }) => name)
    .join('.');
}

/** The line on which it starts, with its label. */
export function firstLineOf(node: Expression): number {
  return node.labelLine ?? chainOf(node)[0]?.line ?? node.line;
}
