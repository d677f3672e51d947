import type { Rect } from '../../../../core/schema/node';
import { spanning } from '../../../../core/screen/geometry';
import type { Pins } from '../../../state/pins.svelte';
import { moveCursor } from './arrow-keys';
import { elementUnder, placementAt } from './pointed-at';
import type { PinTool } from './tool';

/** What the keyboard's cursor is on. */
export function boxAtCursor({ underCursor, hovered, hoveredByKey }: Pins): Rect | undefined {
  if (underCursor && !underCursor.wholeScreen) return underCursor.bounds;
  return hoveredByKey ? hovered?.node.boundsInWindow : undefined;
}

/** Paints out one element or region. */
export function coverTool(pins: Pins, cover: (box: Rect) => void): PinTool {
  function finish(box: Rect): void {
    pins.sketch.use('select');
    cover(box);
  }

  return {
    hover: (at, held) => pins.hover(at && elementUnder(pins, at, held)),
    click: (at, held) => finish(placementAt(pins, at, held).bounds),
    drag: (from, to) => void (pins.sketch.preview = { kind: 'area', box: spanning(from, to) }),
    drop: (from, to) => finish(spanning(from, to)),
    key(event) {
      if (event.key !== 'Enter' && event.key !== ' ') return moveCursor(pins, event);
      const box = boxAtCursor(pins) ?? pins.selected?.bounds;
      if (box) finish(box);
      return true;
    },
  };
}
