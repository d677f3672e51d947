import type { Expression } from '../../syntax/expression';

/** One call of a function, or one instance of a class, whose parameters are thereby known. */
export interface Frame {
  callee: Expression;
  call: Value;
  /** The frame in which the callee was written, if it is a lambda or a member. */
  outer?: Frame;
}

/** A line that a value passes on its way from use to definition. */
export interface Step {
  node: Expression;
  /**
   * `argument`: the caller on this screen gives it. `caller`: one of several callers does.
   * `datum`: it is a field of the row on screen. `definition`: a variable, token or resource holds it.
   * `branch`: the caller's arguments choose it.
   */
  kind: 'argument' | 'caller' | 'default' | 'datum' | 'branch' | 'definition';
  /** What other code calls it, as `Brand` or `color/brand`. */
  name?: string;
}

/** An expression, with the calls that lead to it. */
export interface Value {
  node: Expression;
  frame?: Frame;
  trail: Step[];
}

export function valueAt(node: Expression, frame?: Frame): Value {
  return { node, frame, trail: [] };
}

/** A part of a value's expression. */
export function partOf(value: Value, node: Expression): Value {
  return { ...value, node };
}

export function stepTo(from: Value, step: Step, frame?: Frame): Value {
  return { node: step.node, frame, trail: [...from.trail, step] };
}

export function frameFor(callee: Expression, frame: Frame | undefined): Frame | undefined {
  let each = frame;
  while (each && each.callee !== callee) each = each.outer;
  return each;
}

export function isNull({ kind, name }: Expression): boolean {
  return kind === 'name' && /^(null|undefined|Unspecified)$/.test(name);
}
