import { expect, it } from 'vitest';
import { readPhoneState } from './phone-state';
import { parsePackage } from './dumpsys-package';
import { parseWindowList, parseWindowState } from './dumpsys-window';

// Real output is checked by `npm run test:corpus`. These are the shapes that it has no sample of.

const stateOf = (outputs) =>
  readPhoneState(async (command) => ({ stdout: Buffer.from(outputs[command] ?? '') }));

const display = (focus, more = '') => ({
  'dumpsys window displays': `Display: mDisplayId=0
    init=1440x3040 560dpi base=1080x2400 480dpi cur=2400x1080
    mCurrentFocus=Window{1 u10 ${focus}}
    mFocusedApp=ActivityRecord{2 u10 a.b/.Outer$Inner t7}
    * Task{3 #70 mode=fullscreen}
    * Task{4 #7 type=standard mode=multi-window}
    ${more}`,
});

it('takes the overridden density, the rotated size and the focused task’s mode', async () => {
  expect((await stateOf(display('a.b/a.b.Outer$Inner'))).facts).toMatchObject({
    activityName: 'a.b.Outer$Inner',
    orientation: 'LANDSCAPE',
    densityDpi: 480,
    windowMode: 'SPLIT_SCREEN',
  });
});

it('counts a sleeping phone as locked, and an app above the lock screen as not', async () => {
  expect((await stateOf(display('a.b/.A', 'mAwake=false'))).locked).toBe(true);
  expect((await stateOf(display('a.b/.A', 'isKeyguardShowing=true'))).locked).toBe(false);
});

it('recognises a permission dialog and the shade', async () => {
  const kind = async (focus) => (await stateOf(display(focus))).facts.systemUiKind;
  expect(await kind('com.android.permissioncontroller/.Grant')).toBe('permission_dialog');
  expect(await kind('NotificationShade')).toBe('notification_shade');
  expect(await kind('Pop-Up Window')).toBeUndefined();
});

it('falls back to wm when dumpsys gives no metrics', async () => {
  const { facts } = await stateOf({
    'wm size': 'Physical size: 10x20\n',
    'wm density': 'Physical density: 160\n',
  });
  expect(facts).toMatchObject({
    widthPx: 10,
    heightPx: 20,
    densityDpi: 160,
    activityName: undefined,
  });
});

it('finds nothing in empty output', () => {
  expect([parseWindowState('').focusedApp, parseWindowList(''), parsePackage('')]).toEqual([
    undefined,
    [],
    undefined,
  ]);
});

it('gives each install of one version its own id', () => {
  const installed = (time) =>
    parsePackage(
      `Packages:\n  Package [a.b] (1):\n    versionCode=7\n    lastUpdateTime=${time}\n`,
    );
  const ids = ['10:00:00', '10:00:00', '10:05:00'].map((time) => installed(time).installId);
  expect([ids[0] === ids[1], ids[1] === ids[2]]).toEqual([true, false]);
});
