import type { IndexedScreen } from '../element/indexed-screen';
import { holds, type LayoutElement } from '../element/layout-elements';
import type { Matching } from '../element/matching';
import { alignScreens } from '../element/refind';
import { screenEvidence } from '../element/screen-evidence';
import { stateChanges } from '../element/screen-state';
import { minBy } from '../lists';
import type { Grey } from '../picture/grey';
import type { Point, Rect, SemanticsNode } from '../schema/node';
import type { RouteStep } from '../schema/route';
import type { Screen } from '../schema/screen';
import { areaOf, centreOf, clamp, point, sizeOf } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { elementUnder, indexed, scrollerUnder } from './describe-step';
import { spinnersOn } from './destination';
import { counterpartsOf } from './find-element';
import { pointsLike, thumbnailChange } from './find-picture';
import { layoutDistance, layoutOf, recordedScreen } from './layout';

export type Aim =
  /** With no point, the step needs none. */
  | { is: 'found'; at?: Point }
  /** A switch that is already as the step would leave it. */
  | { is: 'done' }
  | { is: 'missing' | 'several' | 'disabled' | 'filled' };

/** What the screen on show is to one step. Nothing if it is not that step's screen. */
export interface Sight {
  /** How many labels and states differ. With 0, it is exactly as it was. */
  distance: number;
  /** It is the same screen about the same record, even if no earlier step has led here. */
  certain: boolean;
  /** It has a spinner that it did not have, so its elements may yet move. */
  loading: boolean;
  aim: Aim;
  /** The list that the step's target lay in, or that it scrolled. */
  list?: Rect;
}

/** Shares of a thumbnail's detail that may differ: from noise, and from a new build. */
const UNCHANGED = 0.02;
const RESTYLED = 0.35;
/** A screen whose title is another needs this much else in common. */
const WITHOUT_TITLE = 8;

const isOn = ({ selected, stateDescription }: SemanticsNode): boolean =>
  selected === true || stateDescription === 'checked';

function scaled({ xInWindow: x, yInWindow: y }: Point, step: RouteStep, now: Screen): Point {
  const { width, height } = canvasSize(now);
  return point((x * width) / step.size.width, (y * height) / step.size.height);
}

/** The same spot of the element, or another at which nothing else would take the touch. */
function spotOn(all: IndexedScreen, now: LayoutElement, was: Rect, at: Point): Point | undefined {
  const from = sizeOf(was);
  const to = sizeOf(now.box);
  const inside = (across: number, down: number): Point =>
    point(
      now.box.left + to.width * clamp(across, 0.02, 0.98),
      now.box.top + to.height * clamp(down, 0.2, 0.8),
    );
  const same = inside(
    (at.xInWindow - was.left) / from.width,
    (at.yInWindow - was.top) / from.height,
  );
  return [same, centreOf(now.box), inside(0.25, 0.5)].find((spot) => {
    const top = elementUnder(all, spot);
    return top === now || (holds(now, top) && !top?.control);
  });
}

function aimAtElement(step: RouteStep, matching: Matching, was: LayoutElement): Aim {
  const [now, another] = counterpartsOf(matching, was);
  if (!now) return { is: 'missing' };
  if (another) return { is: 'several' };
  if (step.action === 'type')
    return now.node.editableText && !was.node.editableText ? { is: 'filled' } : { is: 'found' };
  if (step.action === 'tap' && isOn(now.node) !== isOn(was.node) && was.node.stateDescription)
    return { is: 'done' };
  if (!now.node.enabled && was.node.enabled) return { is: 'disabled' };
  const at = spotOn(matching.state.screens.after, now, was.box, step.at ?? centreOf(was.box));
  return at ? { is: 'found', at } : { is: 'missing' };
}

function aimByPicture(step: RouteStep, all: IndexedScreen, grey: Grey | undefined): Aim {
  const [at, another] = grey ? pointsLike(step, all, grey) : [];
  if (!at) return { is: 'missing' };
  return another ? { is: 'several' } : { is: 'found', at };
}

export function needsTarget({ action, element, layout }: RouteStep): boolean {
  return (
    action === 'tap' || action === 'long_press' || (action === 'swipe' && (!layout || !!element))
  );
}

/** A redesign may have moved the list from under the point. */
function listFor(step: RouteStep, all: IndexedScreen): Rect | undefined {
  const under = step.at && scrollerUnder(all, scaled(step.at, step, all.screen));
  const lists = all.elements.filter(({ scrolls }) => scrolls);
  return (under ?? minBy(lists, ({ box }) => -areaOf(box)))?.box;
}

function sightByTree(step: RouteStep, now: Screen, grey: Grey | undefined): Sight | undefined {
  if (!step.layout) return undefined;
  const recorded = recordedScreen(step, step.layout, now);
  const { comparable, screenMatch, matching } = alignScreens(recorded, now);
  if (!comparable || screenMatch.verdict !== 'same') return undefined;
  if (stateChanges(matching).includes('other_record')) return undefined;
  const { otherTitle, sameTitle } = screenEvidence(matching);
  if (otherTitle > 0 && screenMatch.points < WITHOUT_TITLE) return undefined;

  const { before, after } = matching.state.screens;
  const distance = layoutDistance(step.layout, layoutOf(now));
  const heading = minBy(
    before.regions.body.filter((each) => each.family === 'text' && !each.row),
    ({ box }) => -sizeOf(box).height,
  );
  const keepsHeading =
    heading?.labels.every((label) => after.byLabel.get(label).length > 0) ?? true;
  const was = before.elements.find(({ nodes }) =>
    nodes.some(({ composeNodeId }) => composeNodeId === step.element?.node),
  );
  const at = step.action === 'type' ? undefined : step.at && scaled(step.at, step, now);
  const unaimed = needsTarget(step)
    ? aimByPicture(step, after, grey)
    : ({ is: 'found', at } as const);
  return {
    distance,
    certain: distance === 0 || (sameTitle > 0 && keepsHeading),
    loading: spinnersOn(now) > spinnersOn(recorded),
    aim: was ? aimAtElement(step, matching, was) : unaimed,
    list: was?.scroller || step.action === 'scroll' ? listFor(step, after) : undefined,
  };
}

function sightByPicture(step: RouteStep, now: Screen, grey: Grey | undefined): Sight | undefined {
  const otherActivity =
    step.activityName && now.activityName && step.activityName !== now.activityName;
  if (!grey || !step.picture || otherActivity) return undefined;
  const all = indexed(now);
  const change = thumbnailChange(step, all, grey, false);
  const at = step.at && scaled(step.at, step, now);
  const list = at && scrollerUnder(all, at)?.box;
  if (change > RESTYLED && (!list || thumbnailChange(step, all, grey, true) > RESTYLED))
    return undefined;
  const aim = needsTarget(step) ? aimByPicture(step, all, grey) : ({ is: 'found', at } as const);
  const certain = change <= UNCHANGED;
  return {
    distance: certain ? 0 : Math.ceil(100 * change),
    certain,
    loading: !certain && spinnersOn(now) > 0,
    aim,
    list,
  };
}

export function sightOf(step: RouteStep, now: Screen, grey?: Grey): Sight | undefined {
  return step.layout ? sightByTree(step, now, grey) : sightByPicture(step, now, grey);
}
