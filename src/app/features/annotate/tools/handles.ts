import type { Point, Rect } from '../../../../core/schema/node';
import { clamp, point, rect, sizeOf, type Size } from '../../../../core/screen/geometry';

/** The sides that a handle moves: -1 is the left or the top, and 1 the right or the bottom. */
export interface Handle {
  x: number;
  y: number;
}

/** In CSS pixels. */
const REACH = 6;
/** A shorter side has no handle in its middle, so that the box can still be grabbed. */
const LONG_SIDE = 32;

export function handlesOf(box: Rect, scale: number): (Handle & { at: Point })[] {
  const { width, height } = sizeOf(box);
  const along = (length: number): number[] => (length * scale < LONG_SIDE ? [-1, 1] : [-1, 1, 0]);
  return along(width)
    .flatMap((x) => along(height).map((y) => ({ x, y })))
    .filter(({ x, y }) => x !== 0 || y !== 0)
    .map(({ x, y }) => {
      const at = point(box.left + (width * (x + 1)) / 2, box.top + (height * (y + 1)) / 2);
      return { x, y, at };
    });
}

export function handleAt(
  box: Rect,
  { xInWindow, yInWindow }: Point,
  scale: number,
): Handle | undefined {
  const near = (a: number, b: number): boolean => Math.abs(a - b) * scale <= REACH;
  return handlesOf(box, scale).find(
    ({ at }) => near(at.xInWindow, xInWindow) && near(at.yInWindow, yInWindow),
  );
}

export function cursorOf(handle: Handle | undefined): string {
  if (!handle) return 'move';
  if (handle.x === 0) return 'ns-resize';
  if (handle.y === 0) return 'ew-resize';
  return handle.x === handle.y ? 'nwse-resize' : 'nesw-resize';
}

/** Moves a box, or with a handle some of its sides. It stays on the picture, and is never empty. */
export function shifted(box: Rect, x: number, y: number, size: Size, handle?: Handle): Rect {
  const { left, top, right, bottom } = box;
  if (!handle) {
    const across = clamp(x, -left, size.width - right);
    const down = clamp(y, -top, size.height - bottom);
    return rect(left + across, top + down, right + across, bottom + down);
  }
  return rect(
    handle.x < 0 ? clamp(left + x, 0, right - 1) : left,
    handle.y < 0 ? clamp(top + y, 0, bottom - 1) : top,
    handle.x > 0 ? clamp(right + x, left + 1, size.width) : right,
    handle.y > 0 ? clamp(bottom + y, top + 1, size.height) : bottom,
  );
}

/** The handle that Shift and the arrow keys move. */
export const BOTTOM_RIGHT: Handle = { x: 1, y: 1 };
