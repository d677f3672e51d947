import { minBy } from '../lists';
import type { Point, Rect } from '../schema/node';
import { clamp, distance, grow, overlapArea, point, spanning, type Size } from './geometry';

/** How many badges further along an edge, or away from it, a place is looked for. */
const REACH = 4;

/** Places around a box, nearest to its top left corner first. */
function placesAround({ left, top, right, bottom }: Rect, radius: number): Point[] {
  const places: Point[] = [];
  for (let away = 1; away < 2 * REACH; away += 2) {
    const out = away * radius;
    for (let along = 1; along < 2 * REACH; along += 2) {
      const on = along * radius;
      // On the right it would seem to belong to the next element of a row.
      places.push(point(left - out, top + on), point(left + on, top - out));
      places.push(point(right + out, top + on), point(left + on, bottom + out));
    }
  }
  return places;
}

/**
 * The centre of each box's number. It lies on the picture, outside its box and off the other
 * numbers, and hides as little of the other boxes as it can. Only a box that fills the picture
 * has its number inside.
 * @param marks what is drawn besides the boxes, such as arrowheads
 */
export function placeBadges(
  boxes: Rect[],
  size: Size,
  radius: number,
  marks: Rect[] = [],
): Point[] {
  const taken: Point[] = [];
  const squareAt = (centre: Point): Rect => grow(spanning(centre, centre), radius);
  const onPicture = ({ xInWindow: x, yInWindow: y }: Point): Point =>
    point(clamp(x, radius, size.width - radius), clamp(y, radius, size.height - radius));
  const shareOf = (centre: Point, box: Rect): number =>
    overlapArea(squareAt(centre), box) / (4 * radius * radius);

  for (const box of boxes) {
    const corner = point(box.left, box.top);
    const reach = grow(box, 2 * REACH * radius);
    const near = boxes.filter((other) => other !== box && overlapArea(other, reach) > 0);
    const places = placesAround(box, radius).map(onPicture);
    const best = minBy(places.entries(), ([rank, centre]) => {
      const crowded = taken.some((other) => distance(other, centre) < 2 * radius - 0.01);
      const hidden = Math.max(0, ...near.map((other) => shareOf(centre, other)));
      const onMark = marks.some((mark) => shareOf(centre, mark) > 0);
      const cost = (crowded ? 10_000 : 0) + (onMark ? 20 : 0) + rank;
      return cost + 1000 * shareOf(centre, box) + 15 * hidden;
    });
    taken.push(best?.[1] ?? corner);
  }
  return taken;
}
