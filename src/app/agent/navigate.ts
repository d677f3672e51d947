import { InputError } from '../../core/errors';
import type { Navigation } from '../../core/schema/request';
import { centreOf, clamp, contains, frameOf, point, type Size } from '../../core/screen/geometry';
import type { Gesture } from '../../workers/device';

const SWIPE_MS = 350;
const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** An agent's action on a picture of this size. */
export function gestureOf(
  { action, x = 0, y = 0, direction = 'up', distance }: Navigation,
  size: Size,
): Gesture {
  const { width, height } = size;
  if (action === 'back') return { action };
  if (action === 'tap') {
    if (contains(frameOf(size), point(x, y))) return { action, at: point(x, y) };
    throw new InputError(`${x},${y} is outside the screen of ${width}×${height} pixels.`);
  }
  const from = centreOf(frameOf(size));
  const [across, down] = DIRECTIONS[direction];
  const length = distance ?? 0.6 * Math.min(width, height);
  const to = point(
    clamp(from.xInWindow + across * length, 0, width - 1),
    clamp(from.yInWindow + down * length, 0, height - 1),
  );
  return { action, from, to, ms: SWIPE_MS };
}
