import { distinct, present } from '../lists';
import type { Rect, Root, SemanticsNode } from '../schema/node';
import { areaOf, sameRect, sizeOf } from '../screen/geometry';
import { hasLabel, isControl, isRoleMarker } from '../screen/node';
import { branchesOf, type Branch } from './node-tree';
import { plain, termsOfId } from './wording';

/** Roles that a redesign swaps for one another. */
export type Family = 'field' | 'toggle' | 'range' | 'image' | 'text' | 'group' | 'blank';

/** One box on the screen: a node, with the wrappers that add nothing to it. */
export interface LayoutElement {
  /** The node that speaks for the others. */
  node: SemanticsNode;
  nodes: SemanticsNode[];
  box: Rect;
  parent?: LayoutElement;
  children: LayoutElement[];
  /** Its place in document order. Its descendants are the elements from there up to `end`. */
  index: number;
  end: number;
  family: Family;
  control: boolean;
  scrolls: boolean;
  id: string;
  idTerms: string[];
  labels: string[];
  /** Its labels, or for a control or a row without any, those inside it. */
  name: string;
  terms: string[];
  /** A counter, price or the like: it shows a value, which another element may show tomorrow. */
  figure: boolean;
  /** The most prominent label inside it. */
  title?: LayoutElement;
  /** It has look-alike siblings. */
  repeated: boolean;
  /** It is repeated, or an entry of something that scrolls: another may take its place. */
  listed: boolean;
  /** The nearest repeated element around it. */
  row?: LayoutElement;
  /** The nearest element around it that scrolls. */
  scroller?: LayoutElement;
}

const FAMILIES = new Map<string | undefined, Family>([
  ['TextField', 'field'],
  ['Checkbox', 'toggle'],
  ['RadioButton', 'toggle'],
  ['Switch', 'toggle'],
  ['Slider', 'range'],
  ['ProgressBar', 'range'],
  ['Image', 'image'],
]);

function familyOf(node: SemanticsNode, nodes: SemanticsNode[], hasChildren: boolean): Family {
  if (node.actions.includes('SetText')) return 'field';
  const [byRole] = present(nodes.map((each) => FAMILIES.get(each.role)));
  if (byRole) return byRole;
  if (hasChildren || node.actions.includes('ScrollBy')) return 'group';
  if (node.text.length > 0) return 'text';
  if (node.stateDescription !== undefined) return 'toggle';
  return hasLabel(node) || node.role ? 'image' : 'blank';
}

function idOf(node: SemanticsNode): string {
  return node.testTag ?? node.rawProperties.resourceId?.replace(/^.*:id\//, '') ?? '';
}

/** A node without area is not on the screen, but its children may be. */
function visible(branches: Branch[]): Branch[] {
  return branches.flatMap((branch) =>
    areaOf(branch.node.boundsInWindow) > 0 ? [branch] : visible(branch.children),
  );
}

const speaks = (node: SemanticsNode): boolean => hasLabel(node) || isControl(node);

/** Takes in the wrappers of equal size below a node, and Compose's role child. */
function fold(top: Branch): { node: SemanticsNode; nodes: SemanticsNode[]; below: Branch[] } {
  let { node } = top;
  const nodes = [node];
  let below = visible(top.children);
  for (let [only] = below; only && below.length === 1; [only] = below) {
    const wraps = sameRect(only.node.boundsInWindow, node.boundsInWindow);
    if (!wraps || (speaks(node) && speaks(only.node))) break;
    nodes.push(only.node);
    if (!speaks(node)) node = only.node;
    below = visible(only.children);
  }
  const last = below.at(-1);
  if (last?.children.length === 0 && isRoleMarker(last.node) && (speaks(node) || !node.enabled)) {
    return { node, nodes: [...nodes, last.node], below: below.slice(0, -1) };
  }
  return { node, nodes, below };
}

/**
 * The elements of a screen in document order. The first stands for the screen, and holds its windows.
 * @param merged whether to read the merged tree, when the other screen has no other
 */
export function layoutElements(roots: Root[], merged: boolean): LayoutElement[] {
  const windows = roots.flatMap((root) =>
    branchesOf(merged ? root.mergedNodes : root.unmergedNodes).filter((each) => !each.parent),
  );
  const elements: LayoutElement[] = [];

  function add({ node, nodes, below }: ReturnType<typeof fold>, parent?: LayoutElement): void {
    const id = idOf(node) || (nodes.map(idOf).findLast(Boolean) ?? '');
    const labels = [...node.text, ...node.contentDescription].filter(
      (label) => label !== node.editableText,
    );
    const element: LayoutElement = {
      node,
      nodes,
      box: node.boundsInWindow,
      parent,
      children: [],
      index: elements.length,
      end: 0,
      family: familyOf(node, nodes, below.length > 0),
      control: isControl(node),
      scrolls: nodes.some((each) => each.actions.includes('ScrollBy')),
      id,
      idTerms: termsOfId(id),
      labels: distinct(present(labels.map(plain))),
      name: '',
      terms: [],
      figure: false,
      repeated: false,
      listed: false,
      scroller: parent?.scrolls ? parent : parent?.scroller,
    };
    elements.push(element);
    parent?.children.push(element);
    for (const branch of below) add(fold(branch), element);
    element.end = elements.length;
  }

  const below = visible(windows);
  if (!below[0]) return [];
  const bare = { text: [], contentDescription: [], actions: [], rawProperties: {} };
  add({ node: { ...below[0].node, ...bare, testTag: undefined }, nodes: [], below });
  return elements;
}

/** Whether `inner` is `outer` or lies below it. */
export function holds(outer: LayoutElement | undefined, inner: LayoutElement | undefined): boolean {
  return Boolean(outer && inner && inner.index >= outer.index && inner.index < outer.end);
}

/** Flutter gives its text as a description, as others do an icon's. A line of text is wide. */
export function showsText({ family, node, box }: LayoutElement): boolean {
  const { width, height } = sizeOf(box);
  return family === 'text' || (family === 'image' && node.role !== 'Image' && width > 1.2 * height);
}
