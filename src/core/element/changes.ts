import { distinct, present } from '../lists';
import type { Rect, SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import type { Change } from '../schema/verification';
import { sizeOf } from '../screen/geometry';
import { kindOf } from '../screen/node';
import { canvasSize, mergedNodes } from '../screen/screen';
import { collapseSpace, shorten } from '../text';

export interface Placed {
  screen: Screen;
  bounds: Rect;
  node?: SemanticsNode;
}

function shortSide(screen: Screen): number {
  const { width, height } = canvasSize(screen);
  return Math.min(width, height);
}

function dpPerPixel(screen: Screen): number | undefined {
  const { densityDpi, widthPx } = screen;
  return densityDpi && (160 / densityDpi) * (widthPx ? widthPx / canvasSize(screen).width : 1);
}

/** One unit for both screens. Where a density is unknown, the two are taken to be equally wide. */
export function commonScale(
  before: Screen,
  after: Screen,
): { unit: 'dp' | 'px'; before: number; after: number } {
  const [was, now] = [dpPerPixel(before), dpPerPixel(after)];
  const ratio = shortSide(before) / shortSide(after);
  const scale = was ?? (now ? now / ratio : 1);
  return { unit: was || now ? 'dp' : 'px', before: scale, after: now ?? scale * ratio };
}

function wordsOf({ text, contentDescription }: SemanticsNode): string {
  return distinct([...text, ...contentDescription].map(collapseSpace)).join(' · ');
}

function stateOf({ enabled, selected, stateDescription }: SemanticsNode): string {
  return (
    present([!enabled && 'disabled', selected && 'selected', stateDescription]).join(', ') ||
    'enabled'
  );
}

/** What differs between a target and what it has become. Less than one unit is rounding. */
export function changesBetween(before: Placed, after: Placed): Change[] {
  const scale = commonScale(before.screen, after.screen);
  const told = (what: Change['what'], tell: (node: SemanticsNode) => string): Change | undefined =>
    before.node && after.node && { what, before: tell(before.node), after: tell(after.node) };
  const measured = (
    what: Change['what'],
    joint: string,
    measure: (box: Rect) => number[],
  ): Change | false => {
    const was = measure(before.bounds).map((value) => value * scale.before);
    const now = measure(after.bounds).map((value) => value * scale.after);
    const text = (values: number[]): string =>
      `${values.map(Math.round).join(joint)} ${scale.unit}`;
    return (
      was.some((value, at) => Math.abs(value - (now[at] ?? 0)) > 0.9) && {
        what,
        before: text(was),
        after: text(now),
      }
    );
  };
  return present([
    told('text', wordsOf),
    told('kind', kindOf),
    measured('size', ' × ', (box) => [sizeOf(box).width, sizeOf(box).height]),
    measured('position', ', ', (box) => [box.left, box.top]),
    told('state', stateOf),
  ]).filter((change) => change.before !== change.after);
}

/** The texts that only the earlier screen shows, and those that only the later one does. */
export function screenChanges(before: Screen, after: Screen): Change[] {
  const [was = [], now = []] = [before, after].map((screen) =>
    distinct(mergedNodes(screen).flatMap(({ text }) => text.map(collapseSpace))),
  );
  const only = (own: string[], other: string[]): string =>
    shorten(own.filter((text) => !other.includes(text)).join(' · '), 300);
  const change: Change = { what: 'text', before: only(was, now), after: only(now, was) };
  return change.before || change.after ? [change] : [];
}
