import { fitOf } from '../element/best-fit';
import { alignScreens, refind } from '../element/refind';
import type { DraftItem, DraftWorkspace } from '../schema/draft';
import type { Point, Rect } from '../schema/node';
import { pinKind, targetOf } from '../schema/pin-kind';
import { elementTree } from '../screen/elements';
import { frameOf, overlapArea, point, sizeOf } from '../screen/geometry';
import { canvasSize, findError, isNamed } from '../screen/screen';
import { onArea, onNode, onTap } from '../target/placement';
import { revise } from './workspace';

/** A pin's tap point, at the same relative position in its new bounds. */
function tapIn(to: Rect, { tap, bounds: from }: DraftItem): Point {
  const was = sizeOf(from);
  const now = sizeOf(to);
  return point(
    to.left + ((tap.xInWindow - from.left) * now.width) / (was.width || 1),
    to.top + ((tap.yInWindow - from.top) * now.height) / (was.height || 1),
  );
}

/**
 * Puts the pins of an earlier capture on a new one. A pin follows its element, and an area the
 * elements around it. Any other keeps its comment and its place, and is marked for the reviewer.
 */
export function carryPins(
  { items: pins, screen: from }: DraftWorkspace,
  to: DraftWorkspace,
): DraftWorkspace {
  const tree = elementTree(to.screen.roots, canvasSize(to.screen));
  const sameContent =
    from.contentSignature !== undefined && from.contentSignature === to.screen.contentSignature;
  // The pins then snapped to a tree that did not belong to the picture under it.
  const wrongTree = findError(from, 'SCREEN_CHANGED_DURING_CAPTURE') !== undefined;
  const alignment = alignScreens(from, to.screen);
  const otherRecord = fitOf(alignment) === 'other_record';

  const items = pins.map((pin): DraftItem => {
    // Only the reviewer clears the mark of an earlier recapture.
    const { source, confirmedSource } = pin;
    const unplaced = otherRecord || pin.unplaced;
    const answer = wrongTree ? undefined : refind(alignment, targetOf(pin.bounds, pin.nodeUid));
    if (answer?.bounds && overlapArea(answer.bounds, frameOf(tree.size)) > 0) {
      const { node, bounds } = answer;
      const tap = tapIn(bounds, pin);
      const how = source === 'SCOPE_CHIP' ? source : 'TAP_SELECT';
      if (node) return { ...pin, ...onNode(node, tree.size, how, tap), confirmedSource, unplaced };
      const place = pinKind(pin) === 'point' ? onTap(tap, tree) : onArea(bounds, tree.size);
      return { ...pin, ...place, unplaced };
    }
    const byTap = pinKind(pin) === 'point' || (wrongTree && pinKind(pin) === 'element');
    const place = byTap ? onTap(pin.tap, tree) : onArea(pin.bounds, tree.size);
    return { ...pin, ...place, unplaced: wrongTree || !sameContent || unplaced };
  });
  const { displayName } = isNamed(from) ? from : to.screen;
  return revise(to, { items, screen: { ...to.screen, displayName } });
}

/**
 * Takes back a recapture. Each pin returns to its earlier place with its present comment and pictures.
 * @param to the present pins, carried to the earlier screen
 */
export function restorePins(earlier: DraftWorkspace, to: DraftWorkspace): DraftWorkspace {
  const places = new Map(earlier.items.map((pin) => [pin.draftItemId, pin]));
  const items = to.items.map((carried): DraftItem => {
    const { comment, severity, sequenceNumber, pictures } = carried;
    const place = places.get(carried.draftItemId);
    return place ? { ...place, comment, severity, sequenceNumber, pictures } : carried;
  });
  return revise(to, { items });
}
