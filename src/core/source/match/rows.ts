import { isControl } from '../../screen/node';
import { descendantsOf, type ScreenNode } from './screen-nodes';

const LEAST_ROWS = 3;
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

/** A row of a list, and the nodes that take one of its parts' place in the first and the last row. */
export interface ListRow {
  row: ScreenNode;
  ends: [first: ScreenNode, last: ScreenNode];
}

/** The row around a node, if it is one of several with the same parts. */
export function listRowOf(shown: ScreenNode): ListRow | undefined {
  let row: ScreenNode | undefined = shown;
  for (let level = 0; row?.parent && level < MAX_CLIMB; level++, row = row.parent) {
    if (row.children.length === 0 && !isControl(row.node)) continue;
    const siblings: ScreenNode[] = row.parent.children;
    let first = siblings.indexOf(row);
    let last = first;
    while (haveSameParts(row, siblings[first - 1])) first--;
    while (haveSameParts(row, siblings[last + 1])) last++;
    if (last - first + 1 < LEAST_ROWS) continue;
    const part = descendantsOf(row).indexOf(shown);
    const counterpart = (other: ScreenNode = shown): ScreenNode =>
      descendantsOf(other)[part] ?? other;
    return { row, ends: [counterpart(siblings[first]), counterpart(siblings[last])] };
  }
  return undefined;
}
