import { groupBy } from '../lists';
import type { Rect } from '../schema/node';
import type { LayoutElement } from './layout-elements';
import { heightOf, type Regions } from './regions';
import { viewTypeOf } from './rows';

/** The start of a body is enough to know it by, and the cost stays bounded. */
const MAX_ELEMENTS = 150;
/** Two plain columns of text line up by chance. This many different shapes do not. */
const INTRICATE = 8;
/** Of an element's height. */
const TOLERANCE = 0.04;

/** An element without its words, measured from each edge of its window. */
interface Shape {
  type: string;
  height: number;
  /** A text is as wide as its words, so either edge or its centre may be the fixed one. */
  across: number[];
  down: number[];
}

function shapeOf(element: LayoutElement, window: Rect, zoom: number): Shape {
  const { box } = element;
  const left = (box.left - window.left) * zoom;
  const right = (window.right - box.right) * zoom;
  return {
    type: viewTypeOf(element),
    height: heightOf(element) * zoom,
    across: [left, right, (left - right) / 2],
    down: [(box.top - window.top) * zoom, (window.bottom - box.bottom) * zoom],
  };
}

function anyNear(ours: number[], theirs: number[], slack: number): boolean {
  return ours.some((value, at) => Math.abs(value - (theirs[at] ?? Infinity)) <= slack);
}

function sameStyle(a: Shape, b: Shape): boolean {
  const slack = Math.max(1, a.height * TOLERANCE);
  return (
    a.type === b.type && Math.abs(a.height - b.height) <= slack && anyNear(a.across, b.across, 3)
  );
}

function samePlace(a: Shape, b: Shape): boolean {
  return sameStyle(a, b) && anyNear(a.down, b.down, a.height / 4);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** The rows of a list repeat a few styles, and each of those counts once. */
function byStyle(shapes: Shape[]): Shape[][] {
  return [...groupBy(shapes, (shape) => shapes.find((other) => sameStyle(shape, other))).values()];
}

/**
 * How alike two bodies are without their words, from 0 to 1. `styles` survives scrolling and other
 * data, and `places` a translation.
 */
export function layoutLikeness(
  before: Regions,
  after: Regions,
  zoom: number,
): { styles: number; places: number } {
  const shapesOf = ({ body, window }: Regions, factor: number): Shape[] =>
    body.slice(0, MAX_ELEMENTS).map((element) => shapeOf(element, window, factor));
  const was = shapesOf(before, zoom);
  const now = shapesOf(after, 1);
  const stylesBefore = byStyle(was);
  const stylesAfter = byStyle(now);
  const shared = (alike: (a: Shape, b: Shape) => boolean): number => {
    const share = (styles: Shape[][], others: Shape[]): number =>
      mean(
        styles.map((shapes) => mean(shapes.map((a) => Number(others.some((b) => alike(a, b)))))),
      );
    return share(stylesBefore, now) * share(stylesAfter, was);
  };
  const intricacy = Math.min(stylesBefore.length, stylesAfter.length, INTRICATE) / INTRICATE;
  return { styles: shared(sameStyle), places: shared(samePlace) * intricacy ** 2 };
}
