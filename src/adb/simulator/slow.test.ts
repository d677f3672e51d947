import { expect, it, vi } from 'vitest';
import { labelled } from '../../../tests/support/captured';
import { scriptedApp } from '../../../tests/support/scripted-app';
import { run, slowPhone } from '../../../tests/support/slow-phone';
import { centreOf } from '../../core/screen/geometry';

const SHOP = 'com.example.fernway';

async function tapOn({ capture, device }, text) {
  const node = labelled((await run(capture())).screen, text);
  await run(device.perform({ action: 'tap', at: centreOf(node.boundsInWindow) }, 1080));
  return (await run(capture())).screen;
}

it('takes two seconds over a dump', async () => {
  const { phone } = await slowPhone();
  const { begunAt, landedAt } = await run(phone.trees.dump());
  expect(landedAt - begunAt).toBeCloseTo(2000, -2);
});

it('starts an app through its splash and its spinner', async () => {
  const { desktop } = await slowPhone();
  desktop.stop(SHOP);
  void desktop.launch(SHOP);
  const seen = [];
  for (const ms of [1000, 1000, 2500, 2500]) {
    await vi.advanceTimersByTimeAsync(ms);
    seen.push([desktop.page, JSON.stringify(desktop.screen()).includes('Loading')]);
  }
  expect(seen).toEqual([
    ['home', false],
    ['splash', false],
    ['shop', true],
    ['shop', false],
  ]);
});

it('types into the demo’s fields, and hides a password', async () => {
  const rig = await slowPhone();
  for (const text of ['Account', 'Create account']) await tapOn(rig, text);
  for (const [y, text] of [
    [600, 'Fern Grower'],
    [1050, 'hunter2'],
  ]) {
    await run(rig.device.perform({ action: 'tap', at: { xInWindow: 540, yInWindow: y } }, 1080));
    await vi.advanceTimersByTimeAsync(200);
    await run(rig.device.perform({ action: 'text', text }, 1080));
  }
  const dump = JSON.stringify((await run(rig.phone.trees.dump())).dump);
  expect(dump).toMatch(/Fern Grower.*•{7}/);
  expect(dump).not.toContain('hunter2');
});

it('opens a dialog in the demo’s cart', async () => {
  const rig = await slowPhone();
  await tapOn(rig, 'Cart');
  expect((await tapOn(rig, 'Empty cart')).conditions).toEqual(['dialog']);
  expect(labelled(await tapOn(rig, 'Empty'), 'Total €0')).toBeDefined();
});

it('renames and moves one button in the second build, and removes another', async () => {
  const found = [];
  for (const build of [1, 2]) {
    const rig = await slowPhone({ build });
    const guide = labelled(await tapOn(rig, 'Monstera'), 'Care guide');
    await tapOn(rig, 'Back');
    const signIn = await tapOn(rig, 'Account');
    const create = labelled(signIn, build === 1 ? 'Create account' : 'Create an account');
    found.push([guide !== undefined, create.boundsInWindow.top]);
  }
  expect(found).toEqual([
    [true, 1392],
    [false, 2124],
  ]);
});

it('runs a scripted app, and logs what each tap hit', async () => {
  const rig = await slowPhone();
  const rows = Array.from({ length: 20 }, (_, n) => ({ id: `r${n}`, row: `Row ${n}`, to: 'ask' }));
  const screens = {
    home: { elements: [{ id: 'open', button: 'Open', to: 'list' }] },
    list: { loads: true, elements: [{ list: rows }] },
    ask: { dialog: true, elements: [{ id: 'no', button: 'No', to: 'back' }] },
  };
  rig.desktop.install(scriptedApp({ packageName: 'com.example.own', screens }));
  await run(rig.device.launch('com.example.own'));
  expect(labelled(await tapOn(rig, 'Open'), 'Row 15')).toBeUndefined();
  await run(rig.glass.swipe([540, 2000], [540, 400]));
  for (const text of ['Row 15', 'No']) await tapOn(rig, text);
  expect(rig.desktop.hits.map(({ screen, id }) => `${screen} ${id}`)).toEqual([
    'home open',
    'list r15',
    'ask no',
  ]);
});
