import { sameRect } from '../screen/geometry';
import { candidatesFor } from './candidates';
import type { Comparison } from './comparison';
import { ENOUGH, ownClues, placeClues, total, type Clue } from './evidence';
import { mayPair } from './look-alikes';
import type { Part } from './parts';
import { Round } from './round';

export interface Match {
  before: Part;
  after: Part;
  clues: Clue[];
  points: number;
}

export interface Matching {
  /** By the part before. */
  matches: Map<Part, Match>;
  /** The state in which nothing more could be matched. */
  last: Round;
}

/** The surest matches come first, and then count as evidence for their neighbours. */
const BARS = [ENOUGH + 1.5, ENOUGH];
/** How far a match must lead every rival for either of its parts. */
const LEAD = 0.75;
/** Each round reaches one level or one neighbour further. The limit keeps the cost linear. */
const MAX_ROUNDS = 12;

export function weigh(round: Round, before: Part, after: Part): Match {
  const clues = [...ownClues(round.screens, before, after), ...placeClues(round, before, after)];
  return { before, after, clues, points: total(clues) };
}

/** The pairs above the bar in which each part is clearly the other's best. */
function clearWinners(round: Round, bar: number): Match[] {
  const standings = new Map<Part, { best: Match; second: number }>();
  const enter = (part: Part, match: Match): void => {
    const standing = standings.get(part);
    if (!standing) standings.set(part, { best: match, second: -Infinity });
    else if (match.points > standing.best.points)
      standings.set(part, { best: match, second: standing.best.points });
    else standing.second = Math.max(standing.second, match.points);
  };
  for (const before of round.before.unmatched) {
    for (const after of candidatesFor(round, before)) {
      if (!mayPair(round, before, after)) continue;
      const match = weigh(round, before, after);
      if (match.points < bar - LEAD) continue;
      enter(before, match);
      enter(after, match);
    }
  }
  const leads = (part: Part, match: Match): boolean => {
    const standing = standings.get(part);
    return standing?.best === match && match.points - standing.second >= LEAD;
  };
  return round.before.unmatched.flatMap((part) => {
    const best = standings.get(part)?.best;
    return best && best.points >= bar && leads(part, best) && leads(best.after, best) ? [best] : [];
  });
}

function isUnchanged(a: Part, b: Part | undefined): boolean {
  return (
    a.end === b?.end &&
    a.family === b.family &&
    a.id === b.id &&
    a.name === b.name &&
    sameRect(a.box, b.box)
  );
}

/** Matches the parts of two screens one to one. */
export function matchParts(screens: Comparison): Matching {
  const matches = new Map<Part, Match>();
  const partners = new Map<Part, Part>();
  const accept = (match: Match): void => {
    matches.set(match.before, match);
    partners.set(match.before, match.after).set(match.after, match.before);
  };

  // The two screens are each other's partner. If nothing differs, so is all in them.
  const { parts } = screens.before;
  const unchanged = parts.every((part) => isUnchanged(part, screens.after.parts[part.index]));
  const clues: Clue[] = [[4 * ENOUGH, 'nothing on the screen changed']];
  for (const before of unchanged ? parts : parts.slice(0, 1)) {
    const after = screens.after.parts[before.index];
    if (after) accept({ before, after, clues, points: total(clues) });
  }

  let round = new Round(screens, partners);
  for (const bar of BARS) {
    for (let count = 0; count < MAX_ROUNDS; count++) {
      const winners = clearWinners(round, bar);
      if (winners.length === 0) break;
      winners.forEach(accept);
      round = new Round(screens, partners);
    }
  }
  return { matches, last: round };
}
