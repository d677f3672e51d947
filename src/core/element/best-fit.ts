import { minBy } from '../lists';
import type { Screen } from '../schema/screen';
import type { ScreenFit } from '../schema/verification';
import { alignScreens, type Alignment } from './refind';
import { stateChanges } from './screen-state';

/** What a capture is to one earlier screen, with no other to choose from. */
export function fitOf({ screenMatch: { verdict }, matching }: Alignment): ScreenFit {
  const otherRecord = verdict === 'same' && stateChanges(matching).includes('other_record');
  return otherRecord ? 'other_record' : verdict;
}

/**
 * What a capture is to each screen of a review. It belongs to the one that it fits best, and to
 * other captures of that screen in the same state.
 * @param meant the id of the screen that was asked about, which may also be scrolled or filtered
 */
export function fitScreens(screens: Screen[], capture: Screen, meant?: string): ScreenFit[] {
  const candidates = screens.map((screen) => {
    const alignment = alignScreens(screen, capture);
    const { verdict, points } = alignment.screenMatch;
    const changes = verdict === 'same' ? stateChanges(alignment.matching) : [];
    return { screen, points, changes, fit: fitOf(alignment), comparable: alignment.comparable };
  });
  const best = minBy(
    candidates.filter(({ fit }) => fit === 'same'),
    ({ points }) => -points,
  );
  return candidates.map(({ screen, points, changes, fit, comparable }) => {
    if (!best || !comparable || fit === 'another' || points === best.points) return fit;
    if (alignScreens(screen, best.screen).screenMatch.verdict !== 'same') return 'another';
    const worseState = changes.length > best.changes.length && screen.screenId !== meant;
    return fit === 'same' && worseState ? 'unsure' : fit;
  });
}
