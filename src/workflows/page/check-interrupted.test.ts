import { expect, it, vi } from 'vitest';
import { openPage } from '../../../tests/support/page';
import { seeded } from '../../../tests/support/screen-changes';
import { changeStore, directServices, run, slowPhone } from '../../../tests/support/slow-phone';
import { Phone } from '../../adb/phone';
import { displayCommands } from '../../adb/port/display-commands';
import { phoneCommands } from '../../adb/port/phone-commands';
import { defaultSettings } from '../../adb/simulator/settings';
import { DisconnectedError } from '../../adb/transport/errors';
import { checkScreen } from './check-screen';

const RUNS = Number(process.env.RUNS ?? 45);
const WAYS = ['unplug', 'kill', 'cancel'];

function ownersValues(random) {
  const oneOf = (...values) => values[Math.floor(random() * values.length)];
  return JSON.parse(
    JSON.stringify({
      night: oneOf('no', 'yes', 'auto', 'custom_bedtime'),
      density: oneOf(undefined, 443, 540),
      system: {
        font_scale: oneOf(undefined, '1.0', '1.15', '2.0'),
        accelerometer_rotation: oneOf(undefined, '0', '1'),
        user_rotation: oneOf(undefined, '0', '3'),
      },
      locales: {},
    }),
  );
}

/**
 * One connection of a page. It is cut off at its nth moment: just before or after a command or a
 * write of the old values. Only a killed tab loses its store as well.
 */
function connect(android, store, way, cutAt = Infinity) {
  const cancel = new AbortController();
  const services = directServices(android, [], new AbortController().signal);
  const link = { signal: cancel.signal, moments: 0, writes: [] };
  const guarded = (call, dies, isWrite) => async (argument) => {
    const tick = () => {
      if (isWrite(argument)) link.writes.push(link.moments);
      if (link.moments++ < cutAt) return;
      if (way === 'cancel') cancel.abort();
      else if (dies) throw new DisconnectedError();
    };
    tick();
    const result = await call(argument);
    tick();
    return result;
  };
  const changes = (line) => /^(settings (put|delete)|wm density .|cmd uimode night .)/.test(line);
  const phone = new Phone({ ...services, shell: guarded(services.shell, true, changes) }, () => {});
  const own = { read: store.read, write: guarded(store.write, way === 'kill', () => true) };
  const display = displayCommands(
    () => phone,
    () => own,
    () => {},
  );
  display.followLink(true);
  return Object.assign(link, { device: { ...phoneCommands(() => phone), ...display } });
}

async function checkOn(page, stored, way, cutAt) {
  const { android, settings } = await slowPhone({
    ...defaultSettings(),
    configMs: 100,
    stored: structuredClone(stored),
  });
  const store = changeStore();
  const link = connect(android, store, way, cutAt);
  const order = { pins: [], signal: link.signal, onProgress() {} };
  await run(checkScreen({ ...page, device: link.device }, order).catch(() => {}));
  return { android, settings, store, link };
}

it('ends with the phone as it was, wherever a check is unplugged, killed or cancelled', async () => {
  const page = await openPage();
  const random = seeded(15);
  const whole = await checkOn(page, defaultSettings().stored);
  let leftChanged = 0;
  for (let at = 0; at < RUNS; at++) {
    const way = WAYS[at % WAYS.length];
    const stored = ownersValues(random);
    // Every other cut falls near a write, where the order of the steps matters most.
    const { writes, moments } = whole.link;
    const cutAt = at % 2 ? writes[Math.floor(random() * writes.length)] : random() * moments;
    const { android, settings, store } = await checkOn(page, stored, way, cutAt);
    if (way !== 'cancel') {
      leftChanged += Number(Object.keys(store.phones).length > 0);
      // The connection that restores may be cut off too.
      for (const again of [random() * 16, Infinity]) {
        const { device } = connect(android, store, way, again);
        await run(device.readDisplay(android.desktop.front).catch(() => {}));
      }
    }
    await vi.advanceTimersByTimeAsync(settings.configMs);
    const where = `${way} at ${cutAt} of ${JSON.stringify(stored)}`;
    expect(settings.stored, where).toEqual(stored);
    expect(store.phones, where).toEqual({});
    expect(settings.configuration.fontScale, where).toBe(Number(stored.system.font_scale ?? 1));
  }
  expect(leftChanged).toBeGreaterThan(RUNS / 3);
}, 600_000);
