import { minBy } from '../lists';
import type { Line } from '../picture/paint-lines';
import type { Point, Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import { placeBadges } from '../screen/badges';
import { centreOf, clamp, grow, overlapArea, rect, spanning, type Size } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import type { MarkedTarget } from './marked-target';
import { boundsOfShape, keptClear, shapesOf, strokesOf, type MarkShape } from './shapes';

export const PIN_COLOUR = '#d23c0c';
export const MARK_COLOUR = '#1f5fd6';

/** Pins and their marks, laid out on a picture. A canvas, an SVG and a raster each only paint this. */
export interface Drawing {
  /** Each is painted over a wider white one. */
  lines: Line[];
  /** Circles of the radius asked for. */
  badges: { at: Point; text: string; fontSize: number }[];
  /** Measurements in white on `MARK_COLOUR`. A swatch fills the square at the left end. */
  tags: {
    box: Rect;
    text: string;
    at: Point;
    fontSize: number;
    swatch?: { box: Rect; colour: string };
  }[];
}

export interface NumberedTarget {
  target: MarkedTarget;
  number?: number;
}

function cornersOf({ left, top, right, bottom }: Rect): Point[] {
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ] as const;
  return corners.map(([xInWindow, yInWindow]) => ({ xInWindow, yInWindow }));
}

function linesOf(shape: MarkShape, radius: number): Line[] {
  if (shape.kind === 'box') {
    const colour = shape.role === 'place' ? MARK_COLOUR : PIN_COLOUR;
    return [{ points: cornersOf(shape.bounds), colour, dashed: shape.role !== 'element' }];
  }
  const runs =
    shape.kind === 'swatch'
      ? [cornersOf(grow(boundsOfShape(shape), radius / 3))]
      : strokesOf(shape, radius * 0.7);
  return runs.map((points) => ({ points, colour: MARK_COLOUR }));
}

/** The place beside a shape where a tag hides least of what is `taken`. */
function placeTag(beside: Rect, tag: Size, picture: Size, taken: Rect[]): Rect {
  const { xInWindow: x, yInWindow: y } = centreOf(beside);
  const places = [0.4, 1.5, 3, 5].flatMap((steps) => {
    const away = steps * tag.height;
    return [
      [beside.right + away, y - tag.height / 2],
      [beside.left - away - tag.width, y - tag.height / 2],
      [x - tag.width / 2, beside.bottom + away],
      [x - tag.width / 2, beside.top - away - tag.height],
    ].map(([wantedLeft = 0, wantedTop = 0]) => {
      const left = clamp(wantedLeft, 0, picture.width - tag.width);
      const top = clamp(wantedTop, 0, picture.height - tag.height);
      return rect(left, top, left + tag.width, top + tag.height);
    });
  });
  const hidden = (box: Rect): number =>
    taken.reduce((sum, other) => sum + overlapArea(box, other), 0) / (tag.width * tag.height);
  return minBy(places.entries(), ([rank, box]) => 12 * hidden(box) + rank)?.[1] ?? beside;
}

function tagsOf(
  shapes: MarkShape[],
  picture: Size,
  radius: number,
  avoided: Rect[],
): Drawing['tags'] {
  const taken = [...avoided];
  const fontSize = radius * 0.9;
  const height = radius * 1.4;
  return shapes.flatMap((shape) => {
    const { label: text } = shape;
    if (!text || (shape.kind === 'box' && shape.role !== 'place')) return [];
    const indent = shape.kind === 'swatch' ? height : 0;
    const width = indent + fontSize * (0.6 * text.length + 0.6);
    const box = placeTag(grow(boundsOfShape(shape), radius / 3), { width, height }, picture, taken);
    // Two tags on each other are worse than a tag on an element.
    taken.push(box, box, box);
    const square = grow({ ...box, right: box.left + height }, -height / 8);
    const at = centreOf({ ...box, left: box.left + indent });
    return [
      {
        box,
        text,
        at,
        fontSize,
        ...(shape.kind === 'swatch' && { swatch: { box: square, colour: shape.colour } }),
      },
    ];
  });
}

/** @param radius of a number's badge. Arrowheads and tags are sized by it */
export function drawingOf(screen: Screen, targets: NumberedTarget[], radius: number): Drawing {
  const size = canvasSize(screen);
  const pins = targets.map((each) => ({ ...each, shapes: shapesOf(screen, each.target) }));
  const shapes = pins.flatMap((pin) => pin.shapes);
  const named = [
    ...pins.map(({ target, number = '' }) => ({ box: target.bounds, text: String(number) })),
    ...pins.flatMap(({ shapes: own, number = '' }) =>
      own.flatMap((shape) =>
        shape.kind === 'box' && shape.role !== 'place'
          ? { box: shape.bounds, text: `${number}${shape.label}` }
          : [],
      ),
    ),
  ];
  const centres = placeBadges(
    named.map(({ box }) => box),
    size,
    radius,
    keptClear(shapes, radius),
  );
  const badges = named.flatMap(({ text }, index) => {
    const at = centres[index];
    return at && text ? { at, text, fontSize: radius * Math.min(1.15, 2.1 / text.length) } : [];
  });
  const discs = badges.map(({ at }) => grow(spanning(at, at), radius));
  const elements = named.map(({ box }) => box);
  return {
    lines: [
      ...targets.map(({ target }) => ({ points: cornersOf(target.bounds), colour: PIN_COLOUR })),
      ...shapes.flatMap((shape) => linesOf(shape, radius)),
    ],
    badges,
    tags: tagsOf(shapes, size, radius, [...elements, ...discs, ...discs, ...discs]),
  };
}

/** A request's marks for a picture without labels, where only the target may be orange. */
export function linesForAgent(screen: Screen, target: MarkedTarget): Line[] {
  const { width, height } = canvasSize(screen);
  return shapesOf(screen, target)
    .flatMap((shape) => linesOf(shape, Math.min(width, height) / 30))
    .map((line) => ({ ...line, colour: MARK_COLOUR }));
}
