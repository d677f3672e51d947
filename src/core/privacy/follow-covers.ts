import { displaysDiffer } from '../display/settings';
import { beside, followArea } from '../element/follow-area';
import type { LayoutElement } from '../element/layout-elements';
import type { Match, Matching } from '../element/matching';
import { alignScreens } from '../element/refind';
import { minBy, present } from '../lists';
import type { Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import {
  areaOf,
  encloses,
  frameOf,
  intersection,
  overlapArea,
  scaleRect,
  union,
} from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { coverScreen } from './cover';

/**
 * Covered nodes have no text to be matched by. So the cover follows the labels above and below
 * it, and grows if those move apart.
 */
function withNeighbours({ matches, state }: Matching, box: Rect): Rect | undefined {
  const { before, scale } = state.screens;
  const scroller = before.elements.findLast(
    (element) => element.scrolls && encloses(element.box, box),
  );
  const guides = [...matches.values()].filter(
    ({ before: element }) => element.labels.length > 0 && element.scroller === scroller,
  );
  const nearest = (gapOf: (guide: Rect) => number): Match | undefined =>
    minBy(
      guides.filter((guide) => gapOf(guide.before.box) >= 0),
      (guide) => gapOf(guide.before.box),
    );
  const moved = present([
    nearest(({ bottom }) => box.top - bottom),
    nearest(({ top }) => top - box.bottom),
  ]).map((guide) => beside(box, guide.before.box, guide.after.box, scale));
  const view = scroller && matches.get(scroller)?.after.box;
  if (moved.length === 0) return view;
  return view ? intersection(moved.reduce(union), view) : moved.reduce(union);
}

/**
 * Under other display settings a text grows, wraps or moves to another column. So this gives every
 * text that may be a covered one: those that are new between its neighbours, in reading order.
 */
function reflowedTexts({ state }: Matching, box: Rect): Rect[] {
  const { before, after } = state.screens;
  const isKnown = (element: LayoutElement): boolean =>
    element.labels.length > 0 && Boolean(state.partner(element)?.labels.length);
  return before.elements
    .filter(
      (element) =>
        element.nodes.some((node) => node.isSensitive) && overlapArea(element.box, box) > 0,
    )
    .flatMap(({ index, end }) => {
      const above = state.partner(before.elements.slice(0, index).findLast(isKnown));
      const below = state.partner(before.elements.slice(end).find(isKnown));
      return after.elements.slice(above ? above.index + 1 : 0, below?.index);
    })
    .filter((element) => element.labels.length > 0 && !isKnown(element))
    .map((element) => element.box);
}

/**
 * Where a screen's covers belong on a later capture. In doubt it covers more.
 * @param sameAnyway the two show one screen, even though no tree can tell
 */
export function followCovers(before: Screen, after: Screen, sameAnyway: boolean): Rect[] {
  const { covers = [], activityName } = before;
  const size = canvasSize(after);
  const inPlace = (box: Rect): Rect => scaleRect(box, size.width / canvasSize(before).width);
  let alignment = alignScreens(before, after);
  // A large cover makes its own screen look like another.
  if (alignment.screenMatch.verdict !== 'same') {
    const covered = alignScreens(before, coverScreen(after, covers.map(inPlace)));
    if (covered.screenMatch.points > alignment.screenMatch.points) alignment = covered;
  }
  if (!alignment.comparable || alignment.screenMatch.verdict === 'another') {
    // The screen behind a dialog is in the picture, and not in the tree.
    const unknown = !alignment.comparable || after.conditions?.includes('dialog');
    const likely =
      sameAnyway || (activityName !== undefined && activityName === after.activityName);
    return unknown && likely ? covers.map(inPlace) : [];
  }
  return covers.flatMap((box) => {
    const places = present([
      followArea(alignment.matching, box).bounds,
      withNeighbours(alignment.matching, box),
    ]);
    const texts = displaysDiffer(before, after) ? reflowedTexts(alignment.matching, box) : [];
    const shown = [...(places.length > 0 ? places : [inPlace(box)]), ...texts]
      .map((place) => intersection(scaleRect(place, 1), frameOf(size)))
      .filter((place) => areaOf(place) > 0);
    return shown.length > 0 ? [shown.reduce(union)] : [];
  });
}
