import { minBy } from '../lists';
import type { Point, Rect, Root, SemanticsNode } from '../schema/node';
import { areaOf, contains, frameOf, overlapArea, sameRect, type Size } from './geometry';
import { hasLabel, isControl, isMeaningful, isRoleMarker, kindOf, labelOf, labelsOf } from './node';

/** A node that the reviewer can point at. */
export interface ScreenElement {
  node: SemanticsNode;
  parent?: ScreenElement;
  children: ScreenElement[];
  depth: number;
}

export interface ElementTree {
  size: Size;
  roots: Root[];
  /** Parents first, in reading order. */
  all: ScreenElement[];
  tops: ScreenElement[];
  byUid: Map<string, ScreenElement>;
}

export type Step = 'parent' | 'child' | 'previous' | 'next';

/**
 * The merged tree without its invisible nodes and bare wrappers. The labels and icons that a
 * control absorbed hang under it, so that one word in a row can still be chosen.
 */
export function elementTree(roots: Root[], size: Size): ElementTree {
  const tops: ScreenElement[] = [];
  const frame = frameOf(size);

  for (const root of roots) {
    const merged = new Map(root.mergedNodes.map((node) => [node.composeNodeId, node]));
    const byPathStep = new Map<string | undefined, ScreenElement>();
    const nodes = root.unmergedNodes.length > 0 ? root.unmergedNodes : root.mergedNodes;

    for (const source of nodes) {
      const node = merged.get(source.composeNodeId) ?? source;
      const parent = byPathStep.get(source.path.findLast((step) => byPathStep.has(step)));
      if (!isWorthPointingAt(node, parent?.node.boundsInWindow, frame)) continue;
      const element = { node, parent, children: [], depth: parent ? parent.depth + 1 : 0 };
      (parent?.children ?? tops).push(element);
      byPathStep.set(source.path.at(-1), element);
    }
  }

  const flatten = (elements: ScreenElement[]): ScreenElement[] =>
    elements.flatMap((element) => [element, ...flatten(element.children)]);
  const all = flatten(tops);
  return {
    size,
    roots,
    all,
    tops,
    byUid: new Map(all.map((element) => [element.node.uid, element])),
  };
}

function isWorthPointingAt(node: SemanticsNode, parent: Rect | undefined, frame: Rect): boolean {
  if (overlapArea(node.boundsInWindow, frame) === 0) return false;
  if (node.treeKind === 'UNMERGED') return isMeaningful(node) && !isRoleMarker(node);
  return isMeaningful(node) || !parent || !sameRect(parent, node.boundsInWindow);
}

/** Every merged element under a point, the likeliest target first. */
export function elementsAt(tree: ElementTree, at: Point): ScreenElement[] {
  const cost = ({ node }: ScreenElement): number => {
    const weight = hasLabel(node) || isControl(node) ? 1 : isMeaningful(node) ? 1.5 : 4;
    return areaOf(node.boundsInWindow) * weight;
  };
  // A popup is smaller than the window that it lies on.
  const under = tree.tops.filter(({ node }) => contains(node.boundsInWindow, at));
  const top = minBy(under.toReversed(), ({ node }) => areaOf(node.boundsInWindow))?.node.rootIndex;
  const beneath = ({ node }: ScreenElement): number => Number(node.rootIndex !== top);
  return tree.all
    .filter(({ node }) => node.treeKind === 'MERGED' && contains(node.boundsInWindow, at))
    .reverse()
    .sort((a, b) => beneath(a) - beneath(b) || cost(a) - cost(b));
}

/**
 * The element that a click means. Over a nameless backdrop (a canvas, a game, empty space) there
 * is none, because the point itself says more than "the whole screen".
 */
export function elementAt(tree: ElementTree, at: Point): ScreenElement | undefined {
  const [best] = elementsAt(tree, at);
  if (!best) return undefined;
  const { node } = best;
  const named = hasLabel(node) || isControl(node) || node.testTag || node.role;
  return named || areaOf(node.boundsInWindow) < areaOf(frameOf(tree.size)) / 2 ? best : undefined;
}

/** The smallest element under a point, even a word or an icon that its control has absorbed. */
export function deepestAt(tree: ElementTree, at: Point): ScreenElement | undefined {
  const top = elementsAt(tree, at)[0]?.node.rootIndex;
  const under = tree.all.filter(
    ({ node }) => node.rootIndex === top && contains(node.boundsInWindow, at),
  );
  return minBy(under.reverse(), ({ node }) => areaOf(node.boundsInWindow));
}

/** Of a control with several labels, the one that was clicked, unless that is its first. */
export function clickedLabel(roots: Root[], node: SemanticsNode, at: Point): string | undefined {
  const labels = labelsOf(node);
  const parts = roots
    .flatMap((root) => (root.rootIndex === node.rootIndex ? root.unmergedNodes : []))
    .filter((part) => contains(part.boundsInWindow, at))
    .filter((part) => labelsOf(part).some((label) => labels.includes(label)));
  const part = minBy(parts, ({ boundsInWindow }) => areaOf(boundsInWindow));
  const label = part && labelOf(part);
  return label === labelOf(node) ? undefined : label;
}

/** @param toward a child under this point is preferred to the first one */
export function stepFrom(
  tree: ElementTree,
  from: ScreenElement,
  step: Step,
  toward?: Point,
): ScreenElement | undefined {
  if (step === 'parent') return from.parent;
  if (step === 'child') {
    const under = from.children.filter(
      ({ node }) => toward && contains(node.boundsInWindow, toward),
    );
    return minBy(under, ({ node }) => areaOf(node.boundsInWindow)) ?? from.children[0];
  }
  const siblings = from.parent?.children ?? tree.tops;
  return siblings[siblings.indexOf(from) + (step === 'next' ? 1 : -1)];
}

export function ancestorsOf(element: ScreenElement): ScreenElement[] {
  const ancestors: ScreenElement[] = [];
  for (let above = element.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** The elements whose kind, labels or ids hold every word of the query. */
export function searchElements(tree: ElementTree, query: string): ScreenElement[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return tree.all;
  return tree.all.filter(({ node }) => {
    const { className, resourceId } = node.rawProperties;
    const terms = [kindOf(node), ...node.text, ...node.contentDescription, node.testTag];
    const haystack = [...terms, className, resourceId].join(' ').toLowerCase();
    return words.every((word) => haystack.includes(word));
  });
}
