import type { Point } from '../../../core/schema/node';
import { clamp, point, type Size } from '../../../core/screen/geometry';
import { press, scroll, type Gesture } from '../../../core/screen/gesture';

const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Of the screen's shorter side: about 20 dp, so that no touch target is stepped over. */
const STEP = 0.05;
const LONG_STEPS = 4;
const LONG_PRESS_MS = 800;

/** A finger on the live preview, worked by keys. While it is hidden, those keys are the phone's. */
export class KeyCursor {
  shown = $state(false);
  /** In fractions of the picture, so that it stays on it when the phone turns. */
  place = $state.raw({ x: 0.5, y: 0.5 });

  constructor(private readonly perform: (gesture: Gesture) => void) {}

  /** Returns whether it used the key. */
  key(event: KeyboardEvent, size: Size): boolean {
    const { key, shiftKey, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const arrow = ARROWS[key];
    if (!this.shown) return (this.shown = arrow !== undefined && shiftKey);
    if (arrow) this.#move(arrow, shiftKey ? LONG_STEPS : 1, size);
    else if (key === 'Escape') this.shown = false;
    else if (key !== 'Enter' && key !== 'PageDown' && key !== 'PageUp') return false;
    else if (!repeat) this.perform(this.#gesture(event, size));
    return true;
  }

  #gesture({ key, shiftKey }: KeyboardEvent, size: Size): Gesture {
    const { width, height } = size;
    const at: Point = point(Math.round(this.place.x * width), Math.round(this.place.y * height));
    if (key === 'Enter') return press(at, shiftKey ? LONG_PRESS_MS : 0);
    const share = key === 'PageDown' ? 0.4 : -0.4;
    return shiftKey ? scroll(at, share * width, 0, size) : scroll(at, 0, share * height, size);
  }

  #move([across, down]: [number, number], steps: number, { width, height }: Size): void {
    const length = steps * STEP * Math.min(width, height);
    this.place = {
      x: clamp(this.place.x + (across * length) / width, 0.01, 0.99),
      y: clamp(this.place.y + (down * length) / height, 0.01, 0.99),
    };
  }
}
