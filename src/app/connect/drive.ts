import { clamp, point } from '../../core/screen/geometry';
import type { Gesture, Key } from '../../workers/device';
import { attempt, notices } from '../frame/notices.svelte';
import type { StageTool } from '../stage/tool';
import { phone } from './phone.svelte';

/** A wheel sends many small steps, and each `input` takes the phone a good part of a second. */
const WHEEL_GATHER_MS = 120;
/** Slow enough not to fling the list onwards. */
const SCROLL_MS = 350;
const LONG_PRESS_MS = 500;
/** Tab is not among them, so that the keyboard can leave the picture. */
const PHONE_KEYS: Key[] = ['Enter', 'Backspace', 'Delete', 'ArrowLeft', 'ArrowRight'];
/** Typing cannot be stopped once it has begun. */
const MAX_PASTE = 2000;

async function perform(gesture: Gesture): Promise<void> {
  await phone.worker.perform(gesture, phone.size?.width ?? 1);
}

export function goBack(): void {
  attempt(() => perform({ action: 'back' }));
}

let scrolling: { x: number; y: number } | undefined;

/** Swipes through the middle of the screen's width or height, so that no system gesture starts. */
async function scroll(at: { x: number; y: number }): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, WHEEL_GATHER_MS));
  while (scrolling && phone.size && (scrolling.x || scrolling.y)) {
    const { width, height } = phone.size;
    const sideways = Math.abs(scrolling.x) > Math.abs(scrolling.y);
    const [delta, length, start] = sideways
      ? [scrolling.x, width, at.x]
      : [scrolling.y, height, at.y];
    // Less than the touch slop would be a tap.
    const travel = Math.sign(delta) * clamp(Math.abs(delta), length * 0.05, length * 0.5);
    const [low, high] = [length * 0.15 + Math.max(travel, 0), length * 0.85 + Math.min(travel, 0)];
    const from = clamp(start, low, high);
    const along = (value: number) => (sideways ? point(value, at.y) : point(at.x, value));
    scrolling = { x: 0, y: 0 };
    await perform({ action: 'swipe', from: along(from), to: along(from - travel), ms: SCROLL_MS });
  }
}

function scrollBy(at: { x: number; y: number }, x: number, y: number): void {
  const running = scrolling !== undefined;
  scrolling = { x: (scrolling?.x ?? 0) + x, y: (scrolling?.y ?? 0) + y };
  if (!running) attempt(() => scroll(at).finally(() => (scrolling = undefined)));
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
  attempt(() =>
    perform(key ? { action: 'keys', keys: [key] } : { action: 'text', text: event.key }),
  );
  return true;
}

async function paste(text: string): Promise<void> {
  if (text.length > MAX_PASTE) {
    throw new Error(`The phone is sent at most ${MAX_PASTE} characters at a time. Paste less.`);
  }
  await perform({ action: 'text', text: text.replace(/\r\n?/g, '\n') });
}

/** The pointer and the keys on the live preview: they work the phone. */
export const driveTool: StageTool = {
  cursor: 'pointer',
  click(at, heldMs) {
    const held: Gesture = { action: 'swipe', from: at, to: at, ms: Math.min(heldMs, 2000) };
    attempt(() => perform(heldMs < LONG_PRESS_MS ? { action: 'tap', at } : held));
  },
  dragEnd(from, to, heldMs) {
    attempt(() => perform({ action: 'swipe', from, to, ms: clamp(heldMs, 80, 1500) }));
  },
  wheel(at, x, y) {
    scrollBy({ x: at.xInWindow, y: at.yInWindow }, x, y);
  },
  paste: (text) => attempt(() => paste(text)),
  key(event) {
    const { key } = event;
    const { width = 0, height = 0 } = phone.size ?? {};
    const direction = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    if (direction) scrollBy({ x: width / 2, y: height / 2 }, 0, (direction * height) / 4);
    return direction !== 0 || type(event);
  },
};
