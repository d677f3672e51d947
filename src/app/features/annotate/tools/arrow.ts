import type { Point } from '../../../../core/schema/node';
import { distance, point } from '../../../../core/screen/geometry';
import type { Pins } from '../../../state/pins.svelte';
import type { Modifiers } from '../../../ui/stage/tool';
import { placementAt } from './pointed-at';
import type { PinTool } from './tool';

/** In CSS pixels. A shorter arrow is a slip of the hand. */
const SHORTEST = 5;

/** Shift keeps an arrow level or upright. */
function endOf(from: Point, to: Point, { shift }: Modifiers): Point {
  if (!shift) return to;
  const level = Math.abs(to.xInWindow - from.xInWindow) > Math.abs(to.yInWindow - from.yInWindow);
  return level ? point(to.xInWindow, from.yInWindow) : point(from.xInWindow, to.yInWindow);
}

/**
 * Draws an arrow with a drag, or with a click on each end. With no pin selected, it starts a
 * request on what lies under its tail.
 */
export function arrowTool(pins: Pins): PinTool {
  const { sketch } = pins;
  /** Set between the first click and the second. */
  const tail = (): Point | undefined =>
    sketch.preview?.kind === 'arrow' ? sketch.preview.from : undefined;

  function drag(from: Point, to: Point, held: Modifiers): void {
    sketch.preview = { kind: 'arrow', from, to: endOf(from, to, held) };
  }

  function drop(from: Point, to: Point, held: Modifiers): void {
    if (distance(from, to) * sketch.drawn.scale < SHORTEST) return drag(from, to, held);
    pins.addMark({ kind: 'arrow', from, to: endOf(from, to, held) }, placementAt(pins, from, held));
  }

  return {
    keyboard: 'crosshair',
    hover(at, held) {
      const from = tail();
      if (from && at) drag(from, at, held);
    },
    click: (at, held) => drop(tail() ?? at, at, held),
    drag,
    drop,
  };
}
