import type { Point } from '../../core/schema/node';
import { CommandError } from '../errors';
import { textOf, type Shell } from '../shell';

export type Gesture =
  | { action: 'back' }
  | { action: 'tap'; at: Point }
  | { action: 'swipe'; from: Point; to: Point; ms: number };

/** What went wrong, if the output of `input` shows anything did. */
export function parseInputFailure(output: string): string | undefined {
  if (output.includes('INJECT_EVENTS')) {
    return 'This phone refuses input over USB. Turn on “USB debugging (Security settings)” in Developer options and restart it, or use its own screen.';
  }
  const exception = /^[\w.]+Exception\b.*/m.exec(output)?.[0];
  return exception && `The phone refused the input (${exception.trim()}). Use its own screen.`;
}

/** @param scale display pixels for each pixel of the gesture's points */
export async function sendInput(shell: Shell, gesture: Gesture, scale: number): Promise<void> {
  const at = ({ xInWindow: x, yInWindow: y }: Point): string =>
    `${Math.round(x * scale)} ${Math.round(y * scale)}`;
  const line =
    gesture.action === 'back'
      ? 'keyevent 4'
      : gesture.action === 'tap'
        ? `tap ${at(gesture.at)}`
        : `swipe ${at(gesture.from)} ${at(gesture.to)} ${Math.round(gesture.ms)}`;
  const { stdout, stderr } = await shell(`input ${line}`);
  const failure = parseInputFailure(`${stderr}\n${textOf(stdout)}`);
  if (failure) throw new CommandError(failure);
}
