import type { DraftItem, DraftWorkspace } from '../schema/draft';
import type { SemanticsNode } from '../schema/node';
import { elementTree } from '../screen/elements';
import { sameRect } from '../screen/geometry';
import { canvasSize, findError, findNode, isNamed } from '../screen/screen';
import { onArea, onNode, onTap } from './placement';
import { revise } from './workspace';

function identityOf(node: SemanticsNode): string {
  const { treeKind, role, testTag, text, contentDescription } = node;
  return JSON.stringify([treeKind, role, testTag, text, contentDescription]);
}

/**
 * Puts the pins of an earlier capture on a new one. A pin follows its element where that is
 * beyond doubt. Any other keeps its comment and its place, and is marked for the reviewer.
 */
export function carryPins(
  { items: pins, screen: from }: DraftWorkspace,
  to: DraftWorkspace,
): DraftWorkspace {
  const tree = elementTree(to.screen.roots, canvasSize(to.screen));
  const sameContent =
    from.contentSignature !== undefined && from.contentSignature === to.screen.contentSignature;
  const before = elementTree(from.roots, canvasSize(from));

  function findAgain(node: SemanticsNode): SemanticsNode | undefined {
    const identity = identityOf(node);
    const [was = [], now = []] = [before, tree].map(({ all }) =>
      all.map((element) => element.node).filter((other) => identityOf(other) === identity),
    );
    if (was.length === 1 && now.length === 1) return now[0];
    return now.find((other) => sameContent && sameRect(other.boundsInWindow, node.boundsInWindow));
  }

  // Such a pin snapped to a tree that did not belong to the picture under it.
  const misled = findError(from, 'SCREEN_CHANGED_DURING_CAPTURE') !== undefined;
  const items = pins.map((pin): DraftItem => {
    const node = misled ? undefined : findNode(from, pin.nodeUid);
    const found = node && findAgain(node);
    const { source, tap, confirmedSource } = pin;
    const how = source === 'SCOPE_CHIP' ? source : 'TAP_SELECT';
    if (found) return { ...pin, ...onNode(found, tree.size, how, tap), confirmedSource };
    const byTap = pin.source === 'FALLBACK' || (misled && pin.targetType === 'node');
    const place = byTap ? onTap(pin.tap, tree) : onArea(pin.bounds, tree.size);
    return { ...pin, ...place, unplaced: misled || !sameContent || undefined };
  });
  const { displayName } = isNamed(from) ? from : to.screen;
  return revise(to, { items, screen: { ...to.screen, displayName } });
}
