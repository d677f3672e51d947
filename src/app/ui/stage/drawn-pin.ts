import type { MarkShape } from '../../../core/marks/shapes';
import type { Rect } from '../../../core/schema/node';

/** In CSS pixels. */
export const BADGE_RADIUS = 11;

/** The room at each side of the stage's picture, where a number can stand. */
export const SIDE_ROOM = 26;

/** A request as it is drawn on a picture. */
export interface DrawnPin {
  box: Rect;
  kind: 'pin' | 'selected' | 'earlier';
  dashed?: boolean;
  number?: number;
  shapes?: MarkShape[];
  /** Whether its marks show their letters and measurements. */
  labelled?: boolean;
}
