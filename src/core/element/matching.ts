import { sameRect } from '../screen/geometry';
import { candidatesFor } from './candidates';
import type { ScreenPair } from './screen-pair';
import { ENOUGH, ownEvidence, placeEvidence, total, type Evidence } from './evidence';
import { mayPair } from './look-alikes';
import type { LayoutElement } from './layout-elements';
import { MatchState } from './match-state';

export interface Match {
  before: LayoutElement;
  after: LayoutElement;
  evidence: Evidence[];
  points: number;
}

export interface Matching {
  /** By the element before. */
  matches: Map<LayoutElement, Match>;
  /** The state in which nothing more could be matched. */
  state: MatchState;
  /** The two trees are equal. */
  unchanged: boolean;
}

/** The surest matches come first, and then count as evidence for their neighbours. */
const BARS = [ENOUGH + 1.5, ENOUGH];
/** How far a match must lead every rival for either of its elements. */
const LEAD = 0.75;
/** Each pass reaches one level or one neighbour further. The limit keeps the cost linear. */
const MAX_PASSES = 12;

export function weigh(state: MatchState, before: LayoutElement, after: LayoutElement): Match {
  const evidence = [
    ...ownEvidence(state.screens, before, after),
    ...placeEvidence(state, before, after),
  ];
  return { before, after, evidence, points: total(evidence) };
}

/** The pairs above the bar in which each element is clearly the other's best. */
function clearWinners(state: MatchState, bar: number): Match[] {
  const standings = new Map<LayoutElement, { best: Match; second: number }>();
  const enter = (element: LayoutElement, match: Match): void => {
    const standing = standings.get(element);
    if (!standing) standings.set(element, { best: match, second: -Infinity });
    else if (match.points > standing.best.points)
      standings.set(element, { best: match, second: standing.best.points });
    else standing.second = Math.max(standing.second, match.points);
  };
  for (const before of state.before.unmatched) {
    for (const after of candidatesFor(state, before)) {
      if (!mayPair(state, before, after)) continue;
      const match = weigh(state, before, after);
      if (match.points < bar - LEAD) continue;
      enter(before, match);
      enter(after, match);
    }
  }
  const leads = (element: LayoutElement, match: Match): boolean => {
    const standing = standings.get(element);
    return standing?.best === match && match.points - standing.second >= LEAD;
  };
  return state.before.unmatched.flatMap((element) => {
    const best = standings.get(element)?.best;
    return best && best.points >= bar && leads(element, best) && leads(best.after, best)
      ? [best]
      : [];
  });
}

function isUnchanged(a: LayoutElement, b: LayoutElement | undefined): boolean {
  return (
    a.end === b?.end &&
    a.family === b.family &&
    a.id === b.id &&
    a.name === b.name &&
    sameRect(a.box, b.box)
  );
}

/** Matches the elements of two screens one to one. */
export function matchElements(screens: ScreenPair): Matching {
  const matches = new Map<LayoutElement, Match>();
  const partners = new Map<LayoutElement, LayoutElement>();
  const accept = (match: Match): void => {
    matches.set(match.before, match);
    partners.set(match.before, match.after).set(match.after, match.before);
  };

  // The two screens are each other's partner. If nothing differs, so is all in them.
  const { elements } = screens.before;
  const unchanged = elements.every((element) =>
    isUnchanged(element, screens.after.elements[element.index]),
  );
  const evidence: Evidence[] = [[4 * ENOUGH, 'same place on an unchanged screen']];
  for (const before of unchanged ? elements : elements.slice(0, 1)) {
    const after = screens.after.elements[before.index];
    if (after) accept({ before, after, evidence, points: total(evidence) });
  }

  let state = new MatchState(screens, partners);
  for (const bar of BARS) {
    for (let count = 0; count < MAX_PASSES; count++) {
      const winners = clearWinners(state, bar);
      if (winners.length === 0) break;
      winners.forEach(accept);
      state = new MatchState(screens, partners);
    }
  }
  return { matches, state, unchanged };
}
