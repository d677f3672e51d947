import type { GlassTouch } from '../../core/screen/glass-touch';
import { parseTouchscreens } from '../commands/getevent';
import type { Phone } from '../phone';
import { pause } from '../transport/deadline';
import { readText } from '../transport/shell';
import { readGlass, type Glass } from './glass';

const POLL_MS = 1000;
/** A touch counts as typing until the keyboard is known to have gone. */
const KEYBOARD_POLL_MS = 300;
const GESTURE_NAVIGATION = '2';

async function findGlass(phone: Phone): Promise<Glass> {
  const [devices, mode] = await Promise.all([
    readText(phone.shell, 'getevent -lp'),
    readText(phone.shell, 'settings get secure navigation_mode'),
  ]);
  const gestural = mode.trim() === GESTURE_NAVIGATION;
  return { phone, screens: parseTouchscreens(devices), gestural };
}

/** Keeps getevent running on one connection while the app is in front, until `stopped`. */
function follow(
  glass: Glass,
  packageName: string,
  report: (outcome: Promise<GlassTouch>) => void,
  stopped: AbortSignal,
): { readable(): boolean } {
  const { phone, screens } = glass;
  let readable = screens.length > 0;
  let reading: AbortController | undefined;

  function update(): void {
    const { latest } = phone;
    if (!readable || stopped.aborted || latest?.packageName !== packageName || latest.locked) {
      reading?.abort();
      reading = undefined;
    } else if (!reading) {
      reading = new AbortController();
      void readGlass(glass, packageName, report, reading.signal).then((ok) => (readable &&= ok));
    }
  }

  phone.stateReads.addEventListener('read', update);
  stopped.addEventListener('abort', () => {
    phone.stateReads.removeEventListener('read', update);
    update();
  });
  update();
  return { readable: () => readable };
}

/**
 * Reports touches on the glass of whichever phone is connected, until `stopped`.
 * Resolves once it has had a first look at the phone.
 */
export async function watchTouches(
  connected: () => Phone,
  packageName: string,
  listener: (touch: GlassTouch) => void,
  stopped: AbortSignal,
): Promise<void> {
  let followed: { phone: Phone; readable(): boolean } | undefined;
  let outcomes = Promise.resolve();

  function report(outcome: Promise<GlassTouch>): void {
    listener({ is: 'down' });
    outcomes = outcomes.then(async () => {
      const touch = await outcome;
      listener(stopped.aborted ? { is: 'dropped' } : touch);
    });
  }

  /** Resolves to the pause before the next look. */
  async function look(): Promise<number> {
    try {
      const phone = connected();
      if (followed?.phone !== phone) {
        const [glass] = await Promise.all([findGlass(phone), phone.state()]);
        if (!stopped.aborted) followed = { phone, ...follow(glass, packageName, report, stopped) };
      }
      const gap = phone.latest?.facts.systemUiKind === 'ime' ? KEYBOARD_POLL_MS : POLL_MS;
      // The preview polls too, while it runs.
      const age = performance.now() - phone.latestAt;
      if (age < gap) return gap - age;
      if (followed?.readable()) await phone.state();
      return gap;
    } catch {
      // The link reports a lost phone itself.
      return POLL_MS;
    }
  }

  async function keepLooking(gap: number): Promise<void> {
    for (await pause(gap); !stopped.aborted;) await pause(await look());
  }

  if (!stopped.aborted) void keepLooking(await look());
}
