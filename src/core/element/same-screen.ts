import { centreOf, clamp } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import type { Comparison } from './comparison';
import type { Matching } from './matching';
import type { Part } from './parts';
import type { Round } from './round';
import { shapeOf } from './rows';
import type { Side } from './side';

/** A bar and the system bar beside it, as a share of the screen's shorter side: about 100 dp. */
const BAR_DEPTH = 0.27;
const SAME_BODY = 0.3;
/** Activities are renamed and merged, so another one only asks for more. */
const SAME_BODY_ELSEWHERE = 0.6;
const TRACE = 0.15;
const SAME_BARS = 0.8;
/** What a part is worth that only its place matched. */
const PLACE_ONLY = 0.1;
/** A screen in another language, or without labels, is known by nearly all its parts matching. */
const SAME_LAYOUT = 0.9;
/** "OK" is on many screens and a sentence on few. */
const MAX_WEIGHT = 4;
/** Fewer parts agree by chance. */
const SEVERAL = 3;

type Zone = 'top' | 'body' | 'bottom';

/** The parts that tell one screen from another, by where they are. */
function zonesOf({ screen, parts }: Side): Record<Zone, Part[]> {
  const { width, height } = canvasSize(screen);
  const depth = Math.min(width, height) * BAR_DEPTH;
  const zones: Record<Zone, Part[]> = { top: [], body: [], bottom: [] };
  for (const part of parts) {
    // The ids of layouts are left out: those around a fragment are the same on every screen.
    const isContent = part.control || (part.children.length === 0 && part.family !== 'blank');
    if (part.labels.length === 0 && !(isContent && part.node.testTag)) continue;
    const y = centreOf(part.box).yInWindow;
    // A dialog or a menu has no bars, and bars do not scroll up and down.
    const scrolls = part.scroller && part.scroller.box.bottom - part.scroller.box.top > 2 * depth;
    const fixed = !scrolls && parts[0]?.box.left === 0;
    zones[fixed && y < depth ? 'top' : fixed && y > height - depth ? 'bottom' : 'body'].push(part);
  }
  return zones;
}

/** From 0 to 1: how far a part of either screen is also on the other. */
function agreement(round: Round, part: Part): number {
  const { screens } = round;
  const other = round.partner(part);
  if (!other) return 0;
  if (screens.sameName(part, other) || (part.node.testTag && screens.ownId(part, other))) return 1;
  return Math.max(PLACE_ONLY, screens.nameLikeness(part, other));
}

function shareKept(round: Round, side: Side, parts: Part[]): number {
  let [kept, all] = [0, 0];
  for (const part of parts) {
    const [label] = part.labels;
    const copies = (label ? side.byLabel.get(label) : side.byId.get(part.id)).length || 1;
    const words = (label ? part.terms.length : 0) + (part.node.testTag ? 1 : 0);
    const weight = clamp(words, 1, MAX_WEIGHT) / copies;
    kept += weight * agreement(round, part);
    all += weight;
  }
  return all && kept / all;
}

/** Whether most entries of the lists after are built like some entry before. */
function hasSameRows({ before, after }: Comparison): boolean {
  const [ours = [], theirs = []] = [before, after].map(({ parts }) =>
    parts.filter((part) => part.listed && part.scroller).map((part) => shapeOf(part, parts)),
  );
  const shapes = new Set(ours);
  return 2 * theirs.filter((shape) => shapes.has(shape)).length > theirs.length;
}

/** Another activity, app or selected tab. Each also happens to one screen, so none is proof. */
function pointsElsewhere(round: Round): boolean {
  const { before, after } = round.screens;
  const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);
  return (
    differ(before.screen.activityName, after.screen.activityName) ||
    differ(before.screen.app?.packageName, after.screen.app?.packageName) ||
    before.parts.some((part) => {
      const other = round.partner(part);
      return other && !part.scroller && part.node.selected && !other.node.selected;
    })
  );
}

/** Whether the two show one screen of an app, however scrolled, turned or redesigned. */
export function isSameScreen({ last: round, matches }: Matching): boolean {
  const { before, after } = round.screens;
  const [was, now] = [zonesOf(before), zonesOf(after)];
  const shared = (...zones: Zone[]): number => {
    const among = (all: Record<Zone, Part[]>): Part[] => zones.flatMap((zone) => all[zone]);
    return Math.sqrt(shareKept(round, before, among(was)) * shareKept(round, after, among(now)));
  };
  const hasBody = was.body.length + now.body.length > 0;
  const body = hasBody ? shared('body') : shared('top', 'bottom');
  if (pointsElsewhere(round)) return body >= SAME_BODY_ELSEWHERE;
  if (body >= SAME_BODY) return true;

  // Two plain columns of text line up by chance. An intricate layout does not.
  const sameLayout =
    matches.size >= SAME_LAYOUT * Math.max(before.parts.length, after.parts.length);
  const outlines = new Set(was.body.map(({ box }) => `${box.left} ${box.bottom - box.top}`));
  const wordless = Object.values(was).every((zone) => zone.length === 0);
  if (sameLayout && (wordless || outlines.size > 2 * SEVERAL)) return true;

  // With the body scrolled away or rebuilt, it takes the same toolbar and some trace of that body.
  const retitled = was.top.some(
    (part) => part.family === 'text' && agreement(round, part) < SAME_BODY,
  );
  const toolbar = Math.max(shareKept(round, before, was.top), shareKept(round, after, now.top));
  if (retitled || toolbar < SAME_BARS) return false;
  const survivors = was.body.filter((part) => agreement(round, part) === 1);
  return sameLayout || body >= TRACE || survivors.length >= SEVERAL || hasSameRows(round.screens);
}
