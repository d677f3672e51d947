import { pinKind } from '../../../../core/schema/pin-kind';
import { stepFrom, type Step } from '../../../../core/screen/elements';
import type { Size } from '../../../../core/screen/geometry';
import { onArea } from '../../../../core/target/placement';
import type { Pins } from '../../../state/pins.svelte';
import { BOTTOM_RIGHT, shifted } from './handles';

export const ARROWS: Partial<Record<string, { step: Step; x: number; y: number }>> = {
  ArrowUp: { step: 'parent', x: 0, y: -1 },
  ArrowDown: { step: 'child', x: 0, y: 1 },
  ArrowLeft: { step: 'previous', x: -1, y: 0 },
  ArrowRight: { step: 'next', x: 1, y: 0 },
};

/** How many pixels an arrow key moves an area or the crosshair. */
export function strideOf({ width, height }: Size, fine: boolean): number {
  return fine ? 1 : Math.ceil(Math.min(width, height) / 45);
}

/** Moves the keyboard's cursor through the elements. It starts on the selected one. */
export function moveCursor(pins: Pins, { key }: KeyboardEvent): boolean {
  const arrow = ARROWS[key];
  if (!arrow) return false;
  const from = pins.hovered ?? pins.selectedElement;
  pins.hover(from ? (stepFrom(pins.tree, from, arrow.step) ?? from) : pins.tree.tops[0], true);
  return true;
}

/** An arrow moves the selected pin if there is one, and the cursor if there is none. */
export function onArrow(pins: Pins, event: KeyboardEvent): boolean {
  const { selected, tree } = pins;
  const arrow = ARROWS[event.key];
  if (!arrow || !selected) return moveCursor(pins, event);
  if (pinKind(selected) === 'element') pins.rescope(pins.neighbour(arrow.step));
  else if (!selected.wholeScreen) {
    const stride = strideOf(tree.size, event.altKey);
    const handle = event.shiftKey ? BOTTOM_RIGHT : undefined;
    const box = shifted(selected.bounds, arrow.x * stride, arrow.y * stride, tree.size, handle);
    pins.change(onArea(box, tree.size), 'nudge');
  }
  return true;
}
