import type { Point, Rect } from '../schema/node';
import { centreOf, encloses, intersection, point } from './geometry';

/** A level or upright line between two edges. */
export interface Ruler {
  axis: 'horizontal' | 'vertical';
  from: Point;
  to: Point;
  pixels: number;
}

function level(from: number, to: number, y: number): Ruler {
  return { axis: 'horizontal', from: point(from, y), to: point(to, y), pixels: to - from };
}

function upright(from: number, to: number, x: number): Ruler {
  return { axis: 'vertical', from: point(x, from), to: point(x, to), pixels: to - from };
}

/** The space between two boxes: one ruler, two if they lie diagonally, and none if they overlap. */
export function gapsBetween(a: Rect, b: Rect): Ruler[] {
  // The common part of boxes that lie apart is inverted, and spans the space between them.
  const common = intersection(a, b);
  const { xInWindow: x, yInWindow: y } = centreOf(common);
  const gaps = [level(common.right, common.left, y), upright(common.bottom, common.top, x)];
  const open = gaps.filter(({ pixels }) => pixels > 0);
  return open.length > 0 ? open : gaps.filter(({ pixels }) => pixels === 0).slice(0, 1);
}

/** The gaps between two boxes, or the margins of one inside the other. */
export function distancesBetween(a: Rect, b: Rect): Ruler[] {
  const [outer, inner] = encloses(a, b) ? [a, b] : [b, a];
  if (!encloses(outer, inner)) return gapsBetween(a, b);
  const { xInWindow: x, yInWindow: y } = centreOf(inner);
  return [
    level(outer.left, inner.left, y),
    upright(outer.top, inner.top, x),
    level(inner.right, outer.right, y),
    upright(inner.bottom, outer.bottom, x),
  ].filter(({ pixels }) => pixels > 0);
}

const LINES = {
  left: (box: Rect): number => box.left,
  centre: (box: Rect): number => (box.left + box.right) / 2,
  right: (box: Rect): number => box.right,
  top: (box: Rect): number => box.top,
  middle: (box: Rect): number => (box.top + box.bottom) / 2,
  bottom: (box: Rect): number => box.bottom,
};

/** How far the boxes are from standing on one line. */
export interface Alignment {
  line: keyof typeof LINES;
  spreadPixels: number;
}

/** For a column its left edges, centres and right edges, and for a row its tops, middles and bottoms. */
export function alignmentOf(boxes: Rect[]): Alignment[] {
  const common = boxes.reduce(intersection);
  const spread = (line: Alignment['line']): Alignment => {
    const places = boxes.map(LINES[line]);
    return { line, spreadPixels: Math.max(...places) - Math.min(...places) };
  };
  const sideBySide = common.bottom > common.top;
  const stacked = common.right > common.left;
  const isRow =
    sideBySide === stacked
      ? spread('centre').spreadPixels > spread('middle').spreadPixels
      : sideBySide;
  return isRow
    ? [spread('top'), spread('middle'), spread('bottom')]
    : [spread('left'), spread('centre'), spread('right')];
}
