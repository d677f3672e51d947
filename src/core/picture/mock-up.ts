import type { Rect } from '../schema/node';
import { frameOf, rect, sizeOf, type Size } from '../screen/geometry';

export type MockUpFit = 'screen' | 'target';

/** A mock-up is of the target if its shape is nearer to the target's than to the screen's. */
export function likelyFit(mockUp: Size, screen: Size, target?: Rect): MockUpFit {
  const slope = ({ width, height }: Size): number => Math.log(height / width);
  // A design of a screen that scrolls is longer than the screen.
  const fromScreen = Math.max(0, slope(screen) - slope(mockUp));
  return target && Math.abs(slope(sizeOf(target)) - slope(mockUp)) < fromScreen
    ? 'target'
    : 'screen';
}

/** Where a mock-up lies: as wide as what it is fitted to, from its top, and never stretched. */
export function mockUpBounds(mockUp: Size, screen: Size, fit: MockUpFit, target?: Rect): Rect {
  const { left, top, right } = (fit === 'target' && target) || frameOf(screen);
  return rect(left, top, right, top + ((right - left) * mockUp.height) / mockUp.width);
}
