import { sizeOf } from '../screen/geometry';
import type { ScreenPair } from './screen-pair';
import { holds, showsText, type Family, type LayoutElement } from './layout-elements';
import type { MatchState } from './match-state';

/** Points for or against two elements being one element, and the phrase that says why. */
export type Evidence = [points: number, reason: string];

/** The points that make a match. A unique id or name earns them alone; place needs all the evidence. */
export const ENOUGH = 5;
const UNIQUE = 5.5;

const NO_EVIDENCE: Evidence = [0, ''];
/** A button may be a text, an icon, or a group that holds either. */
const BUTTON_FAMILIES: Family[] = ['text', 'image', 'group', 'blank'];

function idEvidence(screens: ScreenPair, a: LayoutElement, b: LayoutElement): Evidence {
  if (!a.id || !b.id) return a.id === b.id ? NO_EVIDENCE : [-0.5, ''];
  if (a.id === b.id) {
    // The framework gives its own ids to whatever fills a slot, such as a dialog's first button.
    const unique = a.nodes.some((node) => node.testTag) ? UNIQUE * screens.idTrust : 0;
    return [screens.ownId(a, b) ? Math.max(2, unique) : 1, 'same id'];
  }
  const against = screens.ownName(a, b) ? -1 : -2.5 * screens.idTrust;
  const points = against + 5 * screens.idLikeness(a, b);
  return [points, points > 0 ? 'similar id' : 'different id'];
}

function nameEvidence(screens: ScreenPair, a: LayoutElement, b: LayoutElement): Evidence {
  if (!a.name || !b.name) return a.labels.length + b.labels.length > 0 ? [-1.5, ''] : NO_EVIDENCE;
  if (a.figure && b.figure && a.name === b.name) return [1, 'same label'];
  if (screens.sameName(a, b)) return [screens.ownName(a, b) ? UNIQUE : 2.5, 'same label'];
  if (screens.translated) return [0, 'translated'];
  // An icon font is renumbered whenever it is rebuilt.
  if (a.terms.length + b.terms.length === 0) return NO_EVIDENCE;
  // An icon's description names what it does, and is reworded less often than a text on show.
  const against = [a, b].every((each) => each.family === 'image' && !showsText(each)) ? -2.5 : -1.5;
  const stillThere = a.labels.some((label) => screens.after.byLabel.get(label).length > 0);
  const points = Math.min(stillThere ? 1 : 4, against + 7 * screens.nameLikeness(a, b));
  if (points > 0) return [points, 'similar label'];
  const pattern = (element: LayoutElement): string => element.name.replace(/\p{N}+/gu, '0');
  return pattern(a) === pattern(b) ? [0, 'different number'] : [points, 'different label'];
}

function roleEvidence(a: LayoutElement, b: LayoutElement): Evidence {
  if (a.family === b.family) return a.control === b.control ? [0.5, 'same role'] : [-1, ''];
  const plain = [a, b].every((element) => BUTTON_FAMILIES.includes(element.family));
  if (a.control && b.control) return [plain ? 0 : -1.5, 'different role'];
  const swapsLeafForGroup = (a.family === 'group') !== (b.family === 'group');
  return [swapsLeafForGroup ? -3 : -2, 'different role'];
}

function sizeEvidence(screens: ScreenPair, a: LayoutElement, b: LayoutElement): Evidence {
  const [was, now] = [sizeOf(a.box), sizeOf(b.box)];
  const [width = 0, height = 0] = (['width', 'height'] as const).map((side) => {
    const ratios = [screens.scale, screens.zoom].map((scale) => (was[side] * scale) / now[side]);
    return Math.max(...ratios.map((ratio) => Math.min(ratio, 1 / ratio)));
  });
  // A text is as wide as its words.
  const share = showsText(a) ? (width + 3 * height) / 4 : (width + height) / 2;
  return [Math.max(-1, 3 * share - 2), share > 0.9 ? 'same size' : ''];
}

/** Tells a container from the one just inside it, which has the same size and contents. */
function structureEvidence(a: LayoutElement, b: LayoutElement): Evidence {
  const same = a.children.length === b.children.length && a.end - a.index === b.end - b.index;
  return same && a.children.length > 0 ? [1, 'same structure'] : NO_EVIDENCE;
}

/** What the two elements say of themselves. */
export function ownEvidence(screens: ScreenPair, a: LayoutElement, b: LayoutElement): Evidence[] {
  return [
    idEvidence(screens, a, b),
    nameEvidence(screens, a, b),
    roleEvidence(a, b),
    sizeEvidence(screens, a, b),
    structureEvidence(a, b),
  ];
}

function contentsEvidence(state: MatchState, a: LayoutElement, b: LayoutElement): Evidence {
  const share = state.sharedContents(a, b);
  if (share === undefined) return NO_EVIDENCE;
  return [-3 + 8 * share, share > 0.5 ? 'same contents' : 'different contents'];
}

function containerEvidence(state: MatchState, a: LayoutElement, b: LayoutElement): Evidence {
  const [ours, theirs] = [state.before.container(a), state.after.container(b)];
  if (state.agree(ours, theirs)) return ours?.parent ? [1, 'same container'] : NO_EVIDENCE;
  const wrapped = holds(state.partner(ours), b) || holds(state.partner(theirs), a);
  return wrapped ? NO_EVIDENCE : [-1, 'different container'];
}

function neighbourEvidence(state: MatchState, a: LayoutElement, b: LayoutElement): Evidence {
  const sides = (['previous', 'next'] as const).filter((side) =>
    state.agree(state.before[side](a), state.after[side](b)),
  );
  // Being alone on both screens says nothing.
  const anchored =
    state.before.container(a)?.parent ?? state.before.previous(a) ?? state.before.next(a);
  if (!anchored || sides.length === 0) return NO_EVIDENCE;
  if (state.sameSlot(a, b)) return [3, 'same place among its neighbours'];
  return [0.6 * sides.length, sides.length > 1 ? 'between the same neighbours' : 'same neighbour'];
}

function captionEvidence(state: MatchState, a: LayoutElement, b: LayoutElement): Evidence {
  const same = state.sameCaption(a, b);
  if (same) return [1.5, 'beside the same text'];
  const taken = state.partner(state.screens.before.captions[a.index]);
  return same === false && taken ? [-1.5, 'beside another text'] : NO_EVIDENCE;
}

/** What the elements matched so far say of the two. */
export function placeEvidence(state: MatchState, a: LayoutElement, b: LayoutElement): Evidence[] {
  const nearness = state.nearness(a, b);
  return [
    contentsEvidence(state, a, b),
    containerEvidence(state, a, b),
    neighbourEvidence(state, a, b),
    captionEvidence(state, a, b),
    [2 * nearness, nearness > 0.7 ? 'where its neighbours put it' : ''],
  ];
}

export function total(evidence: Evidence[]): number {
  return evidence.reduce((sum, [points]) => sum + points, 0);
}

/** From 0 to 100, and 60 where the points are just enough. It is an order, not a probability. */
export function scoreOf(points: number): number {
  return Math.round(100 / (1 + Math.exp((ENOUGH - points) / 2) / 1.5));
}
