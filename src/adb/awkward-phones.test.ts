import { describe, expect, it } from 'vitest';
import { capture, labelled } from '../../tests/support/captured';
import { conditionNotes } from '../core/screen/conditions';
import { elementAt, elementTree } from '../core/screen/elements';
import { centreOf, point, rect } from '../core/screen/geometry';
import { readProcess } from './commands/app-process';
import { launchApp } from './commands/launcher';

const APP = 'com.example.fernway';
const CART = rect(924, 126, 1068, 270);
const notes = (screen) => conditionNotes(screen).join('\n');

it('has nothing to say about an ordinary phone', async () => {
  expect(notes((await capture()).screen)).toBe('');
});

it('names the several displays of a closed foldable', async () => {
  expect(notes((await capture({ folded: true })).screen)).toMatch(/several displays/);
});

describe.each([
  ['accessibility', undefined],
  ['sidekick', {}],
])('with the %s tree', (treeSource, sidekick) => {
  it('fits elements and taps to the picture under a size override', async () => {
    const { screen, link, android } = await capture({ sidekick, displayScale: 2 / 3 });
    expect(screen).toMatchObject({ treeSource, widthPx: 720 });
    expect(labelled(screen, 'Cart').boundsInWindow).toEqual(CART);
    expect(notes(screen)).toMatch(/size is overridden/);
    await link.phone.perform(
      { action: 'tap', at: centreOf(labelled(screen, 'Account').boundsInWindow) },
      1080,
    );
    expect(android.desktop.activity).toBe('.SignInActivity');
  });

  it('puts the lower app of a split screen where the picture has it', async () => {
    const { screen } = await capture({ sidekick, split: true });
    expect(screen).toMatchObject({ treeSource, windowMode: 'SPLIT_SCREEN' });
    expect(labelled(screen, 'Cart').boundsInWindow).toEqual(rect(924, 1326, 1068, 1470));
    expect(notes(screen)).toMatch(/shares the screen/);
  });

  it('offers no element that the keyboard hides', async () => {
    const { screen, picture } = await capture({ sidekick, keyboard: true });
    const { node } = elementAt(elementTree(screen.roots, picture), point(450, 1900)) ?? {};
    expect([screen.treeSource, node?.text ?? []]).toEqual([treeSource, []]);
    expect(labelled(screen, 'Monstera')).toBeDefined();
    expect(notes(screen)).toMatch(/keyboard is open/);
  });

  it.each([26, 35])('reads a dialog, and not what is behind it, on API %i', async (sdk) => {
    const { screen } = await capture({ sidekick, sdk, dialog: true });
    expect(screen.treeSource).toBe('accessibility');
    expect(screen.sidekickSkipped).toEqual(sidekick && expect.stringMatching(/cannot see dialogs/));
    expect(labelled(screen, 'Keep').boundsInWindow).toEqual(rect(624, 1200, 912, 1332));
    expect(labelled(screen, 'Cart')).toBeUndefined();
    expect(notes(screen)).toMatch(/dialog or menu is open/);
  });

  it('reads an app in a work profile', async () => {
    const { screen } = await capture({ sidekick, userId: 10 });
    expect(screen.treeSource).toBe(treeSource);
    expect(notes(screen)).toMatch(/work profile/);
  });
});

it('finds and launches the work profile’s copy of an app', async () => {
  const { link, android } = await capture({ userId: 10 });
  const { phone } = link;
  android.desktop.back();
  expect((await readProcess(phone.shell, APP, phone.userOf(APP))).apk).toBeDefined();
  await launchApp(phone.shell, APP, phone.userOf(APP));
  expect(android.desktop.front).toBe(APP);
  await expect(launchApp(phone.shell, APP, 11)).rejects.toThrow(/work profile/);
});

it.each(['never-idle', 'killed'])(
  'needs no uiautomator, which is %s, beside the sidekick',
  async (treeFault) => {
    const { screen } = await capture({ treeFault, sidekick: {} });
    expect(screen).toMatchObject({ treeSource: 'sidekick', errors: [] });
  },
);
