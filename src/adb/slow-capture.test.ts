import { describe, expect, it, vi } from 'vitest';
import { labelled } from '../../tests/support/captured';
import { plugged } from '../../tests/support/plugged';
import { run, shownIn, slowPhone } from '../../tests/support/slow-phone';
import { point } from '../core/screen/geometry';
import { SLOW } from './simulator/settings';

const APP = 'com.example.fernway';
const AT = { account: [852, 198], plant: [450, 660], email: [540, 680], continue: [540, 1266] };
const wait = (ms) => vi.advanceTimersByTimeAsync(ms);
const tap = ({ device }, at) => run(device.perform({ action: 'tap', at: point(...at) }, 1080));
const steps = (from, to, by) => Array.from({ length: (to - from) / by }, (_, n) => from + n * by);

async function onSignInWithKeyboard(settings) {
  const rig = await slowPhone(settings);
  for (const at of [AT.account, AT.email]) {
    await tap(rig, at);
    await wait(500);
  }
  expect((await run(rig.device.front())).keyboard).toBe(true);
  return rig;
}

describe('a capture settles', () => {
  it.each([26, 30, 35])('on the first screen after a launch, on API %i', async (sdk) => {
    const { device, capture } = await slowPhone({ sdk });
    await run(device.launch(APP, { restart: true }));
    const { screen, checked } = await run(capture());
    expect([screen.activityName, screen.errors]).toEqual([`${APP}.MainActivity`, []]);
    expect(labelled(screen, 'Monstera')).toBeDefined();
    expect(await shownIn(checked)).toContain('Monstera');
  });

  it('on the content that follows a spinner', async () => {
    const rig = await slowPhone();
    await tap(rig, AT.plant);
    const { screen, checked } = await run(rig.capture());
    expect(labelled(screen, 'Care guide')).toBeDefined();
    expect(await shownIn(checked)).toContain('Care guide');
  });

  it('on a spinner that never ends', async () => {
    const rig = await slowPhone({ loadMs: 1e6 });
    await tap(rig, AT.plant);
    const { screen } = await run(rig.capture());
    expect([Boolean(labelled(screen, 'Loading…')), screen.errors]).toEqual([true, []]);
  });

  it('with one dump after a plain tap', async () => {
    const rig = await slowPhone();
    await tap(rig, AT.account);
    const { screen } = await run(rig.capture());
    expect([screen.activityName, rig.android.uiautomator.count]).toEqual([
      `${APP}.SignInActivity`,
      1,
    ]);
  });

  it('with the sidekick, over USB', async () => {
    await slowPhone();
    const { commands } = await run(plugged({ ...SLOW, sidekick: {} }).connected());
    const parts = [];
    await run(commands.perform({ action: 'tap', at: point(...AT.account) }, 1080));
    await run(commands.capture(({ part }) => parts.push(part)));
    const screen = Object.assign({}, ...parts);
    expect([screen.treeSource, screen.activityName]).toEqual(['sidekick', `${APP}.SignInActivity`]);
    expect(labelled(screen, 'Welcome back')).toBeDefined();
  });
});

describe('activity, tree and picture agree', () => {
  it('whenever the splash of another tool’s launch ends', async () => {
    const outcomes = new Set();
    for (const splashMs of steps(100, 3100, 40)) {
      const { desktop, capture } = await slowPhone({ splashMs, startMs: 0, loadMs: 0 });
      desktop.stop(APP);
      await desktop.launch(APP);
      const { screen, checked } = await run(capture());
      const pictured = (await shownIn(checked)).includes('Monstera');
      outcomes.add(`${screen.displayName} ${Boolean(labelled(screen, 'Monstera'))} ${pictured}`);
    }
    expect([...outcomes]).toEqual(['MainActivity true true', 'SplashActivity false false']);
  });

  it('whenever the keyboard closes', async () => {
    const outcomes = new Set();
    for (const keyboardMs of steps(100, 3100, 40)) {
      const rig = await onSignInWithKeyboard({ keyboardMs });
      await tap(rig, AT.continue);
      const { screen, checked } = await run(rig.capture());
      const pictured = (await shownIn(checked)).includes('Keyboard');
      outcomes.add(
        `${screen.conditions} ${Boolean(labelled(screen, 'Golden pothos'))} ${pictured}`,
      );
    }
    expect([...outcomes]).toEqual(['undefined true false', 'keyboard false true']);
  });

  it('whenever a tap comes during the capture', async () => {
    const outcomes = new Set();
    for (const ms of steps(0, 2400, 40)) {
      const rig = await slowPhone();
      const capturing = rig.capture();
      await wait(ms);
      await tap(rig, AT.account);
      const { screen, checked } = await run(capturing);
      const pictured = (await shownIn(checked)).includes('Welcome');
      outcomes.add(
        `${screen.displayName} ${Boolean(labelled(screen, 'Welcome back'))} ${pictured}`,
      );
    }
    expect([...outcomes]).toEqual(['SignInActivity true true', 'MainActivity false false']);
  });
});

describe('a lock', () => {
  it.each([26, 30, 35])('is reported after the screen’s time-out, on API %i', async (sdk) => {
    const { device, desktop, capture } = await slowPhone({ sdk });
    await wait(SLOW.screenTimeoutMs);
    expect((await run(device.front())).locked).toBe(true);
    expect((await run(capture())).screen.conditions).toEqual(['locked']);
    desktop.unlock();
    expect((await run(capture())).screen.conditions).toBeUndefined();
  });

  it.each([
    ['asleep', { asleep: true }],
    ['on its lock screen', { locked: true }],
  ])('is reported for a phone that is only %s', async (_, settings) => {
    const { device, capture } = await slowPhone(settings);
    expect((await run(device.front())).locked).toBe(true);
    expect((await run(capture())).screen.conditions).toContain('locked');
  });

  it.each([true, false])('is reported if it becomes %s during the capture', async (locked) => {
    const { settings, capture } = await slowPhone({ locked: !locked });
    const capturing = capture();
    await wait(700);
    settings.locked = locked;
    expect((await run(capturing)).screen.conditions).toContain('locked');
  });
});

describe('dumps', () => {
  it('are tried again with --compressed on a screen that is never idle', async () => {
    const { capture, lines } = await slowPhone({ treeFault: 'ticking' });
    expect(labelled((await run(capture())).screen, 'Monstera')).toBeDefined();
    const dumps = lines.filter((line) => line.startsWith('uiautomator'));
    expect(dumps.map((line) => line.includes('--compressed'))).toEqual([false, true]);
  });

  it('are shared by two captures', async () => {
    const { capture, android } = await slowPhone();
    const first = capture();
    await wait(900);
    const both = await run(Promise.all([first, capture()]));
    expect(both.map(({ screen }) => screen.roots.length)).toEqual([1, 1]);
    expect(android.uiautomator.count).toBe(1);
  });

  it('are not shared across a gesture', async () => {
    const rig = await slowPhone();
    const { trees } = rig.phone;
    const earlier = trees.dump();
    await wait(300);
    await tap(rig, AT.account);
    const tappedAt = performance.now();
    const [, second, third] = await run(Promise.all([earlier, trees.dump(), trees.dump()]));
    expect(second.begunAt).toBeGreaterThan(tappedAt);
    expect([third, rig.android.uiautomator.count]).toEqual([second, 2]);
  });

  it('that an unplug left are removed at the next connection, and no other file', async () => {
    await slowPhone();
    const { bus, android, device, link } = await run(plugged(SLOW).connected());
    android.files.set('/data/local/tmp/fixthis-notes.xml', '');
    link.phone.trees.dump().catch(() => {});
    await wait(1000);
    bus.unplug(device);
    await wait(3000);
    expect(android.files.size).toBe(2);
    bus.plug(android);
    await wait(3000);
    expect([...android.files.keys()]).toEqual(['/data/local/tmp/fixthis-notes.xml']);
  });
});

it('captures without a screenshot when no picture is wanted', async () => {
  const { capture, lines } = await slowPhone();
  const { screen, frame, checked } = await run(capture({ pictures: false }));
  expect([frame, checked, screen.screenshot]).toEqual([
    undefined,
    undefined,
    { width: 1080, height: 2400 },
  ]);
  expect(labelled(screen, 'Monstera')).toBeDefined();
  expect(lines.join()).not.toContain('screencap');
});

it('scales a capture without a picture under a size override', async () => {
  const { capture } = await slowPhone({ displayScale: 0.5 });
  const { screen } = await run(capture({ pictures: false }));
  expect([screen.screenshot.width, screen.roots[0].boundsInWindow.right]).toEqual([1080, 1080]);
});
