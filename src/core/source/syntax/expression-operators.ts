import { expression, type Expression } from './expression';
import type { Cursor } from './expression-cursor';

/** From the loosest to the tightest. */
const LEVELS = [
  ['||'],
  ['&&'],
  ['==', '!=', '<', '>', '<=', '>=', 'is', 'in', 'instanceof'],
  ['?:', '??'],
  ['|', '&', '^', '..', 'infix'],
  ['+', '-'],
  ['*', '/', '%', '~/'],
];
const PRECEDENCE = new Map(LEVELS.flatMap((all, level) => all.map((name) => [name, level + 1])));
const KOTLIN_INFIX = /^(to|until|downTo|step|and|or|xor|sh[lr]|provides|providesDefault|then)$/;
/** In Kotlin any other operator at the start of a line begins a new statement. */
const CONTINUES_LINE = new Set(['||', '&&', '?:']);

interface Operator {
  name: string;
  width: number;
  precedence: number;
}

/** The lexer leaves `&&`, `||`, `..` and `!is` as two tokens. */
function operatorAt(cursor: Cursor): Operator | undefined {
  const first = cursor.peek();
  // Most operands end an argument.
  if (first === ',' || cursor.done) return undefined;
  const second = cursor.peek(1);
  const kotlin = cursor.language === 'kotlin';
  const negated = kotlin && first === '!' && (second === 'is' || second === 'in');
  const width = negated || PRECEDENCE.has(first + second) ? 2 : 1;
  const name = width === 2 ? first + second : first;
  const infix = kotlin && KOTLIN_INFIX.test(name);
  const precedence = PRECEDENCE.get(negated ? second : infix ? 'infix' : name);
  if (!precedence || name === 'infix' || cursor.peek(width) === '=') return undefined;
  if (kotlin && !cursor.onSameLine && !CONTINUES_LINE.has(name)) return undefined;
  return { name, width, precedence };
}

/** Reads operands joined by binary operators. */
export function readOperation(
  cursor: Cursor,
  readOperand: () => Expression,
  above = 0,
): Expression {
  let left = readOperand();
  for (let next = operatorAt(cursor); next && next.precedence > above; next = operatorAt(cursor)) {
    const { name, width, precedence } = next;
    cursor.at += width;
    const right = /^(!?is|instanceof)$/.test(name)
      ? expression('name', cursor.skipType() ?? '', cursor.line)
      : readOperation(cursor, readOperand, precedence);
    left = cursor.finish(expression('operation', name, left.line, [left, right]));
  }
  return left;
}
