import type { Screen } from '../schema/screen';
import { centreOf, clamp, overlapArea, scaleRect, sizeOf } from '../screen/geometry';
import type { IndexedScreen } from './indexed-screen';
import type { LayoutElement } from './layout-elements';
import { layoutLikeness } from './layout-likeness';
import type { MatchState } from './match-state';
import type { Matching } from './matching';
import { heightOf, isButtonLabel, pageOf, type Regions } from './regions';
import { hasWords, likeness } from './wording';

/** Each piece is from 0 to 1. */
export interface ScreenEvidence {
  /** The trees are equal. */
  unchanged: number;
  /** The share of the body's labels and ids that both have. */
  sameWords: number;
  /** Like elements in the same places, whatever they say. */
  sameLayout: number;
  /** Like elements, wherever they are. */
  sameStyles: number;
  /** The same styles in another language. */
  translated: number;
  sameTitle: number;
  otherTitle: number;
  sameControls: number;
  /** Controls that only one of them has. */
  otherControls: number;
  sameTab: number;
  otherTab: number;
  /** The other tab is one of the bottom bar. */
  otherDestination: number;
  /** Under the same title, one only says that it has nothing to show. */
  emptyState: number;
  /** The bodies have nothing in common, or only one is a list. */
  otherBody: number;
  /** Under the same title, only one has a way back. */
  otherDepth: number;
  otherActivity: number;
  /** Weak, since a debug build often has a package of its own. */
  otherPackage: number;
}

/** One screen's regions, without what lies outside the other's view or under its covers. */
interface View extends Regions {
  screen: IndexedScreen;
  comparable: LayoutElement[];
}

/** "OK" is on many screens and a sentence on few. */
const MAX_WEIGHT = 4;
/** A restyled label keeps this much of its height. A row's name that became a heading does not. */
const RESTYLED = 0.7;
const REWORDED = 0.4;
/** Bodies that share less than this of their words, and of their styles, have nothing in common. */
const RELATED = 0.3;
const SEVERAL = 4;

/** How far the page has scrolled, going by the labels that both screens have once. */
export function scrollOffset({ matches, state: { screens } }: Matching): number {
  const offsets = [...matches.values()]
    .filter(({ before: a, after: b }) => pageOf(a) && pageOf(b) && a.box.left === b.box.left)
    .filter(({ before: a, after: b }) => a.labels.length > 0 && screens.ownName(a, b))
    .map(({ before, after }) => after.box.top - before.box.top);
  return offsets.sort((a, b) => a - b)[offsets.length >> 1] ?? 0;
}

function viewOf(screen: IndexedScreen, other: IndexedScreen, offset: number): View {
  const { regions } = screen;
  const isHidden = (element: LayoutElement): boolean => {
    const page = pageOf(element)?.box;
    const y = centreOf(element.box).yInWindow + offset;
    if (page && offset !== 0 && (y < page.top || y > page.bottom)) return true;
    return other.screen.covers?.some((cover) => overlapArea(cover, element.box) > 0) ?? false;
  };
  const title = regions.title && !isHidden(regions.title) ? regions.title : undefined;
  return { ...regions, screen, title, comparable: regions.body.filter((each) => !isHidden(each)) };
}

/** The share of a body's words and ids that the other screen has, in a like role. */
function wordsKept(state: MatchState, view: View, scale: number): number {
  const { screens } = state;
  let kept = 0;
  // One shared word proves little, even if there is no other.
  let all = 1;
  for (const element of view.comparable) {
    const [label] = element.labels;
    if (!label && !element.node.testTag) continue;
    const copies = label ? view.screen.byLabel.get(label) : view.screen.byId.get(element.id);
    // What every row says belongs to the row's style.
    if (element.row && copies.length > 2) continue;
    const words = (label ? element.terms.length : 0) + (element.node.testTag ? 1 : 0);
    const weight = clamp(words, 1, MAX_WEIGHT) / (copies.length || 1);
    all += weight;
    const other = state.partner(element);
    if (!other) continue;
    const growth = heightOf(other) / (heightOf(element) * scale);
    const likeRole = Math.min(growth, 1 / growth) >= RESTYLED ? 1 : 0.5;
    if (element.node.testTag && screens.ownId(element, other)) kept += weight;
    else if (screens.sameName(element, other)) kept += weight * likeRole;
    else if (screens.nameLikeness(element, other) >= REWORDED) kept += (weight * likeRole) / 2;
  }
  return kept / all;
}

function titleEvidence(
  { screens }: MatchState,
  was: View,
  now: View,
): [same: number, other: number] {
  if (!was.title || !now.title) return [0, 0];
  if (screens.sameName(was.title, now.title)) return [1, 0];
  if (likeness(was.title.terms, now.title.terms, () => 1) >= REWORDED) return [0, 0.3];
  // The first line of a page may be a greeting, or whatever has scrolled there.
  return [0, pageOf(was.title) || pageOf(now.title) ? 0.4 : 1];
}

/** For each kind of control, how surely the other screen has it. A row is data, and no control. */
function controlsKept(state: MatchState, view: View, other: View): number[] {
  const kinds = new Map<string, number>();
  for (const element of [...view.topBar, ...view.comparable]) {
    const key = element.node.testTag ?? element.name;
    if (!element.control || !key || (element.listed && pageOf(element) && !element.row)) continue;
    const { byId, byLabel, byName } = other.screen;
    const namesakes = [byId.get(key), byLabel.get(element.name), byName.get(element.name)];
    const kept = namesakes.some(({ length }) => length > 0) ? 1 : state.partner(element) ? 0.5 : 0;
    kinds.set(key, Math.max(kept, kinds.get(key) ?? 0));
  }
  return [...kinds.values()];
}

function tabLabel({ screen }: View, tab: LayoutElement): string | undefined {
  return screen.elements.slice(tab.index, tab.end).flatMap(({ labels }) => labels)[0];
}

/** Nothing if the later screen has no such bar of tabs. */
function isStillSelected(
  tab: LayoutElement,
  was: View,
  now: View,
  scale: number,
): boolean | undefined {
  const label = tabLabel(was, tab);
  // A selected day or page number is data.
  if (label && !hasWords(label)) return undefined;
  if (label && now.tabs.some((other) => tabLabel(now, other) === label)) return true;
  const { xInWindow: x, yInWindow: y } = centreOf(scaleRect(tab.box, scale));
  const inBar = now.tabs.filter(({ box }) => box.top <= y && y <= box.bottom);
  const atBottom = was.navigation.includes(tab)
    ? now.tabs.filter((each) => now.navigation.includes(each))
    : [];
  const rivals = [...inBar, ...atBottom];
  return rivals.length > 0 ? rivals.some(({ box }) => box.left <= x && x <= box.right) : undefined;
}

/** A few centred lines, such as "No lists yet", where rows would be. */
function showsEmptyState({ body, window }: View): boolean {
  const centre = centreOf(window);
  const { width, height } = sizeOf(window);
  const lines = body.filter((each) => each.labels.length > 0 && !isButtonLabel(each));
  const centred = lines.filter(({ box }) => {
    const { xInWindow: x, yInWindow: y } = centreOf(box);
    return (
      Math.abs(x - centre.xInWindow) < width / 50 && Math.abs(y - centre.yInWindow) < height / 4
    );
  });
  const hasField = body.some(({ family }) => family === 'field');
  return !hasField && lines.length <= SEVERAL && 2 * centred.length >= Math.max(1, lines.length);
}

function hasList({ body }: View): boolean {
  return body.some((each) => each.row && pageOf(each));
}

/** A control before the title, which is on its right in a right-to-left layout. */
function hasUpButton({ title, topBar, window }: View): boolean {
  if (!title) return false;
  const rightToLeft = title.box.left > centreOf(window).xInWindow;
  return topBar.some(
    ({ control, box }) =>
      control && (rightToLeft ? box.left >= title.box.right : box.right <= title.box.left),
  );
}

function differ(a: string | undefined, b: string | undefined): boolean {
  return Boolean(a && b && a !== b);
}

export function inOtherActivity(before: Screen, after: Screen): boolean {
  return differ(before.activityName, after.activityName);
}

export function screenEvidence(matching: Matching): ScreenEvidence {
  const { state } = matching;
  const { before, after, scale, zoom } = state.screens;
  const offset = scrollOffset(matching);
  const was = viewOf(before, after, offset);
  const now = viewOf(after, before, -offset);

  const sameWords = Math.sqrt(wordsKept(state, was, scale) * wordsKept(state, now, 1 / scale));
  const layout = layoutLikeness(was, now, zoom);
  const [sameTitle, otherTitle] = titleEvidence(state, was, now);
  const controls = [...controlsKept(state, was, now), ...controlsKept(state, now, was)];
  const controlShare = (kept: number): number =>
    controls.filter((each) => each === kept).length / Math.max(controls.length, 2 * SEVERAL);
  const emptyState = sameTitle * Number(showsEmptyState(was) || showsEmptyState(now));
  const unrelated = Math.max(0, 1 - Math.max(sameWords, layout.styles) / RELATED);
  const tabs = was.tabs
    .map((tab) => ({ tab, selected: isStillSelected(tab, was, now, scale) }))
    .filter(({ selected }) => selected !== undefined);
  const otherTabs = tabs.filter(({ selected }) => !selected);

  return {
    unchanged: Number(matching.unchanged),
    sameWords,
    sameLayout: layout.places,
    sameStyles: layout.styles,
    sameTitle,
    otherTitle,
    sameControls: controlShare(1),
    otherControls: controlShare(0) * (1 - emptyState),
    translated: Number(state.screens.translated) * layout.styles,
    sameTab: Number(tabs.length > 0 && otherTabs.length === 0),
    otherTab: Number(otherTabs.length > 0),
    otherDestination: Number(otherTabs.some(({ tab }) => was.navigation.includes(tab))),
    emptyState,
    otherBody: (hasList(was) === hasList(now) ? unrelated : 1 - sameWords) * (1 - emptyState),
    otherDepth: sameTitle * Number(hasUpButton(was) !== hasUpButton(now)),
    otherActivity: Number(inOtherActivity(before.screen, after.screen)),
    otherPackage: Number(differ(before.screen.app?.packageName, after.screen.app?.packageName)),
  };
}
