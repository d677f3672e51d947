import { fitOf } from '../element/best-fit';
import { alignScreens, refind } from '../element/refind';
import { carryMarks, restoreMarks } from '../marks/follow';
import type { DraftItem, DraftWorkspace } from '../schema/draft';
import { pinKind, targetOf } from '../schema/pin-kind';
import { elementTree } from '../screen/elements';
import { frameOf, overlapArea, samePointIn } from '../screen/geometry';
import { canvasSize, findError, isNamed } from '../screen/screen';
import { onArea, onNode, onTap } from '../target/placement';
import { coverPin, revise } from './workspace';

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

  const carry = (pin: DraftItem): DraftItem => {
    // Only the reviewer clears the mark of an earlier recapture.
    const { source, confirmedSource } = pin;
    const unplaced = otherRecord || pin.unplaced;
    if (pin.wholeScreen) {
      const { bounds, tap } = onArea(frameOf(tree.size), tree.size);
      const elsewhere = alignment.comparable && alignment.screenMatch.verdict !== 'same';
      return { ...pin, bounds, tap, unplaced: elsewhere || pin.unplaced };
    }
    const answer = wrongTree ? undefined : refind(alignment, targetOf(pin.bounds, pin.nodeUid));
    if (answer?.bounds && overlapArea(answer.bounds, frameOf(tree.size)) > 0) {
      const { node, bounds } = answer;
      const tap = samePointIn(bounds, pin.bounds, pin.tap);
      const how = source === 'SCOPE_CHIP' ? source : 'TAP_SELECT';
      if (node) return { ...pin, ...onNode(node, tree.size, how, tap), confirmedSource, unplaced };
      const place = pinKind(pin) === 'point' ? onTap(tap, tree) : onArea(bounds, tree.size);
      return { ...pin, ...place, unplaced };
    }
    const byTap = pinKind(pin) === 'point' || (wrongTree && pinKind(pin) === 'element');
    const place = byTap ? onTap(pin.tap, tree) : onArea(pin.bounds, tree.size);
    return { ...pin, ...place, unplaced: wrongTree || !sameContent || unplaced };
  };
  const recapture = {
    from,
    to: to.screen,
    alignment: wrongTree ? undefined : alignment,
    unchanged: sameContent && !wrongTree,
  };
  const items = pins.map((pin) => {
    const placed = carry(pin);
    return pin.marks ? { ...placed, marks: carryMarks(recapture, pin, placed) } : placed;
  });
  const { displayName } = isNamed(from) ? from : to.screen;
  return revise(to, { items, screen: { ...to.screen, displayName } });
}

/**
 * Takes back a recapture. Each pin returns to its earlier place, and keeps what it says now.
 * @param to the present pins, carried to the earlier screen
 */
export function restorePins(earlier: DraftWorkspace, to: DraftWorkspace): DraftWorkspace {
  const places = new Map(earlier.items.map((pin) => [pin.draftItemId, pin]));
  const items = to.items.map((carried): DraftItem => {
    const { comment, severity, sequenceNumber, pictures } = carried;
    const place = places.get(carried.draftItemId);
    if (!place) return carried;
    const marks = restoreMarks(carried, place);
    return coverPin({ ...place, comment, severity, sequenceNumber, pictures, marks }, to.screen);
  });
  return revise(to, { items });
}
