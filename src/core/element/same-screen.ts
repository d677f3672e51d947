import { centreOf } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import type { Matching } from './matching';
import type { Part } from './parts';
import { shapeOf } from './rows';
import type { Side } from './side';

/** A bar and the system bar beside it, as a share of the screen's shorter side: about 100 dp. */
const BAR_DEPTH = 0.27;
const SAME_BODY = 0.3;
/** Activities are renamed and merged, so another one only asks for more. */
const SAME_BODY_ELSEWHERE = 0.6;
const SAME_BARS = 0.8;
/** What a part is worth that only its place matched. */
const PLACE_ONLY = 0.35;
/** "OK" is on many screens and a sentence on few. */
const MAX_WEIGHT = 4;

type Zone = 'top' | 'body' | 'bottom';

/** The parts that tell one screen from another, by where they are. */
function zonesOf({ screen, parts }: Side): Record<Zone, Part[]> {
  const { width, height } = canvasSize(screen);
  const depth = Math.min(width, height) * BAR_DEPTH;
  const zones: Record<Zone, Part[]> = { top: [], body: [], bottom: [] };
  for (const part of parts) {
    const tagged = part.children.length === 0 && part.node.testTag && part.family !== 'blank';
    if (part.labels.length === 0 && !tagged) continue;
    const y = centreOf(part.box).yInWindow;
    // A dialog or a menu has no bars, and bars do not scroll up and down.
    const scrolls = part.scroller && part.scroller.box.bottom - part.scroller.box.top > 2 * depth;
    const fixed = !scrolls && parts[0]?.box.left === 0;
    zones[fixed && y < depth ? 'top' : fixed && y > height - depth ? 'bottom' : 'body'].push(part);
  }
  return zones;
}

/** Whether the two show one screen of an app, however scrolled, turned or redesigned. */
export function isSameScreen({ last: round, matches }: Matching): boolean {
  const { screens } = round;
  const { before, after } = screens;
  const [was, now] = [zonesOf(before), zonesOf(after)];

  const agreement = (part: Part): number => {
    const other = round.partner(part);
    if (!other) return 0;
    if (screens.sameName(part, other) || (part.node.testTag && screens.ownId(part, other)))
      return 1;
    return Math.max(PLACE_ONLY, screens.nameLikeness(part, other));
  };
  const kept = (side: Side, parts: Part[]): number => {
    let [sum, all] = [0, 0];
    for (const part of parts) {
      const [label] = part.labels;
      const copies = (label ? side.byLabel.get(label) : side.byId.get(part.id)).length || 1;
      const weight =
        Math.min(MAX_WEIGHT, part.terms.length + (part.node.testTag ? 1 : 0) || 1) / copies;
      sum += weight * agreement(part);
      all += weight;
    }
    return all && sum / all;
  };
  const shared = (...zones: Zone[]): number =>
    Math.sqrt(
      kept(
        before,
        zones.flatMap((zone) => was[zone]),
      ) *
        kept(
          after,
          zones.flatMap((zone) => now[zone]),
        ),
    );

  const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);
  const elsewhere =
    differ(before.screen.activityName, after.screen.activityName) ||
    differ(before.screen.app?.packageName, after.screen.app?.packageName);
  if (shared('body') >= (elsewhere ? SAME_BODY_ELSEWHERE : SAME_BODY)) return true;
  if (
    Object.values(was)
      .concat(Object.values(now))
      .every((zone) => zone.length === 0)
  ) {
    return !elsewhere && 2 * matches.size > Math.max(before.parts.length, after.parts.length) + 1;
  }

  // With the body scrolled away, empty or filled, only the bars are left to go by.
  const bars = [...was.top, ...was.bottom];
  const sameTab = bars.every((part) => {
    const other = round.partner(part);
    return !other || Boolean(part.node.selected) === Boolean(other.node.selected);
  });
  const retitled = was.top.some((part) => part.family === 'text' && agreement(part) < 0.5);
  if (elsewhere || !sameTab || retitled) return false;
  if (was.body.length + now.body.length === 0) return shared('top', 'bottom') >= SAME_BODY;
  if (shared('top') < SAME_BARS) return false;
  const entries = (side: Side): string[] =>
    side.parts
      .filter((part) => part.listed && part.scroller)
      .map((part) => shapeOf(part, side.parts));
  const [shapes, others] = [new Set(entries(before)), entries(after)];
  const scrolled = 2 * others.filter((shape) => shapes.has(shape)).length > others.length;
  return scrolled || shared('body') >= SAME_BODY / 2;
}
