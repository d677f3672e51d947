import { escapeArg } from '@yume-chan/adb';
import type { Point } from '../../core/schema/node';
import { untypable, type Gesture } from '../../core/screen/gesture';
import { CommandError } from '../transport/errors';
import { textOf, type Shell } from '../transport/shell';

const KEY_CODES = { Tab: 61, Enter: 66, Backspace: 67, Delete: 112, ArrowLeft: 21, ArrowRight: 22 };
/** A phone types this many characters well within a command's deadline. */
const TEXT_PIECE = 100;

/** What went wrong, if the output of `input` shows anything did. */
export function parseInputFailure(output: string): string | undefined {
  if (output.includes('INJECT_EVENTS')) {
    return 'This phone refuses input over USB. Turn on “USB debugging (Security settings)” in Developer options and restart it, or use its own screen.';
  }
  const exception = /^[\w.]+Exception\b.*/m.exec(output)?.[0];
  return exception && `The phone refused the input (${exception.trim()}). Use its own screen.`;
}

export function checkTypable(text: string): void {
  const character = untypable(text);
  if (character === undefined) return;
  throw new CommandError(
    `“${character}” cannot be typed from here: Android’s “input text” sends only unaccented Latin letters, digits and ASCII punctuation. Type it on the phone.`,
  );
}

/** `input text` reads `%s` as a space and has no escape for it, so a real one is sent in halves. */
function typingLines(text: string): string[] {
  checkTypable(text);
  return text
    .split(/(?<=%)(?=s)|(?=[\n\t])|(?<=[\n\t])/)
    .flatMap((piece) => piece.match(new RegExp(`.{1,${TEXT_PIECE}}`, 'gs')) ?? [])
    .map((piece) => {
      if (piece === '\n' || piece === '\t')
        return `keyevent ${KEY_CODES[piece === '\n' ? 'Enter' : 'Tab']}`;
      return `text ${escapeArg(piece.replaceAll(' ', '%s'))}`;
    });
}

function linesOf(gesture: Gesture, scale: number): string[] {
  const at = ({ xInWindow: x, yInWindow: y }: Point): string =>
    `${Math.round(x * scale)} ${Math.round(y * scale)}`;
  switch (gesture.action) {
    case 'back':
      return ['keyevent 4'];
    case 'tap':
      return [`tap ${at(gesture.at)}`];
    case 'swipe':
      return [`swipe ${at(gesture.from)} ${at(gesture.to)} ${Math.round(gesture.ms)}`];
    case 'keys':
      return [`keyevent ${gesture.keys.map((key) => KEY_CODES[key]).join(' ')}`];
    case 'text':
      return typingLines(gesture.text);
  }
}

/** Two gestures as one command, where that does the same. Each `input` takes a phone a while. */
export function joinGestures(first: Gesture, second: Gesture): Gesture | undefined {
  if (first.action === 'text' && second.action === 'text') {
    return { action: 'text', text: first.text + second.text };
  }
  if (first.action === 'keys' && second.action === 'keys') {
    return { action: 'keys', keys: [...first.keys, ...second.keys] };
  }
  return undefined;
}

/** @param scale display pixels for each pixel of the gesture's points */
export async function sendInput(shell: Shell, gesture: Gesture, scale: number): Promise<void> {
  for (const line of linesOf(gesture, scale)) {
    const { stdout, stderr } = await shell(`input ${line}`);
    const failure = parseInputFailure(`${stderr}\n${textOf(stdout)}`);
    if (failure) throw new CommandError(failure);
  }
}
