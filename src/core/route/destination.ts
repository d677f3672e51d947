import { fitOf } from '../element/best-fit';
import { pageOf } from '../element/regions';
import { alignScreens, followTarget } from '../element/refind';
import { scrollOffset } from '../element/screen-evidence';
import { stateChanges } from '../element/screen-state';
import { minBy, present } from '../lists';
import type { Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import type { Target } from '../schema/target';
import { areaOf } from '../screen/geometry';
import { allNodes } from '../screen/node';
import { layoutDistance, layoutOf } from './layout';

/** What the screen on show is to the one that a route leads to. Nothing if it is another. */
export interface Likeness {
  /** How many labels and states differ. */
  distance: number;
  otherFilter: boolean;
  loading: boolean;
  /** Every pin is found on it. */
  complete: boolean;
  /** How far its content lies below where it was. Nothing if they have no row in common. */
  offset?: number;
  list?: Rect;
}

export function likenessTo(wanted: Screen, targets: Target[], now: Screen): Likeness | undefined {
  const alignment = alignScreens(wanted, now);
  if (!alignment.comparable || fitOf(alignment) !== 'same') return undefined;
  const { matching } = alignment;
  const pages = present(matching.state.screens.after.elements.map(pageOf));
  const sharesRow = [...matching.matches.values()].some(
    ({ before, after }) =>
      pageOf(before) && before.labels.length > 0 && matching.state.screens.ownName(before, after),
  );
  return {
    distance: layoutDistance(layoutOf(wanted), layoutOf(now)),
    otherFilter: stateChanges(matching).includes('other_filter'),
    complete: targets.every((target) => followTarget(matching, target).verdict === 'found'),
    loading: spinnersOn(now) > spinnersOn(wanted),
    offset: sharesRow ? scrollOffset(matching) : undefined,
    list: minBy(pages, ({ box }) => -areaOf(box))?.box,
  };
}

export function spinnersOn({ roots }: Screen): number {
  return allNodes(roots).filter(({ role }) => role === 'ProgressBar').length;
}
