import { searchElements, type ElementTree, type ScreenElement } from './elements';
import { hasLabel, labelOf, labelsOf } from './node';
import { CONTAINER, plainKind } from './plain-names';

/** An element as the reviewer's list shows it. */
export interface ElementRow {
  element: ScreenElement;
  kind: string;
  label: string;
  /** Among the rows that are listed. */
  depth: number;
}

/** A nameless container, or a label that only repeats its control's. */
function saysNothing({ element: { node, parent }, kind, label }: ElementRow): boolean {
  if (kind === CONTAINER) return !hasLabel(node);
  const repeats = parent && labelsOf(parent.node).length === 1 && label === labelOf(parent.node);
  return node.treeKind === 'UNMERGED' && Boolean(repeats);
}

/** @param folds leaves out what has nothing to say. What it holds takes its place. */
export function elementRows(tree: ElementTree, folds: boolean): ElementRow[] {
  const rows: ElementRow[] = [];
  const add = (element: ScreenElement, depth: number): void => {
    const row = {
      element,
      depth,
      kind: plainKind(element.node, tree.size),
      label: labelOf(element.node),
    };
    const listed = !folds || !saysNothing(row);
    if (listed) rows.push(row);
    for (const child of element.children) add(child, depth + Number(listed));
  };
  for (const top of tree.tops) add(top, 0);
  return rows;
}

/** Finds folded elements too, by their plain names as well as their classes and ids. */
export function searchRows(tree: ElementTree, query: string): ElementRow[] {
  const words = query.toLowerCase().split(/\s+/);
  const found = new Set(searchElements(tree, query));
  return elementRows(tree, false)
    .filter(({ element, kind, label }) => {
      const name = `${kind} ${label}`.toLowerCase();
      return found.has(element) || words.every((word) => name.includes(word));
    })
    .map((row) => ({ ...row, depth: 0 }));
}
