import type { Point } from '../../../core/schema/node';
import { centreOf, frameOf } from '../../../core/screen/geometry';
import { drag, press, scroll, type Gesture, type Key } from '../../../core/screen/gesture';
import type { App } from '../../state/app';
import type { StageTool } from '../../ui/stage/tool';
import { KeyCursor } from './key-cursor.svelte';

/** A wheel sends many small steps, and each `input` takes the phone a good part of a second. */
const WHEEL_GATHER_MS = 120;
/** Tab is not among them, so that the keyboard can leave the picture. */
const PHONE_KEYS: Key[] = ['Enter', 'Backspace', 'Delete', 'ArrowLeft', 'ArrowRight'];
/** Typing cannot be stopped once it has begun. */
const MAX_PASTE = 2000;

/** The pointer and the keys on the live preview: they work the phone. */
export function driveTool({
  phone,
  notices,
  recorder,
  attempt,
}: App): StageTool & { keyCursor: KeyCursor } {
  const send = (gesture: Gesture): Promise<void> =>
    recorder.perform(gesture, phone.size?.width ?? 1);
  const perform = (gesture: Gesture): void => attempt(() => send(gesture));
  const keyCursor = new KeyCursor(perform);
  /** The wheel's movement that the phone has not had yet. */
  let unsent: { x: number; y: number } | undefined;

  async function sendScrolls(at: Point): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, WHEEL_GATHER_MS));
    while (unsent && phone.size && (unsent.x || unsent.y)) {
      const gesture = scroll(at, unsent.x, unsent.y, phone.size);
      unsent = { x: 0, y: 0 };
      await send(gesture);
    }
  }

  function wheel(at: Point, x: number, y: number): void {
    const running = unsent !== undefined;
    unsent = { x: (unsent?.x ?? 0) + x, y: (unsent?.y ?? 0) + y };
    if (!running) attempt(() => sendScrolls(at).finally(() => (unsent = undefined)));
  }

  /** Returns whether the key was one for the phone. */
  function type(event: KeyboardEvent): boolean {
    // Windows reports AltGr as Ctrl and Alt. On a Mac, Option alone makes characters.
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
    const key = PHONE_KEYS.find((name) => name === event.key);
    if (!shortcut && (event.key === 'Dead' || event.key === 'Process')) {
      notices.problem(
        'Accents and input methods cannot be typed from here: Android’s “input text” sends only ASCII. Type that on the phone.',
      );
      return true;
    }
    if (shortcut || (key ? event.altKey : [...event.key].length !== 1)) return false;
    // The Enter after a text is then the phone's.
    keyCursor.shown = false;
    perform(key ? { action: 'keys', keys: [key] } : { action: 'text', text: event.key });
    return true;
  }

  return {
    keyCursor,
    cursor: 'pointer',
    click: (at, heldMs) => perform(press(at, heldMs)),
    dragEnd: (from, to, heldMs) => perform(drag(from, to, heldMs)),
    wheel,
    paste(text) {
      keyCursor.shown = false;
      if (text.length <= MAX_PASTE) perform({ action: 'text', text: text.replace(/\r\n?/g, '\n') });
      else
        notices.problem(`The phone is sent at most ${MAX_PASTE} characters at a time. Paste less.`);
    },
    key(event) {
      const { size } = phone;
      if (size && keyCursor.key(event, size)) return true;
      const direction = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
      if (direction && size) wheel(centreOf(frameOf(size)), 0, (direction * size.height) / 4);
      return direction !== 0 || type(event);
    },
  };
}
