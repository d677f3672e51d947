import type { Point } from '../../../../core/schema/node';
import { deepestAt, elementAt, type ScreenElement } from '../../../../core/screen/elements';
import { onNode, onTap, type Placement } from '../../../../core/target/placement';
import type { Pins } from '../../../state/pins.svelte';
import type { Modifiers } from '../../../ui/stage/tool';

/** The element that a click means, or with the command key the deepest one. */
export function elementUnder(
  { tree }: Pins,
  at: Point,
  held: Modifiers,
): ScreenElement | undefined {
  return held.command ? deepestAt(tree, at) : elementAt(tree, at);
}

export function placementAt({ tree }: Pins, at: Point, held: Modifiers): Placement {
  const deepest = held.command && deepestAt(tree, at);
  return deepest ? onNode(deepest.node, tree.size, 'TAP_SELECT', at) : onTap(at, tree);
}
