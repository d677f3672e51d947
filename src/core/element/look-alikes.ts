import { sameRect } from '../screen/geometry';
import { holds, type LayoutElement } from './layout-elements';
import type { MatchState } from './match-state';
import { viewTypeOf } from './rows';

/** More than one of two labels in common, since two rows may well share a price or a date. */
const SAME_ROW = 0.55;
const SAME_ROW_OUT_OF_ORDER = 0.8;
const REWORDED_TITLE = 0.3;
const UNMOVED = 0.95;
const SIDES = ['previous', 'next'] as const;

/** Something that is true or not of an element before (`a`) and one after (`b`). */
type Test = (state: MatchState, a: LayoutElement, b: LayoutElement) => boolean;

/** The nearest matches within the same list. A toolbar above the list does not hold a row in place. */
function matchedSiblings(state: MatchState, a: LayoutElement): (LayoutElement | undefined)[] {
  return SIDES.map((side) => state.before[side](a)).map((each) =>
    holds(a.parent, each) ? each : undefined,
  );
}

function twinsOf(element: LayoutElement): LayoutElement[] {
  const isTwin = (other: LayoutElement): boolean =>
    other.name === element.name && viewTypeOf(other) === viewTypeOf(element);
  return element.parent?.children.filter(isTwin) ?? [];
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

const inMatchedRow: Test = (state, a, b) =>
  a.row !== undefined && state.agree(a.row, b.row) && !holds(a.row, a.scroller);

const canScroll: Test = (state, a, b) =>
  Boolean(a.scroller ?? b.scroller) && !inMatchedRow(state, a, b);

const unmovedInList: Test = (state, a, b) => state.nearnessBy(a.scroller, a, b) > UNMOVED;

const titlesDiffer: Test = ({ screens }, a, b) =>
  Boolean(a.title && b.title && screens.nameLikeness(a.title, b.title) < REWORDED_TITLE);

/** Several labels that only this row had are gone, which is more than a rewording. */
const showsOtherData: Test = (state, a, b) => {
  const own = a.name
    .split('\n')
    .filter((label) => state.screens.before.byLabel.get(label).length === 1)
    .filter((label) => /[\p{L}\p{N}]/u.test(label));
  const lost = own.length > 1 && !b.name.split('\n').some((label) => own.includes(label));
  return lost && !state.screens.translated && (!b.title || titlesDiffer(state, a, b));
};

/** What tells one entry of a list from the others. Any one is enough. */
const ENTRY_IDENTIFIERS = {
  uniqueName: ({ screens }, a, b) =>
    screens.ownName(a, b) || Boolean(a.title && b.title && screens.ownName(a.title, b.title)),

  uniqueId({ screens }, a, b) {
    // A tag such as row_3 may name a position in the list, and not what is shown there.
    const numbered = a.repeated && /\d/.test(a.id) && a.name !== b.name;
    const unique = [a, b].every(({ id }) => screens.count('byId', id) === 1);
    return unique && !numbered && screens.idLikeness(a, b) >= SAME_ROW;
  },

  matchedContents: (state, a, b) => (state.sharedContents(a, b) ?? 0) > 0.5,

  matchedCaption: (state, a, b) => a.name === b.name && state.sameCaption(a, b) === true,

  aloneInMatchedRow: (state, a, b) =>
    a.name === b.name &&
    inMatchedRow(state, a, b) &&
    [a, b].every((each) => twinsOf(each).length === 1),

  similarWords(state, a, b) {
    if (a.name === b.name || titlesDiffer(state, a, b)) return false;
    const inOrder = matchedSiblings(state, a).some(
      (sibling, at) => sibling && state.agree(sibling, state.after[SIDES[at] ?? 'next'](b)),
    );
    const needed = a.scroller && !inOrder ? SAME_ROW_OUT_OF_ORDER : SAME_ROW;
    return state.screens.nameLikeness(a, b) >= needed;
  },

  /** Unlabelled icons of a toolbar, none of which came or went. */
  fixedPosition: (_, a, b) =>
    a.name === b.name &&
    sameRect(a.box, b.box) &&
    !a.scroller &&
    !a.row &&
    a.end - a.index <= 2 &&
    twinsOf(a).filter(({ box }) => box.top === a.box.top).length ===
      twinsOf(b).filter(({ box }) => box.top === b.box.top).length,

  translatedInPlace: (state, a, b) =>
    state.screens.translated &&
    a.end - a.index === b.end - b.index &&
    state.nearness(a, b) > UNMOVED,

  twinInPlace(state, a, b) {
    if (a.name !== b.name || !state.sameSlot(a, b)) return false;
    const siblings = matchedSiblings(state, a);
    const beside = siblings.some((sibling) => state.nearnessBy(sibling, a, b) > UNMOVED);
    return (
      !canScroll(state, a, b) || siblings.every(Boolean) || beside || unmovedInList(state, a, b)
    );
  },

  /** When the last row on show is removed, the next slides into its place. So both ends must be held. */
  rewordedInPlace(state, a, b) {
    if (a.name === b.name || !state.sameSlot(a, b) || showsOtherData(state, a, b)) return false;
    const [previous, next] = matchedSiblings(state, a);
    const held = Boolean(next && (previous ?? unmovedInList(state, a, b)));
    const cannotSlide = !canScroll(state, a, b) || held || (showsItsEnd(a) && showsItsEnd(b));
    return cannotSlide && Boolean(previous ?? next ?? inMatchedRow(state, a, b));
  },
} satisfies Record<string, Test>;

/** What shows that something in a row belongs to the same record as before. Any one is enough. */
const ROW_IDENTIFIERS = {
  matchedRow: (state, a, b) => holds(state.partner(a.row), b) || holds(state.partner(b.row), a),

  matchedCaptionOrContents: (state, a, b) =>
    state.sameCaption(a, b) === true || state.sharedContents(a, b) === 1,

  /** A price or a badge can be unique on both screens and yet belong to two rows. A title cannot. */
  uniqueTitle: ({ screens }, a, b) =>
    screens.ownName(a, b) && (holds(a, a.row?.title) || holds(b, b.row?.title)),

  uniqueOutsideItsList: ({ screens }, a, b) =>
    (screens.ownId(a, b) || screens.ownName(a, b)) &&
    (!a.row || !b.row || viewTypeOf(a.row) !== viewTypeOf(b.row)),
} satisfies Record<string, Test>;

/** Compose has no node for a plain row, so there a switch belongs to the text on its line. */
const besideAnotherText: Test = (state, a, b) =>
  a.listed &&
  a.name === b.name &&
  state.sameCaption(a, b) === false &&
  !state.screens.ownName(a, b) &&
  !state.screens.ownId(a, b) &&
  !(a.row && state.agree(a.row, b.row));

const ENTRY_TESTS: Test[] = Object.values(ENTRY_IDENTIFIERS);
const ROW_TESTS: Test[] = Object.values(ROW_IDENTIFIERS);

/**
 * Look-alikes earn many points for their looks and their place, and lists move. So each needs
 * something that identifies it, which no number of points replaces.
 */
export const mayPair: Test = (state, a, b) => {
  const passes = (test: Test): boolean => test(state, a, b);
  const inRow = Boolean(a.row ?? b.row);
  const isEntry = a.listed || b.listed;
  return (
    (!inRow || ROW_TESTS.some(passes)) &&
    (!isEntry || ENTRY_TESTS.some(passes)) &&
    !passes(besideAnotherText)
  );
};
