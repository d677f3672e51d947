import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { scriptedApp } from '../../../tests/support/scripted-app';
import { run } from '../../../tests/support/slow-phone';
import { stepsOf } from '../../core/route/wording';
import { point, rect } from '../../core/screen/geometry';
import { drag } from '../../core/screen/gesture';
import { coverRegion } from './cover';
import { keepText } from './edit-routes';
import { saveDraft } from './save';
import { verifyAll } from './verify-all';

const SHOP = 'com.example.fernway';

/** A review of the screen that these taps lead to, in an app that is then stopped. */
async function reviewed(taps, { app = undefined, pauseMs = 4000, pin = undefined } = {}) {
  const rig = await drivenPage({ screenTimeoutMs: 0 });
  if (app) rig.desktop.install(app);
  const packageName = app?.packageName ?? SHOP;
  await run(rig.page.recorder.launch(packageName, { restart: true }));
  await rig.wait(6000);
  for (const name of taps) await rig.tap(name, pauseMs);
  const screen = await rig.review(pin);
  let from = 0;
  return {
    ...{ ...rig, screen },
    async stopApp() {
      rig.desktop.stop(packageName);
      await rig.wait(3000);
      from = rig.desktop.hits.length;
    },
    tapped: () => rig.desktop.hits.slice(from).map(({ label }) => label),
  };
}

function chain(second = {}) {
  return scriptedApp({
    screens: {
      Home: { elements: [{ text: 'Welcome back' }, { button: 'Orders', to: 'Orders' }] },
      Orders: {
        elements: [{ text: 'Two are on their way' }, { button: 'Returns', to: 'Returns' }],
      },
      Returns: { elements: [{ text: 'Nothing to send back' }, { button: 'Policy', to: 'Policy' }] },
      Policy: { elements: [{ text: 'Thirty days' }, { text: 'No questions asked' }] },
      ...second,
    },
  });
}
const CHAIN = ['Orders', 'Returns', 'Policy'];

it('finds a button that was renamed and moved, from a cold start', async () => {
  const rig = await reviewed(['Account', 'Create account']);
  await rig.stopApp();
  rig.desktop.installBuild(2);
  const { stop, performed } = await rig.goTo(rig.screen);
  expect([stop, performed, rig.tapped()]).toEqual([undefined, 2, ['Account', 'Create an account']]);
});

it('stops at a button that was removed, and says which step, what it expected and what it sees', async () => {
  const rig = await reviewed(['Monstera', 'Care guide']);
  await rig.stopApp();
  rig.desktop.installBuild(2);
  const { stop } = await rig.goTo(rig.screen);
  expect(stop).toMatchObject({ step: 2, steps: 2, reason: 'missing' });
  expect(stop.message).toBe('Stopped at step 2 of 2, tap “Care guide”: it is not on “Details”.');
  expect(rig.tapped()).toEqual(['Monstera']);
});

it('knows the way so far when the reviewer goes on by hand from a stop', async () => {
  const rig = await reviewed(['Monstera', 'Care guide']);
  await rig.stopApp();
  rig.desktop.installBuild(2);
  await rig.goTo(rig.screen);
  await rig.tap('Add to cart');
  expect(stepsOf(await rig.review())).toEqual([
    'Launch the app',
    'Tap “Monstera”',
    'Tap “Add to cart”',
  ]);
});

it('does not call a target absent when a cover has taken its words', async () => {
  const rig = await reviewed(['Monstera']);
  const { page } = rig;
  await run(page.annotate([[200, 1520], 'Larger']));
  await run(Promise.all([coverRegion(page, rect(30, 1340, 700, 1470)), page.answer('Cover')]));
  await run(saveDraft(page, 'close'));
  await rig.stopApp();
  const { stop } = await rig.goTo(rig.screen);
  expect([stop.message, rig.tapped()]).toEqual([expect.stringContaining('a cover hides'), []]);
});

it('says when only typing is left', async () => {
  const rig = await reviewed(['Account', 'Create account', 'Your name']);
  await rig.perform({ action: 'text', text: 'Ada' });
  const screen = await rig.review();
  await rig.stopApp();
  expect((await rig.goTo(screen)).stop.message).toMatch(/step 4 of 4.*only that is left/);
});

it('does nothing if the phone is there already', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  const sent = rig.lines.length;
  expect(await rig.goTo(rig.screen)).toMatchObject({ performed: 0 });
  expect(rig.lines.slice(sent).join()).not.toContain('force-stop');
});

it('goes on from a screen in the middle of the route', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  for (let backs = 0; backs < 2; backs++) await rig.perform({ action: 'back' });
  await rig.wait(4000);
  expect(await rig.goTo(rig.screen)).toMatchObject({ performed: 2 });
});

it('skips a screen that the app no longer shows', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  await rig.stopApp();
  rig.desktop.install(
    chain({ Home: { elements: [{ text: 'Welcome back' }, { button: 'Orders', to: 'Returns' }] } }),
  );
  expect((await rig.goTo(rig.screen)).stop).toBeUndefined();
  expect(rig.tapped()).toEqual(['Orders', 'Policy']);
});

it.each([
  [
    'a dialog',
    { dialog: true, title: 'Delete everything?', elements: [{ button: 'Returns' }] },
    'other_screen',
  ],
  [
    'another app',
    {
      owner: 'com.example.bank',
      elements: [{ text: 'Two are on their way' }, { button: 'Returns' }],
    },
    'other_app',
  ],
  [
    'two like buttons',
    {
      elements: [
        { text: 'Two are on their way' },
        { gap: 100 },
        { button: 'Returns' },
        { button: 'Returns' },
      ],
    },
    'several',
  ],
])('taps nothing on %s', async (_, Orders, reason) => {
  const rig = await reviewed(CHAIN, { app: chain() });
  await rig.stopApp();
  rig.desktop.install(chain({ Orders }));
  expect((await rig.goTo(rig.screen)).stop).toMatchObject({ step: 2, reason });
  expect(rig.tapped()).toEqual(['Orders']);
});

it('learns the element of a step that had only a picture', async () => {
  const rig = await reviewed(CHAIN, { app: chain(), pauseMs: 100 });
  expect(stepsOf(rig.screen)).not.toContain('Tap “Policy”');
  await rig.stopApp();
  await rig.goTo(rig.screen);
  expect(stepsOf(rig.page.sessions.current.screens[0]).at(-1)).toBe('Tap “Policy”');
});

it('learns that an unknown start is the launch', async () => {
  const rig = await drivenPage({ screenTimeoutMs: 0 }, 60_000);
  await rig.tap('Cart');
  const screen = await rig.review();
  rig.desktop.stop(SHOP);
  await rig.goTo(screen);
  expect(stepsOf(rig.page.sessions.current.screens[0])).toEqual(['Launch the app', 'Tap “Cart”']);
});

it('opens a link in place of steps', async () => {
  const rig = await reviewed([]);
  await run(rig.page.recorder.launch(SHOP, { restart: true, link: 'fernway://plants/3' }));
  await rig.wait(6000);
  const screen = await rig.review();
  await rig.stopApp();
  const { stop, performed } = await rig.goTo(screen);
  expect([stop, performed]).toEqual([undefined, 0]);
});

it('types only what the reviewer chose to keep', async () => {
  const app = scriptedApp({
    screens: {
      Search: { elements: [{ field: 'Town' }, { button: 'Find', to: 'Hotels' }] },
      Hotels: { elements: [{ text: 'Three hotels have rooms' }] },
    },
  });
  const rig = await reviewed(['Town'], { app });
  await rig.perform({ action: 'text', text: 'Ghent' });
  await rig.tap('Find', 200);
  const screen = await rig.review();
  await rig.stopApp();
  expect((await rig.goTo(screen)).stop).toMatchObject({ step: 2, reason: 'no_text' });

  await run(
    keepText(rig.page, rig.page.sessions.current.sessionId, screen.route.steps[1].stepId, 'Ghent'),
  );
  await rig.stopApp();
  expect((await rig.goTo(screen)).stop).toBeUndefined();
  expect(rig.lines.filter((line) => line.includes('Ghent'))).toHaveLength(2);
});

it('scrolls the last screen to where it was, in a list that has grown', async () => {
  const names =
    'Ash Beech Cedar Elm Fir Hazel Larch Lime Maple Oak Pine Plane Poplar Rowan Spruce Teak Walnut Willow Yew Alder Birch Holly'.split(
      ' ',
    );
  const listOf = (rows) =>
    scriptedApp({ screens: { Trees: { elements: [{ list: rows.map((row) => ({ row })) }] } } });
  const rig = await reviewed([], { app: listOf(names.slice(0, 16)) });
  await rig.perform(drag(point(540, 2000), point(540, 600)));
  const screen = await rig.review('Spruce');
  await rig.stopApp();
  rig.desktop.install(listOf([...names.slice(16), ...names.slice(0, 16)]));
  expect((await rig.goTo(screen)).stop).toBeUndefined();
  expect(rig.pointOf('Spruce')).toBeDefined();
});

it('fails on a locked phone before it sends anything', async () => {
  const rig = await reviewed(['Cart']);
  await rig.stopApp();
  rig.settings.locked = true;
  await expect(rig.goTo(rig.screen)).rejects.toThrow(/^PHONE_LOCKED:.*Stay awake/);
  expect(rig.desktop.front).not.toBe(SHOP);
});

it('taps no more once it is stopped', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  await rig.stopApp();
  const stopping = new AbortController();
  const onProgress = (doing) => doing.startsWith('Step 2') && stopping.abort();
  await expect(rig.goTo(rig.screen, { signal: stopping.signal, onProgress })).rejects.toThrow(
    /abort/,
  );
  expect(rig.tapped()).toEqual(['Orders']);
});

it('gives way to a finger on the glass', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  await rig.stopApp();
  const onProgress = (doing) =>
    doing.startsWith('Step 1') && setTimeout(() => rig.glass.tap(540, 2000), 1500);
  expect((await rig.goTo(rig.screen, { onProgress })).stop).toMatchObject({
    reason: 'touched',
    step: 2,
  });
  expect(rig.desktop.page).toBe('Orders');
});

it('does not take a screen that is annotated during a replay for the launch screen', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  await rig.stopApp();
  const stopping = new AbortController();
  let annotating;
  function onProgress(doing) {
    if (!doing.startsWith('Step 2')) return;
    annotating = rig.page.annotate();
    setTimeout(() => stopping.abort(), 100);
  }
  await expect(rig.goTo(rig.screen, { signal: stopping.signal, onProgress })).rejects.toThrow(
    /abort/,
  );
  expect((await run(annotating)).screen.route).toEqual({ start: 'unknown', steps: [] });
});

it('refuses a second replay while one runs', async () => {
  const rig = await reviewed(CHAIN, { app: chain() });
  await rig.stopApp();
  const both = await Promise.allSettled([rig.goTo(rig.screen), rig.goTo(rig.screen)]);
  expect(both.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(rig.tapped()).toEqual(CHAIN);
});

async function resolvedReview() {
  const rig = await reviewed(['Monstera', 'Care guide']);
  for (const taps of [
    ['Back', 'Back', 'Cart'],
    ['Back', 'Account', 'Create account'],
  ]) {
    for (const name of taps) await rig.tap(name);
    await rig.review();
  }
  await rig.stopApp();
  rig.desktop.installBuild(2);
  const { current } = rig.page.sessions;
  const session = {
    ...current,
    items: current.items.map((item) => ({ ...item, status: 'resolved' })),
  };
  const tour = (signal, onProgress = () => {}) =>
    run(verifyAll(rig.page, session, signal, onProgress));
  return { ...rig, session, tour };
}

it('verifies every screen that it can reach, and names the others', async () => {
  const { session, tour } = await resolvedReview();
  const { itemIds, unreached } = await tour(new AbortController().signal);
  expect(itemIds).toEqual(session.items.slice(1).map(({ itemId }) => itemId));
  expect(unreached).toEqual([
    { screenIds: [session.screens[0].screenId], why: expect.stringContaining('step 2 of 2') },
  ]);
});

it('keeps what it has verified when it is stopped', async () => {
  const { tour } = await resolvedReview();
  const stopping = new AbortController();
  const { itemIds, unreached } = await tour(
    stopping.signal,
    (_, done) => done === 2 && stopping.abort(),
  );
  expect([itemIds.length, unreached.at(-1).why]).toEqual([1, 'You stopped the run.']);
});

it('holds the phone between screens, and gives a lock once for all that it kept from', async () => {
  const { tour, page, settings } = await resolvedReview();
  const busy = [];
  const { unreached } = await tour(new AbortController().signal, (_, done, __, doing) => {
    if (!doing) busy.push(page.recorder.busy);
    settings.locked ||= done === 1;
  });
  expect(unreached.map(({ screenIds }) => screenIds.length)).toEqual([1, 2]);
  expect([...busy, page.recorder.busy]).toEqual([true, true, false]);
});

it('goes round a broken page that the reviewer only came through', async () => {
  const tabs = (broken) => {
    const bar = ['Feed', 'Offers', 'Inbox'].map((button, at) => ({
      button,
      to: button,
      box: [10 + 115 * at, 730, 105, 44],
    }));
    return scriptedApp({
      screens: {
        Start: { elements: [{ button: 'Enter', to: 'Feed' }] },
        Feed: {
          elements: [
            { text: 'What is new today' },
            ...bar.filter(({ to }) => !broken || to !== 'Offers'),
          ],
        },
        Offers: { elements: [{ text: 'Half price' }, ...bar] },
        Inbox: { elements: [{ text: 'No messages' }, ...bar] },
      },
    });
  };
  const rig = await reviewed(['Enter', 'Offers', 'Feed', 'Inbox'], {
    app: tabs(false),
    pin: 'No messages',
  });
  await rig.stopApp();
  rig.desktop.install(tabs(true));
  expect((await rig.goTo(rig.screen)).stop).toBeUndefined();
  expect(rig.tapped()).toEqual(['Enter', 'Inbox']);
});
