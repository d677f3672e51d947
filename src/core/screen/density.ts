import { minBy } from '../lists';
import type { Screen } from '../schema/screen';
import { sizeOf } from './geometry';
import { isControl } from './node';
import { canvasSize, mergedNodes } from './screen';

/** In dots per inch, the commonest first. */
export const USUAL_DENSITIES = [
  420, 560, 320, 480, 440, 450, 400, 360, 280, 240, 640, 213, 160, 120,
];
/** In dp: phones, small phones and tablets. */
const USUAL_WIDTHS = { phone: [411, 360, 393, 384], squat: [320, 600, 800] };
const TOUCH_TARGET_DP = 48;

/** The shorter side of the picture at this density. */
export function widthInDp(screen: Screen, densityDpi: number): number {
  const { width, height } = canvasSize(screen);
  return Math.round((Math.min(width, height) * 160) / densityDpi);
}

/** A guess: the density at which most controls are 48 dp, or else the screen has a usual width. */
export function likelyDensity(screen: Screen): number {
  const { width, height } = canvasSize(screen);
  const squat = Math.max(width, height) < 1.7 * Math.min(width, height);
  const widths = USUAL_WIDTHS[squat ? 'squat' : 'phone'];
  const sides = mergedNodes(screen)
    .filter(isControl)
    .map(({ boundsInWindow }) => Math.min(...Object.values(sizeOf(boundsInWindow))));
  const cost = (densityDpi: number): number => {
    const dp = widthInDp(screen, densityDpi);
    const off = Math.min(...widths.map((usual) => Math.abs(dp - usual) / usual));
    const target = Math.round((TOUCH_TARGET_DP * densityDpi) / 160);
    return off - (off < 0.1 ? sides.filter((side) => side === target).length : 0);
  };
  return minBy(USUAL_DENSITIES, cost) ?? 160;
}
