import { minBy } from '../lists';
import type { Rect } from '../schema/node';
import {
  areaOf,
  encloses,
  frameOf,
  intersection,
  overlapArea,
  rect,
  scaleRect,
  sizeOf,
  union,
} from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { counted } from '../text';
import { notFound, type Refound } from './answer';
import { scoreOf } from './evidence';
import type { Match, Matching } from './matching';
import { holds, type LayoutElement } from './layout-elements';

/** A drag is not exact. */
const COVERED = 0.6;
/** An area that grew more than this holds elements that went separate ways. */
const MAX_SPREAD = 6;

/** Keeps the margins between the area and a box, as that box moves and grows. */
function around(area: Rect, from: Rect, to: Rect, scale: number): Rect {
  const edge = (side: keyof Rect): number => to[side] + (area[side] - from[side]) * scale;
  return rect(edge('left'), edge('top'), edge('right'), edge('bottom'));
}

/** Keeps the area over the same share of a picture, a map or a text. */
function within(area: Rect, from: Rect, to: Rect): Rect {
  const [was, now] = [sizeOf(from), sizeOf(to)];
  const x = (value: number): number => to.left + ((value - from.left) * now.width) / was.width;
  const y = (value: number): number => to.top + ((value - from.top) * now.height) / was.height;
  return rect(x(area.left), y(area.top), x(area.right), y(area.bottom));
}

/** Keeps the area's size, and its distance from the edges of a box that face it. */
export function beside(area: Rect, from: Rect, to: Rect, scale: number): Rect {
  const x = area.left >= from.right ? 'right' : 'left';
  const y = area.top >= from.bottom ? 'bottom' : 'top';
  const corner = (box: Rect): Rect => rect(box[x], box[y], box[x], box[y]);
  return around(area, corner(from), corner(to), scale);
}

function gapBetween(a: Rect, b: Rect): number {
  const { left, top, right, bottom } = intersection(a, b);
  return Math.hypot(Math.max(0, left - right), Math.max(0, top - bottom));
}

/** An area goes with the elements in it, else with the one under it, else with the nearest. */
export function followArea({ matches, state }: Matching, area: Rect): Refound {
  const { before, after, scale } = state.screens;
  const frame = frameOf(canvasSize(after.screen));
  const matchesOf = (elements: LayoutElement[]): Match[] =>
    elements.flatMap((element) => matches.get(element) ?? []);

  function placed(box: Rect, guides: Match[], reason: string): Refound {
    const bounds = scaleRect(intersection(box, frame), 1);
    const view = guides[0]?.after.scroller;
    const scrolled =
      view && guides[0]?.before.scroller && encloses(guides[0].before.scroller.box, area);
    if (
      areaOf(bounds) === 0 ||
      overlapArea(bounds, scrolled ? view.box : frame) < areaOf(box) / 3
    ) {
      return notFound('gone', 'it has moved out of view');
    }
    const score = scoreOf(guides.reduce((sum, { points }) => sum + points, 0) / guides.length);
    return { verdict: 'found', bounds, score, reasons: [reason] };
  }

  const elements = before.elements.slice(1);
  const inside = elements.filter(({ box }) => overlapArea(box, area) >= COVERED * areaOf(box));
  const leaves = inside.filter((element) => element.children.length === 0);
  if (leaves.length > 0) {
    const kept = matchesOf(leaves);
    if (kept.length === 0) return notFound('gone', 'the elements in it are gone');
    if (2 * kept.length < leaves.length) return notFound('unsure', 'most elements in it are gone');
    const guides = matchesOf(inside);
    const from = guides.map((match) => match.before.box).reduce(union);
    const box = around(area, from, guides.map((match) => match.after.box).reduce(union), scale);
    if (areaOf(box) === 0 || areaOf(box) > MAX_SPREAD * areaOf(area) * scale ** 2) {
      return notFound('unsure', 'the elements in it moved apart');
    }
    return placed(box, guides, `follows the ${counted(kept.length, 'element')} in it`);
  }

  const under = minBy(
    elements.filter(({ box }) => overlapArea(box, area) >= COVERED * areaOf(area)).reverse(),
    ({ box }) => areaOf(box),
  );
  const base = under && matches.get(under);
  if (under && !base && (under.children.length === 0 || under.listed || under.row)) {
    return notFound('gone', 'the element under it is gone');
  }
  if (base?.before.children.length === 0) {
    return placed(
      within(area, base.before.box, base.after.box),
      [base],
      'follows the element under it',
    );
  }

  const neighbours = elements.filter(
    (element) =>
      (!under || holds(under, element)) && overlapArea(element.box, area) < COVERED * areaOf(area),
  );
  const nearest = minBy(neighbours, ({ box }) => gapBetween(box, area));
  // Beside a removed element is still a place. Beside one that may have scrolled away is none.
  const guide = nearest?.scroller
    ? matches.get(nearest)
    : minBy(matchesOf(neighbours), (match) => gapBetween(match.before.box, area));
  if (!guide) return notFound('unsure', 'the elements around it are gone');
  const box = beside(area, guide.before.box, guide.after.box, scale);
  return placed(box, [guide], 'follows the element beside it');
}
