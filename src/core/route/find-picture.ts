import type { IndexedScreen } from '../element/indexed-screen';
import type { Grey } from '../picture/grey';
import type { Point } from '../schema/node';
import type { RouteStep } from '../schema/route';
import {
  areaOf,
  contains,
  frameOf,
  intersection,
  point,
  rect,
  scaleRect,
} from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { elementUnder, entryOf, scrollerUnder, THUMBNAIL_CELL } from './describe-step';
import { hasDetail, looksAlike, shrunk, unpackGrey } from './grey';
import { STATUS_BAR_SHARE } from './same-picture';

const CELL_TOLERANCE = 20;
/** Fewer pixels than tell one digit from another. */
const STRAY_PIXELS = 3;
/** Half the side of what is compared first, to find the heights that are worth a closer look. */
const REACH = 12;

/**
 * Of the cells that show something in either thumbnail, the share that differ.
 * @param scrolled leaves out the lists, whose rows may be any
 */
export function thumbnailChange(
  step: RouteStep,
  now: IndexedScreen,
  grey: Grey,
  scrolled: boolean,
): number {
  const before = step.picture && unpackGrey(step.picture.thumbnail);
  const after = shrunk(grey, THUMBNAIL_CELL);
  if (before?.width !== after.width || before.height !== after.height) return 1;
  const cell = (THUMBNAIL_CELL * canvasSize(now.screen).width) / grey.width;
  const lists = scrolled ? now.elements.filter(({ scrolls }) => scrolls) : [];
  const differs = (a = 0, b = 0): boolean => Math.abs(a - b) > CELL_TOLERANCE;
  let shown = 0;
  let changed = 0;
  for (let y = Math.ceil(after.height * STATUS_BAR_SHARE); y < after.height; y++) {
    for (let x = 1; x < after.width; x++) {
      if (lists.some(({ box }) => contains(box, point((x + 0.5) * cell, (y + 0.5) * cell))))
        continue;
      const at = y * after.width + x;
      const change = differs(before.data[at], after.data[at]);
      const edge = [before, after].some(({ data }) => differs(data[at], data[at - 1]));
      changed += Number(change);
      shown += Number(change || edge);
    }
  }
  return changed / Math.max(1, shown);
}

/**
 * The points at which a step's picture is on show. The element there must look the same, and so
 * must its row, since a "+" looks alike in every row.
 */
export function pointsLike(
  { picture, at, size }: RouteStep,
  now: IndexedScreen,
  grey: Grey,
): Point[] {
  const strip = picture?.strip && unpackGrey(picture.strip);
  if (!strip || !at) return [];
  const scale = grey.width / canvasSize(now.screen).width;
  const x = Math.round((at.xInWindow * grey.width) / size.width);
  const y = Math.round((at.yInWindow * grey.width) / size.width) - (picture.stripTop ?? 0);
  const frame = frameOf(strip);
  const near = intersection(rect(x - REACH, y - REACH, x + REACH, y + REACH), frame);
  const tops = Array.from({ length: grey.height - strip.height + 1 }, (_, top) => top).sort(
    (a, b) => Math.abs(a - (picture.stripTop ?? 0)) - Math.abs(b - (picture.stripTop ?? 0)),
  );

  const found: number[] = [];
  const pointAt = (top: number): Point => point(x / scale, (top + y) / scale);
  for (const top of tops) {
    if (found.some((other) => Math.abs(other - top) < REACH)) continue;
    if (!looksAlike(strip, grey, top, near, STRAY_PIXELS)) continue;
    // Cheap, and true of the heights that most plain surroundings match at.
    const whole = looksAlike(strip, grey, top, frame, STRAY_PIXELS);
    const stayed = top === picture.stripTop;
    if (!whole && !stayed && !hasDetail(strip, near)) continue;
    const element = elementUnder(now, pointAt(top));
    if (!element && !stayed) continue;
    const unit = element && (entryOf(element) ?? element);
    const { left, top: above, right, bottom } = unit ? scaleRect(unit.box, scale) : frameOf(grey);
    const box = intersection(rect(left, above - top, right, bottom - top), frame);
    // Outside a list, a control that moved is told from a look-alike only by all that is beside it.
    if (!whole && !stayed && !scrollerUnder(now, pointAt(top))) continue;
    const telling = element ? areaOf(box) > 0 && hasDetail(strip, box) : true;
    if (telling && looksAlike(strip, grey, top, box, STRAY_PIXELS)) found.push(top);
  }
  return found.map(pointAt);
}
