import { sizeOf } from '../screen/geometry';
import type { Comparison } from './comparison';
import { holds, type Family, type Part } from './parts';
import type { Round } from './round';

/** Points for or against two parts being one element, and the phrase that says why. */
export type Clue = [points: number, reason: string];

/** The points that make a match. A unique id or name earns them alone; place needs every clue. */
export const ENOUGH = 5;
const UNIQUE = 5.5;

const NO_CLUE: Clue = [0, ''];
/** A button may be a text, an icon, or a group that holds either. */
const BUTTON_FAMILIES: Family[] = ['text', 'image', 'group', 'blank'];

function idClue(screens: Comparison, a: Part, b: Part): Clue {
  if (!a.id || !b.id) return a.id === b.id ? NO_CLUE : [-0.5, ''];
  if (a.id === b.id) {
    // The framework gives its own ids to whatever fills a slot, such as a dialog's first button.
    const unique = a.nodes.some((node) => node.testTag) ? UNIQUE * screens.idTrust : 0;
    return [screens.ownId(a, b) ? Math.max(2, unique) : 1, 'same id'];
  }
  const against = screens.ownName(a, b) ? -1 : -2.5 * screens.idTrust;
  const points = against + 5 * screens.idLikeness(a, b);
  return [points, points > 0 ? 'similar id' : 'different id'];
}

function nameClue(screens: Comparison, a: Part, b: Part): Clue {
  if (!a.name || !b.name) return a.labels.length + b.labels.length > 0 ? [-1.5, ''] : NO_CLUE;
  if (screens.sameName(a, b)) return [screens.ownName(a, b) ? UNIQUE : 2.5, 'same label'];
  // An icon font is renumbered whenever it is rebuilt.
  if (a.terms.length + b.terms.length === 0) return NO_CLUE;
  // An icon's description names what it does, and is reworded less often than a text on show.
  const against = a.family === 'image' && b.family === 'image' ? -2.5 : -1.5;
  const stillThere = a.labels.some((label) => screens.after.byLabel.get(label).length > 0);
  const points = Math.min(stillThere ? 1 : 4, against + 7 * screens.nameLikeness(a, b));
  if (points > 0) return [points, 'similar label'];
  const pattern = (part: Part): string => part.name.replace(/\p{N}+/gu, '0');
  return pattern(a) === pattern(b) ? [0, 'different number'] : [points, 'different label'];
}

function roleClue(a: Part, b: Part): Clue {
  if (a.family === b.family) return a.control === b.control ? [0.5, 'same role'] : [-1, ''];
  const plain = [a, b].every((part) => BUTTON_FAMILIES.includes(part.family));
  if (a.control && b.control) return [plain ? 0 : -1.5, 'different role'];
  const swapsLeafForGroup = (a.family === 'group') !== (b.family === 'group');
  return [swapsLeafForGroup ? -3 : -2, 'different role'];
}

function sizeClue(screens: Comparison, a: Part, b: Part): Clue {
  const [was, now] = [sizeOf(a.box), sizeOf(b.box)];
  const [width = 0, height = 0] = (['width', 'height'] as const).map((side) => {
    const ratio = (was[side] * screens.scale) / now[side];
    return Math.min(ratio, 1 / ratio);
  });
  // A text is as wide as its words.
  const share = a.family === 'text' ? (width + 3 * height) / 4 : (width + height) / 2;
  return [Math.max(-1, 3 * share - 2), share > 0.9 ? 'same size' : ''];
}

/** Tells a container from the one just inside it, which has the same size and contents. */
function structureClue(a: Part, b: Part): Clue {
  const same = a.children.length === b.children.length && a.end - a.index === b.end - b.index;
  return same && a.children.length > 0 ? [1, 'same structure'] : NO_CLUE;
}

/** What the two parts say of themselves. */
export function ownClues(screens: Comparison, a: Part, b: Part): Clue[] {
  return [
    idClue(screens, a, b),
    nameClue(screens, a, b),
    roleClue(a, b),
    sizeClue(screens, a, b),
    structureClue(a, b),
  ];
}

function contentsClue(round: Round, a: Part, b: Part): Clue {
  const share = round.sharedContents(a, b);
  if (share === undefined) return NO_CLUE;
  return [-3 + 8 * share, share > 0.5 ? 'same contents' : 'different contents'];
}

function holderClue(round: Round, a: Part, b: Part): Clue {
  const [ours, theirs] = [round.before.holder(a), round.after.holder(b)];
  if (round.agree(ours, theirs)) return ours?.parent ? [1, 'same container'] : NO_CLUE;
  const wrapped = holds(round.partner(ours), b) || holds(round.partner(theirs), a);
  return wrapped ? NO_CLUE : [-1, 'different container'];
}

function neighbourClue(round: Round, a: Part, b: Part): Clue {
  const sides = (['previous', 'next'] as const).filter((side) =>
    round.agree(round.before[side](a), round.after[side](b)),
  );
  // Being alone on both screens says nothing.
  const anchored =
    round.before.holder(a)?.parent ?? round.before.previous(a) ?? round.before.next(a);
  if (!anchored || sides.length === 0) return NO_CLUE;
  if (round.sameSlot(a, b)) return [3, 'same place among its neighbours'];
  return [0.6 * sides.length, sides.length > 1 ? 'between the same neighbours' : 'same neighbour'];
}

function captionClue(round: Round, a: Part, b: Part): Clue {
  const same = round.sameCaption(a, b);
  if (same) return [1.5, 'beside the same text'];
  const taken = round.partner(round.screens.before.captions[a.index]);
  return same === false && taken ? [-1.5, 'beside another text'] : NO_CLUE;
}

/** What the parts matched so far say of the two. */
export function placeClues(round: Round, a: Part, b: Part): Clue[] {
  const nearness = round.nearness(a, b);
  return [
    contentsClue(round, a, b),
    holderClue(round, a, b),
    neighbourClue(round, a, b),
    captionClue(round, a, b),
    [2 * nearness, nearness > 0.7 ? 'where its neighbours put it' : ''],
  ];
}

export function total(clues: Clue[]): number {
  return clues.reduce((sum, [points]) => sum + points, 0);
}

/** From 0 to 100, and 60 where the points are just enough. It is an order, not a probability. */
export function scoreOf(points: number): number {
  return Math.round(100 / (1 + Math.exp((ENOUGH - points) / 2) / 1.5));
}
