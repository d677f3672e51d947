import { minBy } from '../lists';
import type { Likeness } from './destination';
import type { Sight } from './sight';

/** What the screen on show is to each step of a route, and to its end. */
export interface Bearings {
  sights: (Sight | undefined)[];
  end?: Likeness;
}

/**
 * The index of the step that the phone is at, or the number of steps if it is at the end. Where
 * one screen lies on a route twice, the state that differs least counts, and then the earlier.
 * @param from earlier steps are done
 * @param expected a step that the phone should be at, for which a likeness is enough
 */
export function placeOn(
  { sights, end }: Bearings,
  from: number,
  expected?: number,
): number | undefined {
  const fitting = sights.flatMap((sight, index) =>
    sight && index >= from && (sight.certain || index === expected) ? { ...sight, index } : [],
  );
  const best = minBy(fitting, ({ distance }) => distance);
  const ends = end && !end.otherFilter && (end.complete || expected === sights.length);
  return ends && end.distance <= (best?.distance ?? Infinity) ? sights.length : best?.index;
}
