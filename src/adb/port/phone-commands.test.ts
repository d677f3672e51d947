import { describe, expect, it, vi } from 'vitest';
import { scriptedApp } from '../../../tests/support/scripted-app';
import { run, slowPhone } from '../../../tests/support/slow-phone';
import { point } from '../../core/screen/geometry';
import { parseElapsedMs } from '../commands/app-process';
import { ownLauncher } from '../commands/launcher';

const APP = 'com.example.fernway';

describe('a launch', () => {
  it('waits for a slow start and its splash, and passes LeakCanary over', async () => {
    const { device, desktop } = await slowPhone();
    desktop.installBuild(2);
    await run(device.launch(APP));
    expect([desktop.front, desktop.page]).toEqual([APP, 'shop']);
  });

  it('gives up waiting for a splash that stays', async () => {
    const { device, desktop } = await slowPhone({ splashMs: 1e6 });
    await run(device.launch(APP, { restart: true }));
    expect(desktop.page).toBe('splash');
  });

  it.each([
    [false, 'cart', 4321],
    [true, 'shop', 5000],
  ])('with restart %s shows the %s', async (restart, page, pid) => {
    const { device, desktop, glass } = await slowPhone();
    await run(glass.tap(996, 198));
    await vi.advanceTimersByTimeAsync(500);
    await run(device.launch(APP, { restart }));
    expect([desktop.page, (await run(device.launchOf(APP))).pid]).toEqual([page, pid]);
  });

  it('passes a link on as it is, shell syntax included, and reads it back', async () => {
    const { device, desktop } = await slowPhone();
    const link = "fernway://plants/2?a=1&b=';rm$(x)";
    await run(device.launch(APP, { restart: true, link }));
    expect([desktop.page, (await run(device.launchOf(APP))).link]).toEqual(['plant', link]);
    expect((await run(device.launchOf('com.example.clock'))).link).toBeUndefined();
  });

  it('refuses a link that the app does not take, without repeating it', async () => {
    const { device } = await slowPhone();
    const error = await run(device.launch(APP, { link: 'x://y?token=abc' })).catch((e) => e);
    expect(error.message).toMatch(/takes no such link/);
    expect(error.message).not.toContain('abc');
  });

  it('says so if the app is not installed', async () => {
    const { device } = await slowPhone();
    await expect(run(device.launch('com.example.none'))).rejects.toThrow(/is installed/);
  });

  it.each([
    [['a.b/leakcanary.internal.activity.LeakLauncherActivity', 'a.b/.Main'], 'a.b/.Main'],
    [['a.b/com.squareup.leakcanary.internal.DisplayLeakActivity', 'a.b/c.d.Main'], 'a.b/c.d.Main'],
    [['a.b.debug/org.tool.Inspector', 'a.b.debug/a.b.Main'], 'a.b.debug/a.b.Main'],
    [['a.b/leakcanary.internal.activity.LeakLauncherActivity'], undefined],
  ])('chooses among %j', (components, own) => {
    expect(ownLauncher(components)).toBe(own);
  });
});

it('tells the age of the app’s process, and nothing once it has ended', async () => {
  const { device, desktop } = await slowPhone();
  await vi.advanceTimersByTimeAsync(3_700_000);
  expect(await run(device.launchOf(APP))).toEqual({ pid: 4321, ageMs: 3_700_000 });
  desktop.stop(APP);
  expect(await run(device.launchOf(APP))).toEqual({});
});

it.each([
  ['   00:07\n', 7000],
  ['\n1-02:03:04\r\n', 93_784_000],
  ['bad -o\n', undefined],
])('reads %j from ps', (output, ms) => {
  expect(parseElapsedMs(output)).toBe(ms);
});

it('names the app behind a permission dialog', async () => {
  const { device, desktop, glass } = await slowPhone();
  const owner = 'com.google.android.permissioncontroller';
  const screens = {
    home: { elements: [{ button: 'Scan', to: 'ask' }] },
    ask: { owner, activity: '.GrantPermissionsActivity', dialog: true, elements: [] },
  };
  desktop.install(scriptedApp({ packageName: 'com.example.own', screens }));
  await run(device.launch('com.example.own'));
  await run(glass.tap(540, 380));
  await vi.advanceTimersByTimeAsync(500);
  expect(await run(device.front())).toMatchObject({
    packageName: owner,
    systemUiKind: 'permission_dialog',
    behind: 'com.example.own',
  });
});

it('sends a gesture as one command at once, even while a dump runs', async () => {
  const { device, phone, lines } = await slowPhone();
  void phone.trees.dump();
  await vi.advanceTimersByTimeAsync(500);
  lines.length = 0;
  void device.perform({ action: 'tap', at: point(996, 198) }, 1080);
  await vi.advanceTimersByTimeAsync(0);
  expect(lines).toEqual(['input tap 996 198']);
});

it.each([1, 0.5])('taps and goes back with no dump, at display scale %d', async (displayScale) => {
  const { device, desktop, android } = await slowPhone({ displayScale, reactMs: 0 });
  const { size } = await run(device.front());
  await run(device.perform({ action: 'tap', at: point(996, 198) }, size.width));
  const opened = desktop.page;
  await run(device.perform({ action: 'back' }, size.width));
  expect([opened, desktop.page, android.uiautomator.count]).toEqual(['cart', 'shop', 0]);
});
