import { centreOf, clamp } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import type { ScreenPair } from './screen-pair';
import type { Matching } from './matching';
import type { LayoutElement } from './layout-elements';
import type { MatchState } from './match-state';
import { shapeOf } from './rows';
import type { IndexedScreen } from './indexed-screen';

/** A bar and the system bar beside it, as a share of the screen's shorter side: about 100 dp. */
const BAR_DEPTH = 0.27;
const SAME_BODY = 0.3;
/** Activities are renamed and merged, so another one only asks for more. */
const SAME_BODY_ELSEWHERE = 0.6;
const TRACE = 0.15;
const SAME_BARS = 0.8;
/** What an element is worth that only its place matched. */
const PLACE_ONLY = 0.1;
/** A screen in another language, or without labels, is known by nearly all its elements matching. */
const SAME_LAYOUT = 0.9;
/** "OK" is on many screens and a sentence on few. */
const MAX_WEIGHT = 4;
/** Fewer elements agree by chance. */
const SEVERAL = 3;

type Zone = 'top' | 'body' | 'bottom';

/** The elements that tell one screen from another, by where they are. */
function zonesOf({ screen, elements }: IndexedScreen): Record<Zone, LayoutElement[]> {
  const { width, height } = canvasSize(screen);
  const depth = Math.min(width, height) * BAR_DEPTH;
  const zones: Record<Zone, LayoutElement[]> = { top: [], body: [], bottom: [] };
  for (const element of elements) {
    // The ids of layouts are left out: those around a fragment are the same on every screen.
    const isContent =
      element.control || (element.children.length === 0 && element.family !== 'blank');
    if (element.labels.length === 0 && !(isContent && element.node.testTag)) continue;
    const y = centreOf(element.box).yInWindow;
    // A dialog or a menu has no bars, and bars do not scroll up and down.
    const scrolls =
      element.scroller && element.scroller.box.bottom - element.scroller.box.top > 2 * depth;
    const fixed = !scrolls && elements[0]?.box.left === 0;
    zones[fixed && y < depth ? 'top' : fixed && y > height - depth ? 'bottom' : 'body'].push(
      element,
    );
  }
  return zones;
}

/** From 0 to 1: how far an element of either screen is also on the other. */
function agreement(state: MatchState, element: LayoutElement): number {
  const { screens } = state;
  const other = state.partner(element);
  if (!other) return 0;
  if (screens.sameName(element, other) || (element.node.testTag && screens.ownId(element, other)))
    return 1;
  return Math.max(PLACE_ONLY, screens.nameLikeness(element, other));
}

function shareKept(state: MatchState, side: IndexedScreen, elements: LayoutElement[]): number {
  let [kept, all] = [0, 0];
  for (const element of elements) {
    const [label] = element.labels;
    const copies = (label ? side.byLabel.get(label) : side.byId.get(element.id)).length || 1;
    const words = (label ? element.terms.length : 0) + (element.node.testTag ? 1 : 0);
    const weight = clamp(words, 1, MAX_WEIGHT) / copies;
    kept += weight * agreement(state, element);
    all += weight;
  }
  return all && kept / all;
}

/** Whether most entries of the lists after are built like some entry before. */
function hasSameRows({ before, after }: ScreenPair): boolean {
  const [ours = [], theirs = []] = [before, after].map(({ elements }) =>
    elements
      .filter((element) => element.listed && element.scroller)
      .map((element) => shapeOf(element, elements)),
  );
  const shapes = new Set(ours);
  return 2 * theirs.filter((shape) => shapes.has(shape)).length > theirs.length;
}

/** Another activity, app or selected tab. Each also happens to one screen, so none is proof. */
function pointsElsewhere(state: MatchState): boolean {
  const { before, after } = state.screens;
  const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);
  return (
    differ(before.screen.activityName, after.screen.activityName) ||
    differ(before.screen.app?.packageName, after.screen.app?.packageName) ||
    before.elements.some((element) => {
      const other = state.partner(element);
      return other && !element.scroller && element.node.selected && !other.node.selected;
    })
  );
}

/** Whether the two show one screen of an app, however scrolled, turned or redesigned. */
export function isSameScreen({ state: state, matches }: Matching): boolean {
  const { before, after } = state.screens;
  const [was, now] = [zonesOf(before), zonesOf(after)];
  const shared = (...zones: Zone[]): number => {
    const among = (all: Record<Zone, LayoutElement[]>): LayoutElement[] =>
      zones.flatMap((zone) => all[zone]);
    return Math.sqrt(shareKept(state, before, among(was)) * shareKept(state, after, among(now)));
  };
  const hasBody = was.body.length + now.body.length > 0;
  const body = hasBody ? shared('body') : shared('top', 'bottom');
  if (pointsElsewhere(state)) return body >= SAME_BODY_ELSEWHERE;
  if (body >= SAME_BODY) return true;

  // Two plain columns of text line up by chance. An intricate layout does not.
  const sameLayout =
    matches.size >= SAME_LAYOUT * Math.max(before.elements.length, after.elements.length);
  const outlines = new Set(was.body.map(({ box }) => `${box.left} ${box.bottom - box.top}`));
  const wordless = Object.values(was).every((zone) => zone.length === 0);
  if (sameLayout && (wordless || outlines.size > 2 * SEVERAL)) return true;

  // With the body scrolled away or rebuilt, it takes the same toolbar and some trace of that body.
  const retitled = was.top.some(
    (element) => element.family === 'text' && agreement(state, element) < SAME_BODY,
  );
  const toolbar = Math.max(shareKept(state, before, was.top), shareKept(state, after, now.top));
  if (retitled || toolbar < SAME_BARS) return false;
  const survivors = was.body.filter((element) => agreement(state, element) === 1);
  return sameLayout || body >= TRACE || survivors.length >= SEVERAL || hasSameRows(state.screens);
}
