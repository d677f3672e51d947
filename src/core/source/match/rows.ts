import { isControl } from '../../screen/node';
import { descendantsOf, type ScreenNode } from './screen-nodes';

const LEAST_ROWS = 3;
const LEAST_BARE_ROWS = 5;
const MAX_BARE_PARTS = 4;
const MAX_CLIMB = 4;

/** Whether two nodes lie as two rows of a list do, or two cells of a strip or a grid. */
export function areInLine({ node: one }: ScreenNode, { node: other }: ScreenNode): boolean {
  const a = one.boundsInWindow;
  const b = other.boundsInWindow;
  const isSameSize = a.right - a.left === b.right - b.left && a.bottom - a.top === b.bottom - b.top;
  return (
    isSameSize ||
    (a.left === b.left && a.right === b.right) ||
    (a.top === b.top && a.bottom === b.bottom)
  );
}

function haveSameParts(a: ScreenNode, b: ScreenNode | undefined): b is ScreenNode {
  return (
    a.widget === b?.widget &&
    a.children.length === b.children.length &&
    a.children.every((child, at) => haveSameParts(child, b.children[at]))
  );
}

/** The nodes of a list's row, and those that take the place of one of them in the first and the last row. */
export interface ListRow {
  parts: ScreenNode[];
  ends: [first: ScreenNode, last: ScreenNode];
}

/** The first and the last of the nodes that are alike, at every so many siblings from one. */
function runAround(
  shown: ScreenNode,
  stride: number,
  isAlike: (other: ScreenNode | undefined) => boolean,
): { length: number; ends: ListRow['ends'] } {
  const siblings = shown.parent?.children ?? [];
  let first = siblings.indexOf(shown);
  let last = first;
  while (isAlike(siblings[first - stride])) first -= stride;
  while (isAlike(siblings[last + stride])) last += stride;
  const ends: ListRow['ends'] = [siblings[first] ?? shown, siblings[last] ?? shown];
  return { length: (last - first) / stride + 1, ends };
}

/** Compose and Flutter give no node to a row that cannot be tapped. Its texts repeat in line. */
function bareRowOf(
  shown: ScreenNode,
  isWritten: (other: ScreenNode) => boolean,
): ListRow | undefined {
  const siblings = shown.parent?.children ?? [];
  const own = shown.node.boundsInWindow;
  const isAlike = (other: ScreenNode | undefined): boolean => {
    if (!haveSameParts(shown, other)) return false;
    const { left, right, top, bottom } = other.node.boundsInWindow;
    const isAligned = left === own.left || right === own.right || top === own.top;
    return isAligned && Math.abs(bottom - top - (own.bottom - own.top)) <= 1 && !isWritten(other);
  };
  for (let stride = 1; stride <= MAX_BARE_PARTS; stride++) {
    const { length, ends } = runAround(shown, stride, isAlike);
    if (length < LEAST_BARE_ROWS) continue;
    const at = siblings.indexOf(shown);
    return { parts: siblings.slice(Math.max(0, at - stride + 1), at + stride), ends };
  }
  return undefined;
}

/** The row around a node, if it is one of several with the same parts. */
export function listRowOf(
  shown: ScreenNode,
  isWritten: (other: ScreenNode) => boolean,
): ListRow | undefined {
  let next: ScreenNode | undefined = shown;
  for (let level = 0; next && level < MAX_CLIMB; level++, next = next.parent) {
    const row = next;
    if (row.children.length === 0 && !isControl(row.node)) continue;
    const { length, ends } = runAround(row, 1, (other) => haveSameParts(row, other));
    if (length < LEAST_ROWS) continue;
    const parts = descendantsOf(row);
    const counterpart = (other: ScreenNode): ScreenNode =>
      descendantsOf(other)[parts.indexOf(shown)] ?? other;
    return { parts: [row, ...parts], ends: [counterpart(ends[0]), counterpart(ends[1])] };
  }
  return bareRowOf(shown, isWritten);
}
