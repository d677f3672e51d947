import { holds, type Part } from './parts';
import type { Round } from './round';
import { makeOf } from './rows';

/** More than one of two labels in common, since two rows may well share a price or a date. */
const SAME_ROW = 0.55;
const SAME_ROW_ANYWHERE = 0.8;
const UNMOVED = 0.95;

function sameCaption(round: Round, a: Part, b: Part): boolean {
  const caption = round.screens.before.captions[a.index];
  return caption !== undefined && round.agree(caption, round.screens.after.captions[b.index]);
}

/** What is in a row goes where the row goes. */
function followsRow(round: Round, a: Part, b: Part): boolean {
  const { screens } = round;
  if (!a.row && !b.row) return true;
  if (holds(round.partner(a.row), b) || holds(round.partner(b.row), a)) return true;
  if (!screens.ownId(a, b) && !screens.ownName(a, b)) return sameCaption(round, a, b);
  if (!a.row || !b.row || makeOf(a.row) !== makeOf(b.row)) return true;
  return screens.ownName(a, b) && (holds(a, a.row.title ?? a) || holds(b, b.row.title ?? b));
}

/** Without a row around it, a repeated control belongs to the text on its line. */
function followsCaption(round: Round, a: Part, b: Part): boolean {
  const { screens } = round;
  const [ours, theirs] = [screens.before.captions[a.index], screens.after.captions[b.index]];
  if (!ours || !theirs || round.agree(ours, theirs)) return true;
  if (a.row && round.agree(a.row, b.row)) return true;
  const anonymous = a.name === b.name && a.id === b.id && a.end - a.index <= 3;
  return !anonymous || !a.listed || screens.ownId(a, b) || screens.ownName(a, b);
}

/** Whether a row that nothing else identifies may be known by its place. */
function keepsSlot(round: Round, a: Part, b: Part): boolean {
  if (!round.sameSlot(a, b)) return false;
  const [previous, next] = [round.before.previous(a), round.before.next(a)];
  const unmoved = round.nearnessBy(a.scroller, a, b) > UNMOVED;
  if (a.name === b.name) return !a.scroller || Boolean(previous && next) || unmoved;

  const gap = round.before.gap(a)?.gap;
  if (!gap?.previous && !gap?.next) return false;
  const [ours = [], theirs = []] = [a, b].map((part) => part.name.split('\n'));
  const telling = ours.filter((label) => round.screens.before.byLabel.get(label).length === 1);
  if (telling.length > 1 && !telling.some((label) => theirs.includes(label))) return false;
  // When the last row on show is removed, the next one slides into its place.
  return !a.scroller || Boolean(next && (previous ?? unmoved)) || (endsList(a) && endsList(b));
}

/** Whether there is room after the list's last entry, so that no more are out of view. */
function endsList({ parent, scroller, box }: Part): boolean {
  const last = parent?.children.at(-1)?.box ?? box;
  const view = scroller?.box ?? box;
  const sideways = last.top === parent?.children[0]?.box.top;
  return sideways
    ? view.right - last.right > last.right - last.left
    : view.bottom - last.bottom > last.bottom - last.top;
}

function isSameRow(round: Round, a: Part, b: Part): boolean {
  const { screens } = round;
  if (!(a.listed || b.listed) || makeOf(a) !== makeOf(b)) return true;
  // A tag such as row_3 may name a position.
  if (
    screens.ownName(a, b) ||
    (screens.ownId(a, b) && !(a.repeated && /\d/.test(a.id) && a.name !== b.name && a.scroller))
  )
    return true;
  if (a.title && b.title && screens.ownName(a.title, b.title)) return true;
  if (sameCaption(round, a, b) && a.children.length <= 2) return true;
  if (a.name !== b.name) {
    const inOrder = (['previous', 'next'] as const).some((side) => {
      const neighbour = round.before[side](a);
      return neighbour && round.agree(neighbour, round.after[side](b));
    });
    const needed = a.scroller && !inOrder ? SAME_ROW_ANYWHERE : SAME_ROW;
    if (screens.nameLikeness(a, b) >= needed) return true;
  }
  return keepsSlot(round, a, b);
}

/**
 * Look-alikes earn many points for their looks and their place, and lists move. So these are
 * conditions, which no number of points outweighs.
 */
export function mayPair(round: Round, a: Part, b: Part): boolean {
  return followsRow(round, a, b) && followsCaption(round, a, b) && isSameRow(round, a, b);
}
