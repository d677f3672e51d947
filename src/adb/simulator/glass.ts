import { pause } from '../transport/deadline';
import type { Desktop } from './desktop';
import type { Reply } from './reply';
import type { Settings } from './settings';
import { DP, HEIGHT_PX, holds, WIDTH_PX } from './widget';
import { appBox, BACK_EDGE, displayBox, navigationBox } from './windows';

type Place = [x: number, y: number];

const TOUCHSCREEN = '/dev/input/event2';
const AXIS_MAX = 4095;
const SLOP_PX = 8 * DP;
const LONG_PRESS_MS = 500;
const SWIPE_FRAMES = 5;

/** What a finger or `input` does between two places, in the panel's pixels as it is held. */
export function applyStroke(desktop: Desktop, from: Place, to: Place, ms: number): void {
  const top = appBox(desktop.settings)[1] * DP;
  if (Math.hypot(to[0] - from[0], to[1] - from[1]) > SLOP_PX)
    desktop.swipe(from[1] - top, to[1] - top, from[0]);
  else desktop.tap(from[0], from[1] - top, ms < LONG_PRESS_MS ? 'tap' : 'long-press');
}

function deviceBlock(path: string, name: string, touch: boolean): string {
  const axis = (code: string, max: number): string =>
    `${code.padEnd(22)}: value 0, min 0, max ${max}, fuzz 0, flat 0, resolution 0`;
  const axes = [
    axis('ABS_MT_SLOT', 9),
    axis('ABS_MT_POSITION_X', AXIS_MAX),
    axis('ABS_MT_POSITION_Y', AXIS_MAX),
    axis('ABS_MT_TRACKING_ID', 65535),
  ];
  const events = touch ? `ABS (0003): ${axes.join('\n'.padEnd(17))}` : 'KEY (0001): KEY_POWER';
  const props = touch ? 'INPUT_PROP_DIRECT' : '<none>';
  return `add device ${path.at(-1)}: ${path}\n  name:     "${name}"\n  events:\n    ${events}\n  input props:\n    ${props}\n`;
}

/** The touchscreen: `getevent`, and a finger for tests. Each touch resolves when the finger lifts. */
export class SimulatedGlass {
  readonly #desktop: Desktop;
  readonly #readers = new Set<(events: [type: string, code: string, value: number][]) => void>();
  /** The kernel drops an axis whose value has not changed, even for a new contact. */
  readonly #sent = new Map<string, number>();
  #contacts = 0;

  constructor(desktop: Desktop) {
    this.#desktop = desktop;
  }

  get #settings(): Settings {
    return this.#desktop.settings;
  }

  /** How many `getevent` are running. */
  get readers(): number {
    return this.#readers.size;
  }

  tap(x: number, y: number): Promise<void> {
    return this.swipe([x, y], [x, y], 80);
  }

  longPress(x: number, y: number): Promise<void> {
    return this.swipe([x, y], [x, y], 700);
  }

  async swipe(from: Place, to: Place, ms = 300): Promise<void> {
    this.#frame(from, this.#contacts++);
    for (let frame = 1; frame <= SWIPE_FRAMES; frame++) {
      await pause(ms / SWIPE_FRAMES);
      const along = (axis: 0 | 1) => from[axis] + ((to[axis] - from[axis]) * frame) / SWIPE_FRAMES;
      this.#frame([along(0), along(1)]);
    }
    this.#frame(to, -1);

    const settings = this.#settings;
    const [x, y] = [from[0] / DP, from[1] / DP];
    const width = displayBox(settings)[2];
    const atEdge = Math.min(x, width - x) < BACK_EDGE && Math.abs(to[0] - from[0]) > BACK_EDGE * DP;
    if (holds(navigationBox(settings), x, y)) {
      if (!settings.gestural && x < width / 3) this.#desktop.back();
    } else if (settings.gestural && atEdge) this.#desktop.back();
    else applyStroke(this.#desktop, from, to, ms);
  }

  async *getevent(args: string[], ended: AbortSignal): AsyncGenerator<Reply> {
    const { touchFault, foldable } = this.#settings;
    if (touchFault) return yield { stderr: 'could not open /dev/input, Permission denied\n' };
    if (args.includes('-lp')) {
      const cover = foldable ? deviceBlock('/dev/input/event3', 'cover_touchscreen', true) : '';
      const keys = deviceBlock('/dev/input/event1', 'gpio-keys', false);
      return yield { stdout: keys + cover + deviceBlock(TOUCHSCREEN, 'touchscreen', true) };
    }
    const named = args.find((arg) => arg.startsWith('/dev/'));
    let unread = '';
    let wake = (): void => {};
    const reader = (events: [string, string, number][]): void => {
      if (named && named !== TOUCHSCREEN) return;
      const time = ((Date.now() / 1000) % 1e6).toFixed(6).padStart(15);
      for (const [type, code, value] of events) {
        const hex = (value >>> 0).toString(16).padStart(8, '0');
        unread += `[${time}] ${named ? '' : `${TOUCHSCREEN}: `}${type.padEnd(12)} ${code.padEnd(20)} ${hex.padEnd(20)}\n`;
      }
      wake();
    };
    this.#readers.add(reader);
    ended.addEventListener('abort', () => wake());
    while (!ended.aborted) {
      if (!unread) await new Promise<void>((resolve) => (wake = resolve));
      const stdout = unread;
      unread = '';
      yield { stdout, unflushed: true };
    }
    this.#readers.delete(reader);
  }

  #frame([x, y]: Place, contact?: number): void {
    const [across, down] = this.#settings.landscape ? [WIDTH_PX - y, x] : [x, y];
    const raw = (value: number, length: number): number =>
      Math.round((value * (AXIS_MAX + 1)) / length);
    const values: [string, number | undefined][] = [
      ['ABS_MT_TRACKING_ID', contact],
      ['ABS_MT_POSITION_X', raw(across, WIDTH_PX)],
      ['ABS_MT_POSITION_Y', raw(down, HEIGHT_PX)],
    ];
    const events: [string, string, number][] = [];
    for (const [code, value] of values) {
      if (value === undefined || this.#sent.get(code) === value) continue;
      this.#sent.set(code, value);
      events.push(['EV_ABS', code, value]);
    }
    if (events.length === 0) return;
    for (const reader of this.#readers) reader([...events, ['EV_SYN', 'SYN_REPORT', 0]]);
  }
}
