import { searchElements, type ElementTree, type ScreenElement } from './elements';
import { sizeOf, type Size } from './geometry';
import { hasLabel, kindOf, labelOf, labelsOf } from './node';

/** An element as the reviewer's list shows it. */
export interface ElementRow {
  element: ScreenElement;
  kind: string;
  label: string;
  /** Among the rows that are listed. */
  depth: number;
}

const PLAIN_KINDS: Record<string, string> = {
  TextField: 'Text field',
  RadioButton: 'Radio button',
  DropdownList: 'Dropdown',
  Scrollable: 'Scroll area',
  ImageView: 'Image',
  WebView: 'Web page',
  SeekBar: 'Slider',
  ProgressBar: 'Progress bar',
  RecyclerView: 'List',
  ListView: 'List',
  TextView: 'Text',
};
const CONTAINER = 'Container';

/** Where Android gives no role, the shape tells what a person would call it. */
function plainKind({ node, children }: ScreenElement, screen: Size): string {
  const kind = kindOf(node);
  const { width, height } = sizeOf(node.boundsInWindow);
  const side = Math.min(screen.width, screen.height);
  if (kind === 'Clickable') {
    if (height > 0.4 * side) return 'Card';
    return width > 0.7 * side ? 'Row' : 'Button';
  }
  if (kind === 'Element') {
    if (children.length > 0) return 'Section';
    return Math.max(width, height) < 0.15 * side ? 'Icon' : 'Image';
  }
  return PLAIN_KINDS[kind] ?? (/(Group|Layout|Compat|ComposeView)$/.test(kind) ? CONTAINER : kind);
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
      kind: plainKind(element, tree.size),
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
