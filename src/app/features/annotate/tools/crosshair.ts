import type { Point } from '../../../../core/schema/node';
import { centreOf, clamp, frameOf, point } from '../../../../core/screen/geometry';
import type { Pins } from '../../../state/pins.svelte';
import { ARROWS, strideOf } from './arrow-keys';
import type { PinTool } from './tool';

/** Where the crosshair is. It starts in the middle of what is selected or pointed at. */
export function crosshairOf({ sketch, selected, hovered, tree }: Pins): Point {
  if (sketch.crosshair) return sketch.crosshair.at;
  const centre = centreOf(selected?.bounds ?? hovered?.node.boundsInWindow ?? frameOf(tree.size));
  return point(Math.floor(centre.xInWindow), Math.floor(centre.yInWindow));
}

/** The keyboard as a pointer: the arrow keys move it, and Enter clicks. */
export function steerCrosshair(pins: Pins, tool: PinTool, event: KeyboardEvent): boolean {
  const from = crosshairOf(pins);
  const arrow = ARROWS[event.key];
  if (event.key === 'Enter' || event.key === ' ') tool.click(from, {});
  else if (arrow) {
    const { size } = pins.tree;
    const stride = strideOf(size, event.altKey) * (event.shiftKey ? 5 : 1);
    const at = point(
      clamp(from.xInWindow + arrow.x * stride, 0, size.width - 1),
      clamp(from.yInWindow + arrow.y * stride, 0, size.height - 1),
    );
    pins.sketch.crosshair = { at, byKey: true };
    tool.hover?.(at, {});
  } else return false;
  return true;
}
