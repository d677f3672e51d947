import type { Matching } from './matching';
import { inOtherActivity, screenEvidence, type ScreenEvidence } from './screen-evidence';

export type ScreenVerdict = 'same' | 'another' | 'unsure';

export interface ScreenMatch {
  verdict: ScreenVerdict;
  /** Orders the screens that one capture may show. */
  points: number;
}

const WEIGHTS: Record<keyof ScreenEvidence, number> = {
  unchanged: 10,
  sameWords: 9,
  sameLayout: 5,
  sameStyles: 3,
  sameTitle: 2,
  otherTitle: -4,
  sameControls: 1,
  otherControls: -1.5,
  translated: 6,
  sameTab: 1,
  otherTab: -10,
  otherDestination: -6,
  emptyState: 1.5,
  otherBody: -1.5,
  otherDepth: -2.5,
  otherActivity: -11,
  otherPackage: -1,
};
const SAME = 3.5;
const ANOTHER = 1;

/** Whether the two show one screen of an app, however scrolled, translated or redesigned. */
export function matchScreens(matching: Matching): ScreenMatch {
  const { before, after } = matching.state.screens;
  if (before.elements.length === 0 || after.elements.length === 0) {
    const verdict = inOtherActivity(before.screen, after.screen) ? 'another' : 'unsure';
    return { verdict, points: 0 };
  }
  const evidence = screenEvidence(matching);
  const names = Object.keys(WEIGHTS) as (keyof ScreenEvidence)[];
  const points = names.reduce((sum, name) => sum + WEIGHTS[name] * evidence[name], 0);
  if (points >= SAME) return { verdict: 'same', points };
  return { verdict: points < ANOTHER ? 'another' : 'unsure', points };
}
