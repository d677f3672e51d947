import { expect, it } from 'vitest';
import { changeStore, run, slowPhone } from '../../../tests/support/slow-phone';
import { DEFAULT_DISPLAY } from '../../core/display/settings';
import { PLANT_SHOP as APP } from '../simulator/plant-shop';
import { pause } from '../transport/deadline';
import { displayCommands } from './display-commands';

const ALL = { dark: true, fontScale: 1.3, widthDp: 320, landscape: true, language: 'he-IL' };

async function phoneWith(settings) {
  const rig = await slowPhone({ screenTimeoutMs: 0, ...settings });
  const set = (change, app = APP) => run(rig.device.setDisplay(change, app));
  return { ...rig, set, before: structuredClone(rig.settings.stored) };
}

it('switches every setting, records it on a capture, and restores it on release', async () => {
  const stored = { night: 'auto', density: 443, system: {}, locales: { [APP]: 'fr-FR,en-US' } };
  const { set, capture, device, settings, before, store } = await phoneWith({ stored });
  expect((await run(capture())).screen.display).toEqual({
    ...DEFAULT_DISPLAY,
    widthDp: 390,
    language: 'fr-FR',
  });
  expect(await set(ALL)).toEqual({});
  expect((await run(capture())).screen.display).toEqual(ALL);
  await run(device.leavePhone());
  expect([settings.stored, store.phones]).toEqual([before, {}]);
  await expect(set(ALL)).rejects.toThrow('not connected');
});

it('holds up neither the picture nor the tree while the settings are slow to read', async () => {
  const { android, device } = await phoneWith();
  const answer = android.run.bind(android);
  android.run = async function* (line, ended) {
    if (line.includes('wm size')) await pause(8000);
    yield* answer(line, ended);
  };
  const landed = [];
  const nameOf = ({ frame, part }) =>
    (frame && 'picture') ?? (part.roots && 'tree') ?? (part.display && 'settings');
  await run(device.capture((update) => landed.push(nameOf(update))));
  expect(landed.filter(Boolean)).toEqual(['picture', 'tree', 'settings']);
});

it('takes a size and a density that are overridden together for the default', async () => {
  const { set, capture } = await phoneWith({ displayScale: 0.5 });
  expect((await run(capture())).screen.display).toEqual(DEFAULT_DISPLAY);
  await set({ widthDp: 320 });
  expect((await run(capture())).screen).toMatchObject({
    densityDpi: 270,
    display: { widthDp: 320 },
  });
});

it('is as it was once a setting is switched back', async () => {
  const { set, settings, before, store } = await phoneWith();
  await set(ALL);
  await set({ fontScale: 2 });
  expect(await set(DEFAULT_DISPLAY)).toEqual({});
  expect([settings.stored, store.phones]).toEqual([before, {}]);
});

it('leaves alone what the owner has changed since, also across a later switch', async () => {
  const { set, device, settings } = await phoneWith();
  await set(ALL);
  settings.stored.system.font_scale = '1.15';
  settings.stored.density = 420;
  await set({ widthDp: 600 });
  await run(device.restoreDisplay());
  expect(settings.stored).toEqual({
    ...{ night: 'no', density: 420, locales: {} },
    system: { font_scale: '1.15', accelerometer_rotation: '1' },
  });
});

it('keeps the old values of each phone apart', async () => {
  const store = changeStore();
  const [one, other] = [await phoneWith(), await phoneWith({ serial: 'OTHER' })];
  other.settings.stored.night = 'yes';
  let connected = one;
  let shown;
  const commands = displayCommands(
    () => connected.phone,
    () => store,
    (now) => (shown = now),
  );
  await run(commands.setDisplay({ dark: true }, APP));
  expect(shown).toEqual({ switched: { dark: true }, elsewhere: false });
  connected = other;
  await run(commands.readDisplay(APP));
  expect([other.settings.stored.night, shown]).toEqual(['yes', { switched: {}, elsewhere: true }]);
  connected = one;
  await run(commands.readDisplay(APP));
  expect([one.settings.stored, shown.elsewhere]).toEqual([one.before, false]);
});

it('changes nothing if the old value cannot be stored', async () => {
  const { set, store, settings, before } = await phoneWith();
  store.write = () => Promise.reject(new Error('The disk is full.'));
  await expect(set(ALL)).rejects.toThrow('The disk is full.');
  expect(settings.stored).toEqual(before);
});

it('keeps a value that the phone will not take back, for another try', async () => {
  const { set, device, settings, before } = await phoneWith();
  await set({ fontScale: 2 });
  settings.settingsFault = 'denied';
  expect(await run(device.restoreDisplay())).toEqual(['fontScale']);
  settings.settingsFault = undefined;
  expect(await run(device.restoreDisplay())).toEqual([]);
  expect(settings.stored).toEqual(before);
});

it.each([
  [{ sdk: 32 }, { language: 'de' }, 'Android 13'],
  [{ sdk: 28 }, { dark: true }, 'Android 10'],
  [{ sdk: 25 }, { dark: true }, 'Android 10'],
  [{ settingsFault: 'denied' }, { dark: true }, 'did not change its dark mode'],
  [{ settingsFault: 'denied' }, { widthDp: 320 }, 'did not change its display size'],
  [{}, { widthDp: 20 }, 'cannot be switched to that display size'],
])('on %j, says why %j did not follow', async (phone, change, words) => {
  const { set, settings, before, store } = await phoneWith(phone);
  expect(Object.values(await set(change))).toEqual([expect.stringContaining(words)]);
  expect([settings.stored, store.phones]).toEqual([before, {}]);
});
