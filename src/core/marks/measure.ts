import { present } from '../lists';
import { marksOf, type Length, type MarkOf } from '../schema/mark';
import type { Point, Rect, SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { alignmentOf, gapsBetween, type Alignment } from '../screen/distances';
import { clickedLabel } from '../screen/elements';
import { centreOf, encloses, sizeOf } from '../screen/geometry';
import { describeLength, describeSize, lengthOf } from '../screen/screen';
import { collapseSpace } from '../text';
import type { MarkedTarget } from './marked-target';

export function describePixels(screen: Screen, pixels: number): string {
  return describeLength(lengthOf(screen, pixels));
}

/** A length in the unit asked for. Dp cannot be told on a capture whose density is unknown. */
export function amountIn(screen: Screen, pixels: number, unit: Length['unit']): number | undefined {
  const length = unit === 'px' ? { amount: Math.round(pixels), unit } : lengthOf(screen, pixels);
  return length.unit === unit ? length.amount : undefined;
}

/** The one gap between two boxes. Boxes that overlap or lie diagonally have none. */
export function gapOf(a: Rect, b: Rect): number | undefined {
  const [only, second] = gapsBetween(a, b);
  return second ? undefined : only?.pixels;
}

/** The element that a wanted gap is measured to. */
export function gapPartner(target: Pick<MarkedTarget, 'marks'>): MarkOf<'element'> | undefined {
  return marksOf(target, 'element')[0];
}

export function wordingOf({ text, contentDescription }: SemanticsNode): string[] {
  return (text.length > 0 ? text : contentDescription).map(collapseSpace);
}

/** The text that a wanted wording replaces: of several, the one that was clicked. */
export function wordingAt(screen: Screen, node: SemanticsNode, tap?: Point): string | undefined {
  const words = wordingOf(node);
  const clicked = tap && words.length > 1 ? clickedLabel(screen.roots, node, tap) : undefined;
  return words.find((word) => word === clicked) ?? words[0];
}

function describeMargins(screen: Screen, outer: Rect, inner: Rect): string {
  const { amount: left, unit } = lengthOf(screen, inner.left - outer.left);
  const [top, right, bottom] = [
    inner.top - outer.top,
    outer.right - inner.right,
    outer.bottom - inner.bottom,
  ].map((pixels) => lengthOf(screen, pixels).amount);
  return `margins left ${left}, top ${top}, right ${right}, bottom ${bottom} ${unit}`;
}

/** Such as `gap 8 dp`. */
export function describeGap(screen: Screen, a: Rect, b: Rect): string {
  if (encloses(a, b)) return describeMargins(screen, a, b);
  if (encloses(b, a)) return describeMargins(screen, b, a);
  const [first, second] = gapsBetween(a, b).map(({ pixels }) => describePixels(screen, pixels));
  if (!first) return 'they overlap';
  return second ? `gap ${first} across and ${second} down` : `gap ${first}`;
}

/** The boxes along their row or column. */
export function inLineOrder(boxes: Rect[]): Rect[] {
  const axis = alignmentOf(boxes)[0]?.line === 'top' ? 'xInWindow' : 'yInWindow';
  return boxes.toSorted((a, b) => centreOf(a)[axis] - centreOf(b)[axis]);
}

/** The gaps between neighbours, if the boxes stand in one row or column. */
export function describeGaps(screen: Screen, boxes: Rect[]): string | undefined {
  const ordered = inLineOrder(boxes);
  const gaps = ordered.slice(1).map((box, at) => gapOf(ordered[at] ?? box, box));
  if (!gaps.every((gap) => gap !== undefined)) return undefined;
  const amounts = gaps.map((gap) => lengthOf(screen, gap).amount);
  const { unit } = lengthOf(screen, 0);
  if (new Set(amounts).size === 1) return `every gap ${amounts[0]} ${unit}`;
  const order = alignmentOf(boxes)[0]?.line === 'top' ? 'the left' : 'the top';
  return `gaps from ${order} ${amounts.join(', ')} ${unit}`;
}

const LINE_NAMES: Record<Alignment['line'], string> = {
  left: 'left edges',
  centre: 'centres',
  right: 'right edges',
  top: 'tops',
  middle: 'middles',
  bottom: 'bottoms',
};

/** Such as `left edges aligned, centres 4 dp apart, right edges 8 dp apart`. */
export function describeAlignment(screen: Screen, boxes: Rect[]): string {
  const parts = alignmentOf(boxes).map(({ line, spreadPixels }) => {
    // An odd and an even width share a centre to within half a pixel.
    const spread = lengthOf(screen, Math.floor(spreadPixels));
    return `${LINE_NAMES[line]} ${spread.amount === 0 ? 'aligned' : `${describeLength(spread)} apart`}`;
  });
  return parts.join(', ');
}

/** Such as `12 dp left, 4 dp down`, or nothing for less than one unit. */
export function describeOffset(screen: Screen, right: number, down: number): string {
  const part = (pixels: number, less: string, more: string): string | false => {
    const length = lengthOf(screen, Math.abs(pixels));
    return length.amount > 0 && `${describeLength(length)} ${pixels < 0 ? less : more}`;
  };
  return present([part(right, 'left', 'right'), part(down, 'up', 'down')]).join(', ');
}

/** What takes a box to another place and size. The offset is that of the top left corner. */
export function describeMove(screen: Screen, from: Rect, to: Rect): string {
  const offset = describeOffset(screen, to.left - from.left, to.top - from.top);
  const signed = (side: 'width' | 'height'): string | false => {
    const [was = 0, now = 0] = [from, to].map((box) => lengthOf(screen, sizeOf(box)[side]).amount);
    const { unit } = lengthOf(screen, 0);
    return now !== was && `${side} ${now > was ? '+' : '-'}${Math.abs(now - was)} ${unit}`;
  };
  const growth = present([signed('width'), signed('height')]).join(', ');
  if (!growth) return offset ? `move ${offset}` : 'keep its place and size';
  const resize = `resize to ${describeSize(screen, to)} (${growth})`;
  return offset ? `${resize}, top left corner ${offset}` : resize;
}
