import { holds, type LayoutElement } from './layout-elements';
import type { MatchState } from './match-state';
import { viewTypeOf } from './rows';

/** More than one of two labels in common, since two rows may well share a price or a date. */
const SAME_ROW = 0.55;
const SAME_ROW_OUT_OF_ORDER = 0.8;
const REWORDED_TITLE = 0.3;
const UNMOVED = 0.95;

/** Whether it has no words of its own to be known by, as a switch or a Delete button has not. */
function isAnonymous({ screens }: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  return a.name === b.name && !screens.ownName(a, b) && !screens.ownId(a, b);
}

/** Whether the two are in matched rows, and do not scroll within them. */
function inMatchedRow(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  return a.row !== undefined && state.agree(a.row, b.row) && !holds(a.row, a.scroller);
}

/** The nearest match within the same list. A toolbar above the list does not hold a row in place. */
function sibling(
  state: MatchState,
  element: LayoutElement,
  side: 'previous' | 'next',
): LayoutElement | undefined {
  const neighbour = state.before[side](element);
  return holds(element.parent, neighbour) ? neighbour : undefined;
}

function hasTwin(element: LayoutElement): boolean {
  const isTwin = (other: LayoutElement): boolean =>
    other !== element && other.name === element.name && viewTypeOf(other) === viewTypeOf(element);
  return element.parent?.children.some(isTwin) ?? false;
}

/** What is in a row goes where the row goes. */
function followsRow(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  const { screens } = state;
  if (!a.row && !b.row) return true;
  if (holds(state.partner(a.row), b) || holds(state.partner(b.row), a)) return true;
  if (!screens.ownId(a, b) && !screens.ownName(a, b)) {
    return state.sameCaption(a, b) === true || state.sharedContents(a, b) === 1;
  }
  if (!a.row || !b.row || viewTypeOf(a.row) !== viewTypeOf(b.row)) return true;
  // A price or a badge can be unique on both screens and yet belong to two rows. A title cannot.
  return screens.ownName(a, b) && (holds(a, a.row.title) || holds(b, b.row.title));
}

/** Compose has no node for a plain row, so there a control belongs to the text on its line. */
function followsCaption(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  if (!a.listed || !isAnonymous(state, a, b) || (a.row && state.agree(a.row, b.row))) return true;
  return state.sameCaption(a, b) !== false;
}

/** Whether there is room after the list's last entry, so that no more are out of view. */
function showsItsEnd({ parent, scroller, box }: LayoutElement): boolean {
  const last = parent?.children.at(-1)?.box ?? box;
  const view = scroller?.box ?? box;
  const sideways = last.top === parent?.children[0]?.box.top;
  return sideways
    ? view.right - last.right > last.right - last.left
    : view.bottom - last.bottom > last.bottom - last.top;
}

/** Whether a row changed more than a rewording would change it. */
function saysSomethingElse({ screens }: MatchState, a: LayoutElement, b: LayoutElement): boolean {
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
function keepsSlot(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  if (!state.sameSlot(a, b)) return false;
  const [previous, next] = [sibling(state, a, 'previous'), sibling(state, a, 'next')];
  const inRow = inMatchedRow(state, a, b);
  const view = inRow ? undefined : (a.scroller ?? b.scroller);
  const unmoved = state.nearnessBy(a.scroller, a, b) > UNMOVED;
  if (a.name === b.name) {
    const besideMatch = [previous, next].some((guide) => state.nearnessBy(guide, a, b) > UNMOVED);
    return !view || Boolean(previous && next) || besideMatch || unmoved;
  }

  if ((!previous && !next && !inRow) || saysSomethingElse(state, a, b)) return false;
  // When the last row on show is removed, the next one slides into its place.
  return !view || Boolean(next && (previous ?? unmoved)) || (showsItsEnd(a) && showsItsEnd(b));
}

function readsAlike(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  const { screens } = state;
  // In a short list, two rows can share all but their titles.
  if (a.title && b.title && screens.nameLikeness(a.title, b.title) < REWORDED_TITLE) return false;
  const inOrder = (['previous', 'next'] as const).some((side) => {
    const neighbour = sibling(state, a, side);
    return neighbour && state.agree(neighbour, state.after[side](b));
  });
  return screens.nameLikeness(a, b) >= (a.scroller && !inOrder ? SAME_ROW_OUT_OF_ORDER : SAME_ROW);
}

function isSameEntry(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  const { screens } = state;
  if (!a.listed && !b.listed) return true;
  if (screens.ownName(a, b) || (a.title && b.title && screens.ownName(a.title, b.title)))
    return true;
  // A tag such as row_3 may name a position in the list, and not what is shown there.
  const numbered = a.repeated && /\d/.test(a.id) && a.name !== b.name;
  const unique = [a, b].every(({ id }) => screens.count('byId', id) === 1);
  if (unique && !numbered && screens.idLikeness(a, b) >= SAME_ROW) return true;
  if ((state.sharedContents(a, b) ?? 0) > 0.5) return true;
  if (a.name === b.name) {
    const alone = inMatchedRow(state, a, b) && !hasTwin(a) && !hasTwin(b);
    return alone || state.sameCaption(a, b) === true || keepsSlot(state, a, b);
  }
  return readsAlike(state, a, b) || keepsSlot(state, a, b);
}

/**
 * Look-alikes earn many points for their looks and their place, and lists move. So these are
 * conditions, which no number of points outweighs.
 */
export function mayPair(state: MatchState, a: LayoutElement, b: LayoutElement): boolean {
  return followsRow(state, a, b) && followsCaption(state, a, b) && isSameEntry(state, a, b);
}
