import { minBy } from '../lists';
import type { Point, Rect } from '../schema/node';
import { areaOf, clamp, fitInside, rect, sizeOf, union, type Size } from '../screen/geometry';
import { channelsOf, colourDifference, contrastOf, type Rgb } from './colour';

/** Four bytes a pixel, as a canvas gives them. */
export interface Pixels extends Size {
  data: ArrayLike<number>;
}

/** What can be told of a box. Neither is known on a photo or a gradient. */
export interface Colours {
  background?: Rgb;
  /** The colour of its text or icon, if that has one colour. */
  ink?: Rgb;
  /** The separate shapes of that ink: how many, the height of the tallest, and the box around all. */
  letters?: { count: number; height: number; extent: Size };
  /** Nothing is drawn on the background. */
  blank?: boolean;
}

/** Android dithers, so a flat fill can vary by this much in a channel. */
const SAME = 2;
/** A faint panel or shadow differs by no more, and must not join the letters on it into one shape. */
const SHADE = 12;
const BACKGROUND_SHARE = 0.4;
const BEHIND_SHARE = 0.8;
/** How far a blend of ink and background may lie off the line between the two. */
const OFF_LINE = 14;
const INK_SHARE = 0.85;
/** Anything with less contrast is a shade of the background. */
const FAINTEST = 1.1;

export function colourAt({ data, width, height }: Pixels, { xInWindow, yInWindow }: Point): Rgb {
  const x = clamp(Math.floor(xInWindow), 0, width - 1);
  return readColour(data, (clamp(Math.floor(yInWindow), 0, height - 1) * width + x) * 4);
}

function readColour(data: Pixels['data'], at: number): Rgb {
  return ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
}

function crop({ data, width }: Pixels, box: Rect): Int32Array {
  const colours = new Int32Array(areaOf(box));
  for (let y = box.top, to = 0; y < box.bottom; y++)
    for (let x = box.left; x < box.right; x++)
      colours[to++] = readColour(data, (y * width + x) * 4);
  return colours;
}

function countColours(colours: ArrayLike<Rgb>): Map<Rgb, number> {
  const counts = new Map<Rgb, number>();
  for (let start = 0, end = 0; start < colours.length; start = end) {
    const colour = colours[start] ?? 0;
    while (colours[end] === colour) end++;
    counts.set(colour, (counts.get(colour) ?? 0) + end - start);
  }
  return counts;
}

/** The commonest colour, if it and its like have this share. */
function flatColour(counts: [Rgb, number][], share: number): Rgb | undefined {
  const [commonest = 0] = minBy(counts, ([, count]) => -count) ?? [];
  let all = 0;
  let flat = 0;
  for (const [colour, count] of counts) {
    all += count;
    if (colourDifference(colour, commonest) <= SAME) flat += count;
  }
  return flat > 0 && flat >= share * all ? commonest : undefined;
}

/** Connected pixels that are not the background: a letter, an icon, a border or a corner. */
interface Shape {
  box: Rect;
  colours: Rgb[];
}

/** Grows a box to hold the pixel with this index. */
function stretch(box: Rect, at: number, width: number): void {
  const x = at % width;
  const y = (at - x) / width;
  box.left = Math.min(box.left, x);
  box.right = Math.max(box.right, x + 1);
  box.top = Math.min(box.top, y);
  box.bottom = Math.max(box.bottom, y + 1);
}

function shapesOn(background: Rgb, colours: Int32Array, width: number): Shape[] {
  const open = new Uint8Array(colours.length);
  for (let at = 0; at < open.length; at++) {
    const colour = colours[at] ?? 0;
    if (colour !== background && colourDifference(colour, background) > SHADE) open[at] = 1;
  }
  const shapes: Shape[] = [];
  for (let seed = open.indexOf(1); seed >= 0; seed = open.indexOf(1, seed)) {
    const shape: Shape = { box: rect(width, Infinity, 0, 0), colours: [] };
    const queue: number[] = [];
    const reach = (at: number): void => {
      if (open[at]) queue.push(at);
      open[at] = 0;
    };
    reach(seed);
    for (const at of queue) {
      const x = at % width;
      shape.colours.push(colours[at] ?? 0);
      stretch(shape.box, at, width);
      if (x > 0) reach(at - 1);
      if (x < width - 1) reach(at + 1);
      if (at >= width) reach(at - width);
      if (at + width < open.length) reach(at + width);
    }
    shapes.push(shape);
  }
  return shapes;
}

/** What shows beyond a rounded corner, an outline or a divider. */
function isFrame({ box }: Shape, { width, height }: Size): boolean {
  const atSide = box.left === 0 || box.right === width;
  const atEnd = box.top === 0 || box.bottom === height;
  const long = sizeOf(box).width > 0.9 * width && width > 2 * height;
  return (atSide && atEnd) || long;
}

/** The far end of the line on which anti-aliasing puts a text's pixels, if they lie on one line. */
function inkOf(background: Rgb, colours: Rgb[]): Rgb | undefined {
  const base = channelsOf(background);
  const counts = [...countColours(colours)].map(([colour, count]) => {
    const offset = channelsOf(colour).map((value, at) => value - (base[at] ?? 0));
    return { colour, count, offset, length: Math.hypot(...offset) };
  });
  // Only the pixels inside a stroke have the ink's own colour, so no blend is as common.
  const ink = minBy(counts, ({ count, length }) => -count * length ** 2);
  if (!ink || ink.count < Math.max(3, colours.length / 50)) return undefined;
  let blends = 0;
  for (const { count, offset, length } of counts) {
    const along = offset.reduce((sum, value, at) => sum + value * (ink.offset[at] ?? 0), 0);
    const off = Math.sqrt(Math.max(0, length ** 2 - (along / ink.length) ** 2));
    const onLine = along > 0 && off <= OFF_LINE && length <= ink.length + 2 * SAME;
    if (onLine) blends += count;
    // A stronger colour beside it means two inks, or strokes too thin to show theirs.
    else if (length > ink.length) blends -= 4 * count;
  }
  return blends >= INK_SHARE * colours.length ? ink.colour : undefined;
}

/** Reads a box's colours from a lossless picture. */
export function coloursIn(pixels: Pixels, bounds: Rect): Colours {
  const box = fitInside(bounds, pixels);
  const size = sizeOf(box);
  const colours = crop(pixels, box);
  const background = flatColour([...countColours(colours)], BACKGROUND_SHARE);
  if (background === undefined) return {};

  const inPicture = ({ left, top, right, bottom }: Rect): Rect =>
    rect(box.left + left, box.top + top, box.left + right, box.top + bottom);
  const all = shapesOn(background, colours, size.width);
  const shapes = all.filter((shape) => !isFrame(shape, size));
  // A chip is often smaller than its touch target, and its fill is the text's background.
  const [only] = shapes.length === 1 ? shapes : [];
  if (
    only &&
    only.colours.length > 0.7 * areaOf(only.box) &&
    areaOf(only.box) > colours.length / 6
  ) {
    const inner = coloursIn(pixels, inPicture(only.box));
    if (inner.background !== background) return inner;
  }
  // What spreads over the box in many shades is the rest of a gradient or a photo.
  const spreads = (shape: Shape): boolean =>
    shape.colours.length > colours.length / 8 &&
    [...countColours(shape.colours).values()].every((count) => count < shape.colours.length / 4);
  if (all.some(spreads)) return {};

  const ink = inkOf(
    background,
    shapes.flatMap((shape) => shape.colours),
  );
  if (ink === undefined || contrastOf(ink, background) < FAINTEST)
    return { background, blank: all.length === 0 };
  const height = shapes.reduce((most, shape) => Math.max(most, sizeOf(shape.box).height), 0);
  const extent = inPicture(shapes.map((shape) => shape.box).reduce(union));
  const letters = { count: shapes.length, height, extent: sizeOf(extent) };
  // A faint panel can lie right behind the ink, or behind only a part of it.
  const shades = [...countColours(crop(pixels, extent))].filter(
    ([colour]) => colourDifference(colour, background) <= SHADE,
  );
  // A solid stroke fills its box, so nothing shows behind it.
  if (shades.length === 0) return { background, ink };
  const behind = flatColour(shades, BEHIND_SHARE);
  return behind === undefined ? { background } : { background: behind, ink, letters };
}
