import type { Point, Rect } from '../schema/node';
import type { RouteStep } from '../schema/route';
import { centreOf, clamp, point, sizeOf, type Size } from '../screen/geometry';
import { drag, type Gesture } from '../screen/gesture';

const LONG_PRESS_MS = 700;
/** Of a list's height. Less than all of it, so that no row is passed unseen. */
export const PAGE = 0.7;
/** A shorter swipe would be a tap. */
const LEAST_SHARE = 0.04;
/** Pixels of a 1080 wide screen in a millisecond. Android flings a list that moves much faster. */
const SCROLL_SPEED = 1.2;

/** The swipes that move a list's content down by this much, or up if it is negative. */
export function scrollsBy(travel: number, list: Rect, screen: Size): Gesture[] {
  const most = PAGE * sizeOf(list).height;
  const count = Math.ceil(Math.abs(travel) / most - 0.01);
  const each = travel / count;
  if (!(Math.abs(each) >= LEAST_SHARE * screen.width)) return [];
  const { xInWindow: x, yInWindow: y } = centreOf(list);
  const ms = (Math.abs(each) * 1080) / screen.width / SCROLL_SPEED;
  return Array.from({ length: count }, () =>
    drag(point(x, y - each / 2), point(x, y + each / 2), Math.max(ms, 300)),
  );
}

/** What a step does to a screen of this size, on which its target is `at`. */
export function gesturesOf(step: RouteStep, screen: Size, at?: Point, list?: Rect): Gesture[] {
  const scale = screen.width / step.size.width;
  const across = scale * ((step.to?.xInWindow ?? 0) - (step.at?.xInWindow ?? 0));
  const down = scale * ((step.to?.yInWindow ?? 0) - (step.at?.yInWindow ?? 0));
  if (step.action === 'back') return [{ action: 'back' }];
  if (step.action === 'enter') return [{ action: 'keys', keys: ['Enter'] }];
  if (step.action === 'type') return step.text ? [{ action: 'text', text: step.text }] : [];
  if (step.action === 'scroll' && list) return scrollsBy(down, list, screen);
  if (!at) return [];
  if (step.action === 'tap') return [{ action: 'tap', at }];
  if (step.action === 'long_press')
    return [{ action: 'swipe', from: at, to: at, ms: Math.max(step.ms ?? 0, LONG_PRESS_MS) }];
  const to = point(
    clamp(at.xInWindow + across, 1, screen.width - 1),
    clamp(at.yInWindow + down, 1, screen.height - 1),
  );
  return [drag(at, to, step.ms)];
}
