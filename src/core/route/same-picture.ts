import type { Grey } from '../picture/grey';
import { clamp, rect } from '../screen/geometry';
import { looksAlike } from './grey';

/** The clock and the status icons change on their own. */
export const STATUS_BAR_SHARE = 0.05;
/** A blinking cursor changes about this many pixels. */
const CURSOR_PIXELS = 60;
const BAND = 24;

/**
 * Whether two pictures show the same, so that one's tree describes the other.
 * @param height a share of the picture's height. Only the rows around it count
 */
export function samePicture(a: Grey, b: Grey, height?: number): boolean {
  if (a.height !== b.height) return false;
  const row = (y: number): number => clamp(Math.round(y), 0, a.height);
  const [top, bottom] =
    height === undefined
      ? [a.height * STATUS_BAR_SHARE, a.height]
      : [a.height * height - BAND, a.height * height + BAND];
  return looksAlike(a, b, 0, rect(0, row(top), a.width, row(bottom)), CURSOR_PIXELS);
}
