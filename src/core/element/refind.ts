import { isElement } from '../schema/pin-kind';
import type { Screen } from '../schema/screen';
import type { Target } from '../schema/target';
import { notFound, type Refound } from './answer';
import { ScreenPair } from './screen-pair';
import { followArea } from './follow-area';
import { followNode } from './follow-node';
import { matchElements, type Matching } from './matching';
import { matchScreens, type ScreenMatch } from './same-screen';

export type { Refound };

/** It holds class instances, so it is used on the thread that made it. */
export interface Alignment {
  /** Whether both screens have a tree. Without one, nothing is known. */
  comparable: boolean;
  screenMatch: ScreenMatch;
  matching: Matching;
}

/** Matches two captures as wholes. One alignment answers for any number of targets. */
export function alignScreens(before: Screen, after: Screen): Alignment {
  const screens = new ScreenPair(before, after);
  const matching = matchElements(screens);
  const comparable = screens.before.elements.length > 0 && screens.after.elements.length > 0;
  return { comparable, screenMatch: matchScreens(matching), matching };
}

export const MAY_DIFFER = 'cannot tell whether this is the same screen';

/** Where a target is on the later screen, which is taken to be the same one. */
export function followTarget(matching: Matching, target: Target): Refound {
  return isElement(target)
    ? followNode(matching, target.nodeUid)
    : followArea(matching, target.boundsInWindow);
}

/** Where a target of the earlier screen is on the later one. Only on the same screen is it gone. */
export function refind({ comparable, screenMatch, matching }: Alignment, target: Target): Refound {
  if (!comparable) return notFound('unsure', 'one of the screens has no element tree');
  if (screenMatch.verdict === 'another') return notFound('unsure', 'this is a different screen');
  if (screenMatch.verdict === 'unsure') return notFound('unsure', MAY_DIFFER);
  return followTarget(matching, target);
}
