import type { Route } from '../schema/route';
import { stepWords } from './wording';

export type StopReason =
  | 'other_screen'
  | 'other_app'
  | 'permission'
  | 'unreadable'
  | 'missing'
  | 'several'
  | 'disabled'
  | 'filled'
  | 'no_text'
  | 'no_target'
  | 'touched';

/** Why a replay did not reach its screen. */
export interface Stop {
  /** Counted from 1. None if every step was done, or there are none. */
  step?: number;
  steps: number;
  reason: StopReason;
  message: string;
}

export interface Doubt {
  reason: StopReason;
  /** Of the step, or the number of steps at the end. */
  index: number;
  /** The name of the screen or app on show. */
  seen: string;
}

function causeOf({ reason, index, seen }: Doubt, { steps }: Route, destination: string): string {
  const step = steps[index];
  const expected = step ? step.screenName : destination;
  switch (reason) {
    case 'other_screen':
      if (expected === seen)
        return `“${seen}” is not as it was: it may show another record, or have been redesigned`;
      return `expected ${expected ? `“${expected}”` : 'the screen that it was recorded on'}, and the phone shows “${seen}”`;
    case 'other_app':
      return `${seen} is in front, and only the app under review is tapped`;
    case 'permission':
      return 'Android asks for a permission. Answer that on the phone';
    case 'unreadable':
      return 'the screen’s elements could not be read';
    case 'missing':
      if (step?.covered)
        return `it was not found on “${seen}”, perhaps because a cover hides its words. Do this step on the phone, and try again`;
      return step?.element
        ? `it is not on “${seen}”`
        : `nothing on “${seen}” looks like what was touched`;
    case 'several':
      return `several elements on “${seen}” could be the one`;
    case 'disabled':
      return 'it is disabled';
    case 'filled':
      return 'the field already has text in it';
    case 'no_text':
      return index === steps.length - 1
        ? 'only that is left. Type it on the phone, or delete the step'
        : 'type it on the phone, go on to the next screen, and try again';
    case 'no_target':
      return 'neither its element nor a picture of it was kept. Do this step on the phone, and try again';
    case 'touched':
      return 'somebody else used the phone';
  }
}

/** @param destination the name of the screen that the route leads to */
export function stopOf(doubt: Doubt, route: Route, destination: string): Stop {
  const { reason, index } = doubt;
  const steps = route.steps.length;
  const step = route.steps[index];
  const cause = causeOf(doubt, route, destination);
  const lost = route.start === 'unknown' && index === 0 && reason === 'other_screen';
  const advice = lost ? ' The way from the app’s launch was not recorded.' : '';
  const place = step
    ? `Stopped at step ${index + 1} of ${steps}, ${stepWords(step).replace(/^./, (first) => first.toLowerCase())}`
    : `Stopped after ${steps > 0 ? 'the last step' : 'the launch'}`;
  return { step: step && index + 1, steps, reason, message: `${place}: ${cause}.${advice}` };
}
