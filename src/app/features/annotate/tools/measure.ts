import type { Rect } from '../../../../core/schema/node';
import { distancesBetween, type Ruler } from '../../../../core/screen/distances';
import { ancestorsOf } from '../../../../core/screen/elements';
import { fitInside, frameOf, sameRect } from '../../../../core/screen/geometry';
import type { Pins } from '../../../state/pins.svelte';

/** From the selected pin to the element pointed at. With only one of them, to what holds it. */
export function measurementOf(pins: Pins): { rulers: Ruler[]; parent?: Rect } | undefined {
  const { selected, selectedElement, hovered, tree } = pins;
  const own = selected && !selected.wholeScreen ? selected.bounds : undefined;
  const pointed = hovered && fitInside(hovered.node.boundsInWindow, tree.size);
  if (own && pointed && !sameRect(own, pointed)) return { rulers: distancesBetween(own, pointed) };

  const box = pointed ?? own;
  const element = hovered ?? selectedElement;
  if (!box) return undefined;
  const parent =
    (element ? ancestorsOf(element) : [])
      .map(({ node }) => fitInside(node.boundsInWindow, tree.size))
      .find((above) => !sameRect(above, box)) ?? frameOf(tree.size);
  return { rulers: distancesBetween(box, parent), parent };
}
