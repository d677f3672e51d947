import type { Point } from '../schema/node';
import type { RouteStep } from '../schema/route';
import { distance, point, type Size } from '../screen/geometry';
import type { Gesture } from '../screen/gesture';

/** A finger that moves less than this share of the screen's width has stayed. */
const SLOP = 0.02;

/** The step for a gesture, before anything is known of what it touched. */
export function stepOf(
  stepId: string,
  gesture: Gesture,
  pictureWidth: number,
  { width, height }: Size,
): RouteStep {
  const step = { stepId, size: { width, height } };
  const scaled = ({ xInWindow: x, yInWindow: y }: Point): Point =>
    point(Math.round((x * width) / pictureWidth), Math.round((y * width) / pictureWidth));
  if (gesture.action === 'back') return { ...step, action: 'back' };
  if (gesture.action === 'tap') return { ...step, action: 'tap', at: scaled(gesture.at) };
  if (gesture.action !== 'swipe') {
    const enters = gesture.action === 'keys' && gesture.keys.includes('Enter');
    return { ...step, action: enters ? 'enter' : 'type' };
  }
  const at = scaled(gesture.from);
  const to = scaled(gesture.to);
  const ms = Math.min(gesture.ms, 5000);
  if (distance(at, to) < SLOP * width) return { ...step, action: 'long_press', at, ms };
  const sideways = Math.abs(to.xInWindow - at.xInWindow) > Math.abs(to.yInWindow - at.yInWindow);
  return { ...step, action: sideways ? 'swipe' : 'scroll', at, to, ms };
}

/** A field's text after a key. Nothing once it cannot be known. */
export function textAfter(
  text: string | undefined,
  gesture: Gesture | undefined,
): string | undefined {
  if (text === undefined) return undefined;
  if (gesture?.action === 'text')
    return /[\n\t]/.test(gesture.text) ? undefined : text + gesture.text;
  if (gesture?.action !== 'keys') return undefined;
  const { keys } = gesture;
  const erases = keys.every((key) => key === 'Backspace') && keys.length <= text.length;
  return erases ? text.slice(0, -keys.length) : undefined;
}
