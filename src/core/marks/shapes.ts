import type { Mark } from '../schema/mark';
import type { Point, Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import { distancesBetween, gapsBetween, type Ruler } from '../screen/distances';
import { centreOf, distance, grow, point, sizeOf, spanning } from '../screen/geometry';
import { describeSize } from '../screen/screen';
import { letterOf, placedElements, type MarkedTarget } from './marked-target';
import { describeOffset, describePixels, inLineOrder } from './measure';

/** What to draw for a mark, in the picture's pixels. The target's own outline is not among them. */
export type MarkShape = {
  /** The mark's place in `marks`. A ruler belongs to no one mark. */
  index?: number;
  /** For a further element its letter, else a measurement or a colour. */
  label?: string;
} & (
  | { kind: 'box'; role: 'element' | 'lost' | 'place'; bounds: Rect }
  | { kind: 'arrow'; from: Point; to: Point }
  | { kind: 'ruler'; from: Point; to: Point }
  | { kind: 'swatch'; at: Point; colour: string }
);

/** More rulers than this hide the elements that they measure. */
const MAX_RULERS = 4;

export function rulerShape(screen: Screen, { from, to, pixels }: Ruler): MarkShape {
  return { kind: 'ruler', from, to, label: describePixels(screen, pixels) };
}

function rulersOf(target: MarkedTarget): Ruler[] {
  const others = placedElements(target).map(({ bounds }) => bounds);
  const boxes = target.wholeScreen ? others : [target.bounds, ...others];
  const [first, second, third] = boxes;
  if (!first || !second) return [];
  if (!third) return distancesBetween(first, second);
  const ordered = inLineOrder(boxes);
  const gaps = ordered.slice(1).map((box, at) => gapsBetween(ordered[at] ?? box, box));
  const inLine = gaps.every(({ length }) => length === 1);
  return inLine && gaps.length <= MAX_RULERS ? gaps.flat() : [];
}

function placeShapes(screen: Screen, from: Rect, to: Rect): MarkShape[] {
  const [was, now] = [sizeOf(from), sizeOf(to)];
  const box = { kind: 'box', role: 'place', bounds: to } as const;
  if (was.width !== now.width || was.height !== now.height) {
    return [{ ...box, label: describeSize(screen, to) }];
  }
  const label = describeOffset(screen, to.left - from.left, to.top - from.top);
  return label ? [box, { kind: 'arrow', from: centreOf(from), to: centreOf(to), label }] : [box];
}

function shapesOfMark(screen: Screen, target: MarkedTarget, mark: Mark): MarkShape[] {
  switch (mark.kind) {
    case 'element': {
      const role = mark.unplaced ? 'lost' : 'element';
      return [{ kind: 'box', role, bounds: mark.bounds, label: letterOf(target, mark) }];
    }
    case 'arrow':
      return [{ kind: 'arrow', from: mark.from, to: mark.to }];
    case 'place':
      return placeShapes(screen, target.bounds, mark.bounds);
    case 'colour':
      return [{ kind: 'swatch', at: mark.at, colour: mark.colour, label: mark.colour }];
    case 'wanted':
      return [];
  }
}

export function shapesOf(screen: Screen, target: MarkedTarget): MarkShape[] {
  const own = (target.marks ?? []).flatMap((mark, index) =>
    shapesOfMark(screen, target, mark).map((shape) => ({ ...shape, index })),
  );
  return [...own, ...rulersOf(target).map((ruler) => rulerShape(screen, ruler))];
}

/** The box that a shape takes up, without its label. */
export function boundsOfShape(shape: MarkShape): Rect {
  if (shape.kind === 'box') return shape.bounds;
  return shape.kind === 'swatch' ? spanning(shape.at, shape.at) : spanning(shape.from, shape.to);
}

/** The parts of these shapes that a number should not hide. */
export function keptClear(shapes: MarkShape[], radius: number): Rect[] {
  const around = (at: Point): Rect => grow(spanning(at, at), radius / 2);
  return shapes.flatMap((shape) => {
    if (shape.kind === 'box') return shape.role === 'place' ? shape.bounds : [];
    if (shape.kind === 'swatch') return around(shape.at);
    return shape.kind === 'arrow' ? [around(shape.from), around(shape.to)] : [];
  });
}

/** The point `back` before a line's end and `aside` to its side. */
function nearEnd(from: Point, to: Point, back: number, aside: number): Point {
  const length = distance(from, to) || 1;
  const x = (to.xInWindow - from.xInWindow) / length;
  const y = (to.yInWindow - from.yInWindow) / length;
  return point(to.xInWindow - x * back - y * aside, to.yInWindow - y * back + x * aside);
}

/**
 * A line with its arrowhead or its two end ticks, as runs of points to be joined.
 * @param size of the head or the ticks
 */
export function strokesOf(
  { kind, from, to }: Extract<MarkShape, { from: Point }>,
  size: number,
): Point[][] {
  const tick = (a: Point, b: Point): Point[] =>
    [-1, 1].map((s) => nearEnd(a, b, 0, (s * size) / 2));
  const head = [nearEnd(from, to, size, size / 2), to, nearEnd(from, to, size, -size / 2)];
  return [[from, to], ...(kind === 'arrow' ? [head] : [tick(from, to), tick(to, from)])];
}
