import { centreOf, frameOf, grow, spanning } from '../../../../core/screen/geometry';
import { onArea } from '../../../../core/target/placement';
import { focusPicture } from '../../../browser/focus';
import type { Pins } from '../../../state/pins.svelte';
import type { ToolName } from '../../../state/sketch.svelte';
import { crosshairOf } from './crosshair';

/** Starts an area for the arrow keys to move and resize: over the cursor, or in the middle. */
export function addArea(pins: Pins): void {
  const { size } = pins.tree;
  const centre = centreOf(frameOf(size));
  const box = pins.hovered?.node.boundsInWindow ?? grow(spanning(centre, centre), size.width / 6);
  pins.select(pins.place(onArea(box, size)));
  pins.hover(undefined);
  pins.sketch.use('select');
  focusPicture();
}

/** Takes up a tool, or puts it down again. It works on the pin under the keyboard's cursor, if none is selected. */
export function toggleTool(pins: Pins, tool: ToolName): void {
  const { sketch, hovered, hoveredByKey, underCursor } = pins;
  const again = sketch.tool === tool;
  sketch.use(again ? 'select' : tool);
  focusPicture();
  if (again || tool === 'cover') return;
  if (!pins.selected) pins.select(underCursor);
  if (tool === 'move' && !pins.selected && hoveredByKey && hovered)
    pins.select(pins.pinOf(hovered));
  if (tool === 'arrow' || tool === 'eyedropper')
    sketch.crosshair = { at: crosshairOf(pins), byKey: true };
  if (pins.selected || sketch.crosshair) pins.hover(undefined);
}
