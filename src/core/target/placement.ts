import type { DraftItem } from '../schema/draft';
import type { Point, Rect, SemanticsNode } from '../schema/node';
import { clickedLabel, elementAt, type ElementTree } from '../screen/elements';
import { centreOf, contains, fitInside, grow, spanning, type Size } from '../screen/geometry';
import { plainTitle } from '../screen/plain-names';

/** Where a pin points. Every field is set, so that one placement wholly replaces another. */
export type Placement = Pick<
  DraftItem,
  'targetType' | 'nodeUid' | 'bounds' | 'label' | 'tap' | 'source' | 'unplaced' | 'confirmedSource'
>;

const noNode = {
  targetType: 'area',
  nodeUid: undefined,
  unplaced: undefined,
  confirmedSource: undefined,
} as const;

export function onNode(
  node: SemanticsNode,
  size: Size,
  source: 'TAP_SELECT' | 'SCOPE_CHIP',
  tap?: Point,
): Placement {
  const bounds = fitInside(node.boundsInWindow, size);
  return {
    targetType: 'node',
    nodeUid: node.uid,
    bounds,
    label: plainTitle(node, size),
    tap: tap && contains(bounds, tap) ? tap : centreOf(bounds),
    source,
    unplaced: undefined,
    confirmedSource: undefined,
  };
}

export function onArea(box: Rect, size: Size): Placement {
  const bounds = fitInside(box, size);
  return { ...noNode, bounds, label: 'Area', tap: centreOf(bounds), source: 'AREA_SELECT' };
}

/** The element under a click, or else the bare point, kept as a small area. */
export function onTap(tap: Point, tree: ElementTree): Placement {
  const element = elementAt(tree, tap);
  if (element) {
    const placement = onNode(element.node, tree.size, 'TAP_SELECT', tap);
    const clicked = clickedLabel(tree.roots, element.node, tap);
    return clicked ? { ...placement, label: `“${clicked}” in ${placement.label}` } : placement;
  }
  const radius = Math.max(2, Math.min(tree.size.width, tree.size.height) / 45);
  const bounds = fitInside(grow(spanning(tap, tap), radius), tree.size);
  return { ...noNode, bounds, label: 'Point', tap, source: 'FALLBACK' };
}

export function newPin(draftItemId: string, placement: Placement): DraftItem {
  return { draftItemId, ...placement, severity: 'med', status: 'open', comment: '' };
}
