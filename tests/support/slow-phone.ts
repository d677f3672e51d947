// The slow simulated phone under fake timers. It skips USB, so hundreds of routes take seconds.
import { onTestFinished, vi } from 'vitest';
import { Phone } from '../../src/adb/phone';
import { displayCommands } from '../../src/adb/port/display-commands';
import { phoneCommands } from '../../src/adb/port/phone-commands';
import { outputOf } from '../../src/adb/simulator/services';
import { SLOW } from '../../src/adb/simulator/settings';
import { simulatedPhone } from '../../src/adb/simulator/usb';
import { within } from '../../src/adb/transport/deadline';
import { blankScreen, withPart } from '../../src/core/screen/screen';
import { png } from './fixtures';
// Loaded now, because fake time would run on while the product imports them.
import '../../src/adb/commands/uiautomator';
import '../../src/adb/display/switching';
import '../../src/adb/display/undo-log';
import '../../src/adb/touch/watch';

const PICTURES = { 360: png(1080, 2400), 800: png(2400, 1080) };
const LONGEST_RUN_MS = 600_000;

/** Runs the fake clock until `work` settles, and settles as it does. */
export async function run(work) {
  let pending = true;
  const settled = Promise.resolve(work).finally(() => (pending = false));
  settled.catch(() => {});
  await vi.dynamicImportSettled();
  for (const until = Date.now() + LONGEST_RUN_MS; pending;) {
    if (Date.now() > until) throw new Error('This did not end in ten simulated minutes.');
    await vi.advanceTimersToNextTimerAsync();
  }
  return settled;
}

/** A place for a phone's old values, which outlives a page. */
export function changeStore() {
  const store = { phones: {}, read: async () => store.phones };
  store.write = async (phones) => void (store.phones = phones);
  return store;
}

export function directServices(android, lines, closed) {
  async function stream(line, onOutput, stop, pty = false) {
    const ending = { stderr: '', exitCode: 0 };
    lines.push(line);
    for await (const reply of outputOf(android, line, AbortSignal.any([stop, closed]), pty)) {
      if (reply.stdout) onOutput(Buffer.from(reply.stdout));
      ending.stderr += reply.stderr ?? '';
      ending.exitCode = reply.exitCode ?? 0;
    }
    return ending;
  }
  return {
    closed,
    stream,
    stretched: (limitMs) => limitMs,
    terminal: (...args) => stream(...args, true),
    async shell(line, timeoutMs = 10_000) {
      const chunks = [];
      const running = stream(line, (bytes) => chunks.push(bytes), closed);
      return { ...(await within(timeoutMs, line, running)), stdout: Buffer.concat(chunks) };
    },
  };
}

/** What a frame shows, as the JSON of its widgets. */
export async function shownIn(frame) {
  const bytes = Buffer.from(await frame.blob.arrayBuffer());
  return bytes.subarray(bytes.lastIndexOf('IEND') + 8).toString();
}

/**
 * Turns fake timers on until the test ends. Pass everything that takes time to `run`.
 * It has no sidekick: for that, use `plugged(SLOW)` with `run`.
 */
export async function slowPhone(settings = {}) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toNotFake: ['setImmediate', 'nextTick'] });
  const closed = new AbortController();
  const paint = async (screen) =>
    Buffer.concat([PICTURES[screen.box[2]], Buffer.from(JSON.stringify(screen))]);
  const android = simulatedPhone(paint, { ...SLOW, ...settings });
  /** Every command line that the phone was sent. */
  const lines = [];
  const phone = new Phone(directServices(android, lines, closed.signal), () => {});
  const store = changeStore();
  /** The page's `Device` port. Two frames differ if anything in them does. */
  const device = {
    ...phoneCommands(() => phone),
    ...displayCommands(
      () => phone,
      () => store,
      () => {},
    ),
    framesDiffer: async (a, b) => (await shownIn(a)) !== (await shownIn(b)),
    differsFromVideo: async () => false,
  };
  onTestFinished(() => {
    closed.abort();
    vi.useRealTimers();
  });
  await run(phone.state());

  /** The screen, its first picture, and the picture that is known to fit its tree. */
  async function capture(how) {
    const got = { screen: blankScreen('s', 0, 'phone') };
    got.checked = await device.capture(({ part, frame }) => {
      if (part) got.screen = withPart(got.screen, part);
      got.frame ??= frame;
    }, how);
    return got;
  }

  const { desktop, glass } = android;
  return {
    android,
    desktop,
    glass,
    settings: android.settings,
    phone,
    device,
    lines,
    capture,
    store,
  };
}
