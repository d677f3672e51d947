import { InputError } from '../errors';
import type { Point } from '../schema/node';
import type { Navigation } from '../schema/request';
import { centreOf, clamp, contains, frameOf, point, type Size } from './geometry';

export type Key = 'Tab' | 'Enter' | 'Backspace' | 'Delete' | 'ArrowLeft' | 'ArrowRight';

/** What the reviewer or an agent does to the phone. Points are in the pixels of its picture. */
export type Gesture =
  | { action: 'back' }
  | { action: 'tap'; at: Point }
  | { action: 'swipe'; from: Point; to: Point; ms: number }
  | { action: 'keys'; keys: Key[] }
  | { action: 'text'; text: string };

/** Slow enough not to fling a list onwards. */
const SCROLL_MS = 350;
const LONG_PRESS_MS = 500;
const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** A tap or a long press. `input` has no long press, but a swipe that stays in place is one. */
export function press(at: Point, heldMs: number): Gesture {
  if (heldMs < LONG_PRESS_MS) return { action: 'tap', at };
  return { action: 'swipe', from: at, to: at, ms: Math.min(heldMs, 2000) };
}

export function drag(from: Point, to: Point, heldMs = SCROLL_MS): Gesture {
  return { action: 'swipe', from, to, ms: clamp(heldMs, 80, 1500) };
}

/** Scrolls as a wheel would. The swipe keeps off the screen's edges, where system gestures start. */
export function scroll(at: Point, x: number, y: number, { width, height }: Size): Gesture {
  const sideways = Math.abs(x) > Math.abs(y);
  const delta = sideways ? x : y;
  const length = sideways ? width : height;
  // Less than the touch slop would be a tap.
  const travel = Math.sign(delta) * clamp(Math.abs(delta), length * 0.05, length * 0.5);
  const from = clamp(
    sideways ? at.xInWindow : at.yInWindow,
    length * 0.15 + Math.max(travel, 0),
    length * 0.85 + Math.min(travel, 0),
  );
  const along = (value: number): Point =>
    sideways ? point(value, at.yInWindow) : point(at.xInWindow, value);
  return drag(along(from), along(from - travel));
}

/** The first character that `input text` cannot send: the phone's virtual keyboard has no key for it. */
export function untypable(text: string): string | undefined {
  return /[^\x20-\x7e\n\t]/u.exec(text)?.[0];
}

/** A point that an agent names. Throws if it is not on the screen. */
export function pointOn(size: Size, x: number, y: number): Point {
  if (contains(frameOf(size), point(x, y))) return point(x, y);
  throw new InputError(`${x},${y} is outside the screen of ${size.width}×${size.height} pixels.`);
}

/** The gesture that the arguments of `fixthis_navigate_app` ask for, on a picture of this size. */
export function gestureOf(
  { action, x = 0, y = 0, direction = 'up', distance }: Navigation,
  size: Size,
): Gesture {
  const { width, height } = size;
  if (action === 'back') return { action };
  if (action === 'tap') return { action, at: pointOn(size, x, y) };
  const from = centreOf(frameOf(size));
  const [across, down] = DIRECTIONS[direction];
  const length = distance ?? 0.6 * Math.min(width, height);
  const to = point(
    clamp(from.xInWindow + across * length, 0, width - 1),
    clamp(from.yInWindow + down * length, 0, height - 1),
  );
  return drag(from, to);
}
