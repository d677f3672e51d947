import { present } from '../lists';
import { marksOf, type Mark, type MarkOf, type TargetColours, type Wanted } from '../schema/mark';
import type { Point } from '../schema/node';
import type { Screen } from '../schema/screen';
import { elementAt, elementTree } from '../screen/elements';
import { sizeOf } from '../screen/geometry';
import { plainTitle } from '../screen/plain-names';
import { canvasSize, describeLength, findNode, lengthOf } from '../screen/screen';
import { collapseSpace } from '../text';
import { letterOf, placedElements, type MarkedTarget } from './marked-target';
import {
  amountIn,
  describeAlignment,
  describeGap,
  describeGaps,
  describeMove,
  describeOffset,
  gapOf,
  gapPartner,
  wordingAt,
} from './measure';

export interface MarkLine {
  text: string;
  /** The mark's place in `marks`. A line about the elements together, or the screen, has none. */
  index?: number;
}

const PROPERTY_NAMES: Record<Wanted['property'], string> = {
  wording: 'wording',
  width: 'width',
  height: 'height',
  gap: 'gap',
  'text-colour': 'text colour',
  background: 'background',
};

export function nameOfWanted({ property }: Wanted): string {
  return PROPERTY_NAMES[property];
}

export function quoted(text: string): string {
  return `“${collapseSpace(text)}”`;
}

/** Such as `16 dp`. */
export function valueOfWanted(wanted: Wanted): string {
  if ('text' in wanted) return quoted(wanted.text);
  return 'colour' in wanted ? wanted.colour : describeLength(wanted);
}

function presentValue(
  screen: Screen,
  target: MarkedTarget,
  wanted: Wanted,
  colours: TargetColours,
): string | undefined {
  if ('colour' in wanted) return colours[wanted.property];
  if ('text' in wanted) {
    const node = findNode(screen, target.nodeUid);
    const text = node && wordingAt(screen, node, target.tap);
    return text && quoted(text);
  }
  const other = gapPartner(target);
  const gap = other && !other.unplaced ? gapOf(target.bounds, other.bounds) : undefined;
  const pixels = wanted.property === 'gap' ? gap : sizeOf(target.bounds)[wanted.property];
  const amount = pixels === undefined ? undefined : amountIn(screen, pixels, wanted.unit);
  return amount === undefined ? undefined : describeLength({ amount, unit: wanted.unit });
}

/** A size that was asked for before the capture had a density stays in px, and is told in dp too. */
function inDp(screen: Screen, wanted: Wanted): string {
  const converts = 'unit' in wanted && wanted.unit === 'px' && screen.densityDpi;
  return converts ? `, which is ${describeLength(lengthOf(screen, wanted.amount))}` : '';
}

function describePoint(screen: Screen, at: Point): string {
  const node = elementAt(elementTree(screen.roots, canvasSize(screen)), at)?.node;
  const place = `(${Math.round(at.xInWindow)}, ${Math.round(at.yInWindow)})`;
  return node ? `${plainTitle(node, canvasSize(screen))} at ${place}` : place;
}

function describeArrow(screen: Screen, { from, to, unplaced }: MarkOf<'arrow'>): string {
  const offset = describeOffset(
    screen,
    to.xInWindow - from.xInWindow,
    to.yInWindow - from.yInWindow,
  );
  const ends = unplaced
    ? 'from an earlier capture, which may be out of position'
    : `from ${describePoint(screen, from)} to ${describePoint(screen, to)}`;
  return present([`arrow ${ends}`, offset]).join(': ');
}

function describeMark(
  screen: Screen,
  target: MarkedTarget,
  mark: Mark,
  colours: TargetColours,
): string {
  switch (mark.kind) {
    case 'element': {
      const name = `element ${letterOf(target, mark)}: ${collapseSpace(mark.label)}`;
      return mark.unplaced ? `${name}, not found after a recapture` : name;
    }
    case 'arrow':
      return describeArrow(screen, mark);
    case 'place':
      return describeMove(screen, target.bounds, mark.bounds);
    case 'colour':
      return `colour ${mark.colour}, taken from ${mark.unplaced ? 'an earlier capture' : describePoint(screen, mark.at)}`;
    case 'wanted': {
      const now = presentValue(screen, target, mark.wanted, colours);
      const toOne = mark.wanted.property === 'gap' && marksOf(target, 'element').length > 1;
      const name = nameOfWanted(mark.wanted) + (toOne ? ' to B' : '');
      const value = valueOfWanted(mark.wanted) + inDp(screen, mark.wanted);
      return `${name} should be ${value}${now ? ` (now ${now})` : ''}`;
    }
  }
}

/** How the target and its further elements lie to each other: their gaps, then their alignment. */
export function describeGroup(screen: Screen, target: MarkedTarget): string[] {
  const others = placedElements(target).map(({ bounds }) => bounds);
  const boxes = target.wholeScreen ? others : [target.bounds, ...others];
  const [first, second, third] = boxes;
  if (!first || !second) return [];
  const gaps = third ? describeGaps(screen, boxes) : describeGap(screen, first, second);
  return present([gaps, describeAlignment(screen, boxes)]);
}

/** One plain line for each mark, and after the last further element how the elements lie. */
export function describeMarks(
  screen: Screen,
  target: MarkedTarget,
  colours: TargetColours = {},
): MarkLine[] {
  const { marks = [], wholeScreen } = target;
  const lastElement = marks.findLastIndex(({ kind }) => kind === 'element');
  const lines = marks.flatMap((mark, index): MarkLine[] => [
    { text: describeMark(screen, target, mark, colours), index },
    ...(index === lastElement ? describeGroup(screen, target).map((text) => ({ text })) : []),
  ]);
  return wholeScreen ? [{ text: 'about the whole screen' }, ...lines] : lines;
}
