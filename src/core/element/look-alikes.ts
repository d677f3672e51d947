import { holds, type Part } from './parts';
import type { Round } from './round';
import { makeOf } from './rows';

/** More than one of two labels in common, since two rows may well share a price or a date. */
const SAME_ROW = 0.55;
const SAME_ROW_OUT_OF_ORDER = 0.8;
const REWORDED_TITLE = 0.3;
const UNMOVED = 0.95;

/** Whether it has no words of its own to be known by, as a switch or a Delete button has not. */
function isAnonymous({ screens }: Round, a: Part, b: Part): boolean {
  return a.name === b.name && !screens.ownName(a, b) && !screens.ownId(a, b);
}

/** Whether the two are in matched rows, and do not scroll within them. */
function inMatchedRow(round: Round, a: Part, b: Part): boolean {
  return a.row !== undefined && round.agree(a.row, b.row) && !holds(a.row, a.scroller);
}

/** The nearest match within the same list. A toolbar above the list does not hold a row in place. */
function sibling(round: Round, part: Part, side: 'previous' | 'next'): Part | undefined {
  const neighbour = round.before[side](part);
  return holds(part.parent, neighbour) ? neighbour : undefined;
}

function hasTwin(part: Part): boolean {
  const isTwin = (other: Part): boolean =>
    other !== part && other.name === part.name && makeOf(other) === makeOf(part);
  return part.parent?.children.some(isTwin) ?? false;
}

/** What is in a row goes where the row goes. */
function followsRow(round: Round, a: Part, b: Part): boolean {
  const { screens } = round;
  if (!a.row && !b.row) return true;
  if (holds(round.partner(a.row), b) || holds(round.partner(b.row), a)) return true;
  if (!screens.ownId(a, b) && !screens.ownName(a, b)) {
    return round.sameCaption(a, b) === true || round.sharedContents(a, b) === 1;
  }
  if (!a.row || !b.row || makeOf(a.row) !== makeOf(b.row)) return true;
  // A price or a badge can be unique on both screens and yet belong to two rows. A title cannot.
  return screens.ownName(a, b) && (holds(a, a.row.title) || holds(b, b.row.title));
}

/** Compose has no node for a plain row, so there a control belongs to the text on its line. */
function followsCaption(round: Round, a: Part, b: Part): boolean {
  if (!a.listed || !isAnonymous(round, a, b) || (a.row && round.agree(a.row, b.row))) return true;
  return round.sameCaption(a, b) !== false;
}

/** Whether there is room after the list's last entry, so that no more are out of view. */
function showsItsEnd({ parent, scroller, box }: Part): boolean {
  const last = parent?.children.at(-1)?.box ?? box;
  const view = scroller?.box ?? box;
  const sideways = last.top === parent?.children[0]?.box.top;
  return sideways
    ? view.right - last.right > last.right - last.left
    : view.bottom - last.bottom > last.bottom - last.top;
}

/** Whether a row changed more than a rewording would change it. */
function saysSomethingElse({ screens }: Round, a: Part, b: Part): boolean {
  const telling = a.name
    .split('\n')
    .filter(
      (label) => screens.before.byLabel.get(label).length === 1 && /[\p{L}\p{N}]/u.test(label),
    );
  if (telling.length < 2 || b.name.split('\n').some((label) => telling.includes(label)))
    return false;
  return !a.title || !b.title || screens.nameLikeness(a.title, b.title) < REWORDED_TITLE;
}

/** Whether a row that nothing else identifies may be known by its place. */
function keepsSlot(round: Round, a: Part, b: Part): boolean {
  if (!round.sameSlot(a, b)) return false;
  const [previous, next] = [sibling(round, a, 'previous'), sibling(round, a, 'next')];
  const inRow = inMatchedRow(round, a, b);
  const view = inRow ? undefined : (a.scroller ?? b.scroller);
  const unmoved = round.nearnessBy(a.scroller, a, b) > UNMOVED;
  if (a.name === b.name) {
    const besideMatch = [previous, next].some((guide) => round.nearnessBy(guide, a, b) > UNMOVED);
    return !view || Boolean(previous && next) || besideMatch || unmoved;
  }

  if ((!previous && !next && !inRow) || saysSomethingElse(round, a, b)) return false;
  // When the last row on show is removed, the next one slides into its place.
  return !view || Boolean(next && (previous ?? unmoved)) || (showsItsEnd(a) && showsItsEnd(b));
}

function readsAlike(round: Round, a: Part, b: Part): boolean {
  const { screens } = round;
  // In a short list, two rows can share all but their titles.
  if (a.title && b.title && screens.nameLikeness(a.title, b.title) < REWORDED_TITLE) return false;
  const inOrder = (['previous', 'next'] as const).some((side) => {
    const neighbour = sibling(round, a, side);
    return neighbour && round.agree(neighbour, round.after[side](b));
  });
  return screens.nameLikeness(a, b) >= (a.scroller && !inOrder ? SAME_ROW_OUT_OF_ORDER : SAME_ROW);
}

function isSameEntry(round: Round, a: Part, b: Part): boolean {
  const { screens } = round;
  if (!a.listed && !b.listed) return true;
  if (screens.ownName(a, b) || (a.title && b.title && screens.ownName(a.title, b.title)))
    return true;
  // A tag such as row_3 may name a position in the list, and not what is shown there.
  const numbered = a.repeated && /\d/.test(a.id) && a.name !== b.name;
  const unique = [a, b].every(({ id }) => screens.count('byId', id) === 1);
  if (unique && !numbered && screens.idLikeness(a, b) >= SAME_ROW) return true;
  if ((round.sharedContents(a, b) ?? 0) > 0.5) return true;
  if (a.name === b.name) {
    const alone = inMatchedRow(round, a, b) && !hasTwin(a) && !hasTwin(b);
    return alone || round.sameCaption(a, b) === true || keepsSlot(round, a, b);
  }
  return readsAlike(round, a, b) || keepsSlot(round, a, b);
}

/**
 * Look-alikes earn many points for their looks and their place, and lists move. So these are
 * conditions, which no number of points outweighs.
 */
export function mayPair(round: Round, a: Part, b: Part): boolean {
  return followsRow(round, a, b) && followsCaption(round, a, b) && isSameEntry(round, a, b);
}
