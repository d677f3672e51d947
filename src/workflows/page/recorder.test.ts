import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { scriptedApp } from '../../../tests/support/scripted-app';
import { run } from '../../../tests/support/slow-phone';
import { stepsOf } from '../../core/route/wording';
import { point, rect } from '../../core/screen/geometry';
import { drag, press } from '../../core/screen/gesture';
import { coverRegion } from './cover';
import { deleteRoute, deleteStep, keepText } from './edit-routes';
import { saveDraft } from './save';

const SHOP = 'com.example.fernway';
const PASSWORD = 'correct-horse-77';

async function launched(settings = {}) {
  const rig = await drivenPage({ screenTimeoutMs: 0, ...settings });
  await run(rig.page.recorder.launch(SHOP, { restart: true }));
  await rig.wait(6000);
  return rig;
}

async function type(rig, text) {
  for (const letter of text) await rig.perform({ action: 'text', text: letter });
}

async function fillForm(rig, pauseMs) {
  for (const name of ['Account', 'Create account']) await rig.tap(name);
  await rig.tap('Your name', pauseMs);
  await type(rig, 'Fernn');
  await rig.perform({ action: 'keys', keys: ['Backspace'] });
  await rig.tap('Choose a password', pauseMs);
  await type(rig, PASSWORD);
}

async function storedText({ page }) {
  const { sessionId } = page.sessions.current;
  return JSON.stringify([page.sessions.current, await run(page.sessions.contents(sessionId))]);
}

it('keeps taps, long presses, scrolls and Back from the launch', async () => {
  const rig = await launched();
  await rig.tap('Easy care');
  await rig.wait(4000);
  await rig.perform(press(rig.pointOf('All'), 900));
  await rig.wait(4000);
  for (let swipes = 0; swipes < 2; swipes++)
    await rig.perform(drag(point(540, 1500), point(540, 1400)));
  await rig.tap('Cart');
  await rig.tap('Empty cart');
  await rig.tap('Empty');
  await rig.wait(4000);
  await rig.perform({ action: 'back' });
  expect(stepsOf(await rig.review())).toEqual([
    'Launch the app',
    'Tap “Easy care”',
    'Long-press “All”',
    'Scroll down',
    'Tap “Cart”',
    'Tap “Empty cart”',
    'Tap “Empty”',
    'Press Back',
  ]);
});

it('sends a tap before it does anything else', async () => {
  const rig = await launched();
  const sent = rig.lines.length;
  await rig.perform({ action: 'tap', at: point(996, 198) });
  expect(rig.lines[sent]).toBe('input tap 996 198');
});

it('keeps a point and a picture for a tap that came before the tree', async () => {
  const rig = await launched();
  await rig.tap('Account');
  await rig.tap('Create account', 100);
  const [, step] = (await rig.review()).route.steps;
  expect([step.element, step.picture.strip]).toEqual([undefined, expect.any(String)]);
});

it('keeps touches on the glass, but none on the keyboard, in another app or on the lock screen', async () => {
  const rig = await launched();
  const touch = async (x, y) => (await run(rig.glass.tap(x, y)), rig.wait(4000));
  await touch(852, 198);
  rig.settings.locked = true;
  await rig.wait(1500);
  await touch(540, 1200);
  rig.desktop.unlock();
  await rig.wait(4000);
  await touch(520, 1460);
  await touch(560, 600);
  for (const x of [100, 500, 900]) await touch(x, 1900);
  const screen = await rig.review();
  expect(stepsOf(screen).slice(1)).toEqual([
    'Tap “Account”',
    'Tap “Create account”',
    'Tap “Your name”',
    'Type into “Your name” (the text was not kept)',
  ]);
});

it('takes clicks on the keyboard in the preview for typing, and keeps none of their points', async () => {
  const rig = await launched();
  for (const name of ['Account', 'Create account', 'Choose a password']) await rig.tap(name);
  for (const x of [100, 500, 900]) await rig.perform({ action: 'tap', at: point(x, 1900) });
  const { steps } = (await rig.review()).route;
  expect(steps.map(({ action }) => action)).toEqual(['tap', 'tap', 'tap', 'type']);
});

it.each([4000, 100])(
  'stores no typed text unasked, and a password never (pauses of %i ms)',
  async (pauseMs) => {
    const rig = await launched();
    const { page } = rig;
    await fillForm(rig, pauseMs);
    const { route } = await rig.review();
    expect(await storedText(rig)).not.toMatch(/Fern\b|horse/);

    const typing = route.steps.filter(({ action }) => action === 'type');
    expect(page.recorder.typedIn(typing.at(-1).stepId)).toBeUndefined();
    await run(keepText(page, page.sessions.current.sessionId, typing.at(-1).stepId, PASSWORD));
    expect(await storedText(rig)).not.toContain('horse');
    expect(
      route.steps.slice(route.steps.indexOf(typing[0])).some(({ picture }) => picture?.strip),
    ).toBe(false);
  },
);

it('keeps typed text when asked, on every screen that it leads to', async () => {
  const rig = await launched();
  const { page } = rig;
  await fillForm(rig, 4000);
  const { stepId } = (await rig.review()).route.steps.find(({ action }) => action === 'type');
  expect(page.recorder.typedIn(stepId)).toBe('Fern');
  await run(keepText(page, page.sessions.current.sessionId, stepId, 'Fern'));
  await rig.review();
  for (const screen of page.sessions.current.screens)
    expect(stepsOf(screen)).toContain('Type “Fern” into “Your name”');
});

it('says that the start is unknown if the app was open before the phone was connected', async () => {
  const rig = await drivenPage({ screenTimeoutMs: 0 }, 60_000);
  await rig.tap('Cart');
  expect(stepsOf(await rig.review())).toEqual([
    'Start on “Fernway” (the way from its launch is unknown)',
    'Tap “Cart”',
  ]);
});

it('begins anew when the app is started again, and when Back has left it', async () => {
  const rig = await launched();
  await rig.tap('Cart');
  rig.desktop.installBuild(1);
  await rig.wait(2000);
  void rig.desktop.launch(SHOP);
  await rig.wait(9000);
  await rig.tap('Easy care');
  await rig.perform({ action: 'back' });
  await rig.wait(2000);
  void rig.desktop.launch(SHOP);
  await rig.tap('Account');
  expect(stepsOf(await rig.review())).toEqual(['Launch the app', 'Tap “Account”']);
});

it('leaves out a page that was only looked at', async () => {
  const rig = await launched();
  await rig.tap('Cart');
  await rig.wait(4000);
  await rig.perform({ action: 'back' });
  await rig.tap('Account');
  expect(stepsOf(await rig.review())).toEqual(['Launch the app', 'Tap “Account”']);
});

it('keeps the link that opened the app, without its secrets', async () => {
  const rig = await launched();
  await run(
    rig.page.recorder.launch(SHOP, { restart: true, link: 'fernway://cart?tab=2&token=s3cret' }),
  );
  await rig.wait(6000);
  expect(stepsOf(await rig.review())).toEqual(['Open the link fernway://cart?tab=2']);
});

it('takes a cover’s words out of the steps of saved, open and later screens', async () => {
  const rig = await launched();
  const { page } = rig;
  const app = scriptedApp({
    screens: {
      Patients: { elements: [{ text: 'Waiting' }, { row: 'Ada Quillfeather', to: 'Chart' }] },
      Chart: { elements: [{ text: 'Ada Quillfeather' }, { button: 'Results', to: 'Results' }] },
      Results: { elements: [{ text: 'All normal' }, { button: 'Print', to: 'Print' }] },
      Print: { elements: [{ text: 'Choose a printer' }] },
    },
  });
  rig.desktop.install(app);
  await run(page.recorder.launch(app.packageName));
  for (const name of ['Ada Quillfeather', 'Results']) await rig.tap(name, 6000);
  await rig.review();
  await rig.perform({ action: 'back' });
  await rig.wait(4000);
  await run(page.annotate());
  await run(Promise.all([coverRegion(page, rect(0, 300, 1080, 380)), page.answer('Cover')]));
  await run(saveDraft(page, 'close'));
  for (const name of ['Results', 'Print']) await rig.tap(name);
  expect(stepsOf(await rig.review())[1]).toMatch(/^Tap a covered element/);
  expect((await storedText(rig)).match(/.{0,200}Quillfeather/g)).toBeNull();
});

it('deletes one step or all, also from the history and from later captures', async () => {
  const rig = await launched();
  const { page } = rig;
  for (const name of ['Easy care', 'Cart']) await rig.tap(name);
  const { screenId, route } = await rig.review();
  const { sessionId } = page.sessions.current;
  await run(
    Promise.all([deleteStep(page, sessionId, screenId, route.steps[0]), page.answer('Delete')]),
  );
  expect(stepsOf(await rig.review())).toEqual(['Launch the app', 'Tap “Cart”']);
  expect(await storedText(rig)).not.toContain(route.steps[0].stepId);

  for (const screen of page.sessions.current.screens)
    await run(Promise.all([deleteRoute(page, sessionId, screen), page.answer('Delete')]));
  expect(await storedText(rig)).not.toContain('stepId');
});

it.each([
  [undefined, [2, 2]],
  ['Delete here only', [1, 2]],
  ['Delete everywhere', [1, 1]],
])('answered with %s, leaves two screens that share a step with %j steps', async (answer, left) => {
  const rig = await launched();
  const { page } = rig;
  for (const name of ['Easy care', 'Cart']) await rig.tap(name);
  const { screenId, route } = await rig.review();
  await rig.review();
  const deleting = deleteStep(page, page.sessions.current.sessionId, screenId, route.steps[0]);
  await run(Promise.all([deleting, page.answer(answer)]));
  expect(page.sessions.current.screens.map((each) => each.route.steps.length)).toEqual(left);
});

it('keeps the walk under way when the steps of the first screen are deleted', async () => {
  const rig = await launched();
  const { page } = rig;
  const first = await rig.review();
  await rig.tap('Cart');
  await run(
    Promise.all([deleteRoute(page, page.sessions.current.sessionId, first), page.answer('Delete')]),
  );
  expect(stepsOf(await rig.review())).toEqual(['Launch the app', 'Tap “Cart”']);
});

it('takes kept text out of a step when its field is covered', async () => {
  const rig = await launched();
  const { page } = rig;
  await fillForm(rig, 4000);
  const { stepId } = (await rig.review()).route.steps.find(({ action }) => action === 'type');
  await run(keepText(page, page.sessions.current.sessionId, stepId, 'Quillfeather'));
  await run(page.annotate([[540, 190], 'Larger']));
  await run(Promise.all([coverRegion(page, rect(48, 504, 1032, 684)), page.answer('Cover')]));
  await run(saveDraft(page, 'close'));
  expect(await storedText(rig)).not.toContain('Quillfeather');
});

/** As with the sidekick, or the demo phone. */
const QUICK_TREES = {
  treeMs: 0,
  idleMs: 0,
  treeExitMs: 0,
  reactMs: 0,
  commandMs: 0,
  loadMs: 0,
  pictureMs: 0,
};

it('keeps the element of a touch on the glass once a preview of screenshots has been read', async () => {
  const rig = await launched(QUICK_TREES);
  rig.preview('screenshots', 100);
  await rig.wait(500);
  for (const at of [
    [852, 198],
    [520, 1460],
  ]) {
    await run(rig.glass.tap(...at));
    await rig.wait(1300);
  }
  expect(stepsOf(await rig.review()).slice(1)).toEqual(['Tap “Account”', 'Tap “Create account”']);
});

it('takes no element from the screen before for a touch on the glass that the preview is behind', async () => {
  const rig = await launched(QUICK_TREES);
  rig.preview('screenshots', 2000);
  for (let touches = 0; touches < 2; touches++) {
    await run(rig.glass.tap(996, 198));
    await rig.wait(1300);
  }
  expect(stepsOf(await rig.review()).slice(1)).toEqual([
    'Tap “Cart”',
    expect.stringMatching(/^Tap the point/),
  ]);
});

it.each([
  ['video', 700],
  ['screenshots', 2000],
])(
  'takes no element from the next screen while a preview of %s lags by %i ms',
  async (kind, lagMs) => {
    const rig = await launched(QUICK_TREES);
    rig.preview(kind, lagMs);
    for (const name of ['Cart', 'Back', 'Cart']) await rig.tap(name);
    expect(stepsOf(await rig.review())).toEqual(['Launch the app', 'Tap “Cart”']);
  },
);

it('records nothing, and reads no tree, while it is turned off', async () => {
  const rig = await drivenPage({ screenTimeoutMs: 0 });
  await rig.wait(6000);
  rig.record(false);
  const dumps = rig.dumps();
  await rig.tap('Cart');
  await rig.wait(4000);
  expect([rig.dumps() - dumps, rig.glass.readers]).toEqual([0, 0]);
  expect((await rig.review()).route).toBeUndefined();
});
