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
  /** `receiver = children[0]`. */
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
  return { kind, name, line, endLine: line, children };
}

export function partsOf({ receiver, condition, parameters, children }: Expression): Expression[] {
  if (!receiver && !condition && !parameters) return children;
  return [
    ...(condition ? [condition] : []),
    ...(receiver ? [receiver] : []),
    ...(parameters ?? []),
    ...children,
  ];
}

/** The tree's nodes, each before its parts. */
export function nodesOf(root: Expression): Expression[] {
  const nodes: Expression[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (const part of partsOf(node).toReversed()) pending.push(part);
  }
  return nodes;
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
