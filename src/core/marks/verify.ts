import { changesBetween, commonScale, type Placed } from '../element/changes';
import { present } from '../lists';
import { colourDifference, rgbOf } from '../picture/colour';
import type { Length, MarkOf, TargetColours, Wanted } from '../schema/mark';
import type { Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import type { Measurement, Verification } from '../schema/verification';
import { scaleRect, sizeOf } from '../screen/geometry';
import { allNodes } from '../screen/node';
import { canvasSize, describeLength, findNode, lengthOf } from '../screen/screen';
import { collapseSpace } from '../text';
import { letterOf, placedElements, type MarkedTarget } from './marked-target';
import { describeMove, gapOf, gapPartner, wordingOf } from './measure';
import { describeGroup, quoted, valueOfWanted } from './wording';

/** An element on the later capture. It has bounds only if it was found. */
export type Refind = Pick<Verification, 'verdict'> & Partial<Pick<Placed, 'bounds' | 'node'>>;

/** A request on its own capture, and what has become of it on a later one. */
export interface Remeasure {
  before: Screen;
  after: Screen;
  target: MarkedTarget;
  found: Refind;
  follow(mark: MarkOf<'element'>): Refind;
  scrolled: boolean;
  /** The target's colours now, or why they were not read. */
  colours: TargetColours | { why: string };
}

type Result = Pick<Measurement, 'outcome' | 'got' | 'why'>;

/** A drag is not exact. In dp, or in pixels where the density is unknown. */
const PLACE_TOLERANCE = 2;
/** In one channel. Thin strokes blend with what is behind them. */
const COLOUR_TOLERANCE = { background: 3, 'text-colour': 8 };
const AREA = 'an area is no element';

const unmeasurable = (why: string): Result => ({ outcome: 'unmeasurable', why });
const judged = (isMet: boolean, got: string): Result => ({
  outcome: isMet ? 'met' : 'missed',
  got,
});

function whyNotFound({ verdict }: Refind, name: string): string {
  if (verdict === 'by_eye') return 'one of the captures has no elements';
  return verdict === 'gone' ? `${name} is gone` : `${name} could not be found for certain`;
}

/** A dump clips an element to the list around it, so one at the list's edge may be larger than it says. */
function mayBeCutOff(screen: Screen, box: Rect, side: 'width' | 'height'): boolean {
  const edges = side === 'width' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  return allNodes(screen.roots).some(
    ({ actions, boundsInWindow: list }) =>
      actions.includes('ScrollBy') && edges.filter((edge) => list[edge] === box[edge]).length === 1,
  );
}

function measureLength({ before, after }: Remeasure, pixels: number, wanted: Length): Result {
  const scale = commonScale(before, after);
  if (wanted.unit === 'dp' && scale.unit === 'px') return unmeasurable('the density is unknown');
  const amount = Math.round((pixels * scale.after) / (wanted.unit === 'px' ? scale.before : 1));
  const isMet = Math.abs(amount - wanted.amount) < 1;
  return judged(isMet, describeLength({ amount, unit: wanted.unit }));
}

function measureGap(facts: Remeasure, bounds: Rect, wanted: Length): Result {
  const partner = gapPartner(facts.target);
  if (!partner || partner.unplaced) return unmeasurable('the request has no second element');
  const other = facts.follow(partner);
  if (!other.bounds) return unmeasurable(whyNotFound(other, 'element B'));
  const gap = gapOf(bounds, other.bounds);
  if (gap === undefined) return unmeasurable('the two elements overlap or lie diagonally');
  return measureLength(facts, gap, wanted);
}

function measureWanted(facts: Remeasure, bounds: Rect, wanted: Wanted): Result {
  const { after, found, colours } = facts;
  if ('colour' in wanted) {
    if ('why' in colours) return unmeasurable(colours.why);
    const got = colours[wanted.property];
    if (!got) return unmeasurable('the picture shows no single colour there');
    const difference = colourDifference(rgbOf(got), rgbOf(wanted.colour));
    return judged(difference <= COLOUR_TOLERANCE[wanted.property], got);
  }
  if (!found.node) return unmeasurable(AREA);
  if ('text' in wanted) {
    const labels = wordingOf(found.node);
    if (wanted.covered || (found.node.isSensitive && labels.length === 0))
      return unmeasurable('the text is covered or withheld');
    if (labels.length === 0) return unmeasurable('the element has no text');
    const text = collapseSpace(wanted.text);
    const isMet = labels.includes(text) || labels.join(' ') === text;
    return judged(isMet, isMet ? quoted(text) : labels.map(quoted).join(', '));
  }
  if (wanted.property === 'gap') return measureGap(facts, bounds, wanted);
  const result = measureLength(facts, sizeOf(bounds)[wanted.property], wanted);
  const isLess = result.outcome === 'missed' && parseFloat(result.got ?? '') < wanted.amount;
  return isLess && mayBeCutOff(after, bounds, wanted.property)
    ? unmeasurable('the edge of a list may cut it off')
    : result;
}

function measurePlace(facts: Remeasure, bounds: Rect, place: Rect): Result {
  const { before, after, target, found, scrolled } = facts;
  const scale = commonScale(before, after);
  const factor = scale.after / scale.before;
  const isNear = (a: number, b: number): boolean =>
    Math.abs(lengthOf(before, a - b).amount) <= PLACE_TOLERANCE;
  if (!isNear(canvasSize(before).width, canvasSize(after).width * factor))
    return unmeasurable('the screen has another width');
  const now = scaleRect(bounds, factor);
  const resized = (['width', 'height'] as const).filter(
    (side) => sizeOf(place)[side] !== sizeOf(target.bounds)[side],
  );
  const moves =
    resized.length === 0 || place.left !== target.bounds.left || place.top !== target.bounds.top;
  if (moves && scrolled) return unmeasurable('the screen seems to have scrolled');
  if (resized.length > 0 && !found.node) return unmeasurable(AREA);
  const stayed = describeMove(before, target.bounds, now) === describeMove(before, now, now);
  const isMet =
    !stayed &&
    resized.every((side) => isNear(sizeOf(now)[side], sizeOf(place)[side])) &&
    (!moves || (isNear(now.left, place.left) && isNear(now.top, place.top)));
  return judged(isMet, stayed ? 'no change' : describeMove(before, target.bounds, now));
}

/** Each wanted value and place of a request, measured on the later capture. */
function measurementsOf(facts: Remeasure): Measurement[] {
  const { before, target, found } = facts;
  const { bounds } = found;
  const lost = unmeasurable(whyNotFound(found, 'the element'));
  return (target.marks ?? []).flatMap((mark): Measurement[] => {
    if (mark.kind === 'place') {
      const asked = describeMove(before, target.bounds, mark.bounds);
      return [
        { what: 'place', asked, ...(bounds ? measurePlace(facts, bounds, mark.bounds) : lost) },
      ];
    }
    if (mark.kind !== 'wanted') return [];
    const { wanted } = mark;
    const result = bounds ? measureWanted(facts, bounds, wanted) : lost;
    return [{ what: wanted.property, asked: valueOfWanted(wanted), ...result }];
  });
}

/** How the elements lay to each other and how they lie now, if all were found. */
function spacingOf(facts: Remeasure, others: Refind[]): Verification['spacing'] {
  const { before, after, target, found } = facts;
  const boxes = present([found, ...others].map(({ bounds }) => bounds));
  const was = describeGroup(before, target).join('; ');
  if (!was || boxes.length <= others.length) return undefined;
  // In the earlier capture's pixels, so that both are told in one unit.
  const scale = commonScale(before, after);
  const factor = scale.after / scale.before;
  const [bounds = target.bounds, ...rest] = boxes.map((box) => scaleRect(box, factor));
  const marks = rest.map((box) => ({ kind: 'element' as const, bounds: box, label: '' }));
  return { before: was, after: describeGroup(before, { ...target, bounds, marks }).join('; ') };
}

/** What a later capture says about a request's marks. */
export function verifyMarks(
  facts: Remeasure,
): Pick<Verification, 'measurements' | 'elements' | 'spacing'> {
  const { before, after, target } = facts;
  const marks = placedElements(target);
  const others = marks.map((mark) => ({ mark, ...facts.follow(mark) }));
  const elements = others.map(({ mark, verdict, bounds, node }) => {
    const was = { screen: before, bounds: mark.bounds, node: findNode(before, mark.nodeUid) };
    const changes = bounds ? changesBetween(was, { screen: after, bounds, node }) : [];
    return { letter: letterOf(target, mark), verdict, boundsInWindow: bounds, changes };
  });
  const measurements = measurementsOf(facts);
  return {
    ...(measurements.length > 0 && { measurements }),
    ...(elements.length > 0 && { elements, spacing: spacingOf(facts, others) }),
  };
}
