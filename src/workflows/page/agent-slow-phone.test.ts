import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { scriptedApp } from '../../../tests/support/scripted-app';
import { run } from '../../../tests/support/slow-phone';
import { verificationReply } from '../../core/handoff/verification-reply';
import { stepsOf } from '../../core/route/wording';
import { answerAgent } from './agent-requests';

const ROWS = Array.from({ length: 30 }, (_, n) => ({
  row: `Order ${n}`,
  id: `row-${n}`,
  to: 'order',
}));

function shop(ordersButton = { button: 'Orders', id: 'orders', to: 'orders' }) {
  return scriptedApp({
    screens: {
      home: {
        title: 'Home',
        elements: [{ text: 'Welcome back' }, { button: 'Account', id: 'account', to: 'account' }],
      },
      account: { title: 'Account', loads: true, elements: [{ field: 'Nickname' }, ordersButton] },
      orders: { title: 'Your orders', loads: true, elements: [{ list: ROWS, height: 600 }] },
      order: { title: 'Receipt', elements: [{ text: 'Paid in full' }] },
    },
  });
}

/** A review with a request on the orders, after which the app is installed again. */
async function reviewed(nextBuild, settings) {
  const rig = await drivenPage(settings);
  const { desktop, page } = rig;
  desktop.install(shop());
  await run(page.recorder.launch('com.example.scripted'));
  for (const id of ['account', 'orders']) await rig.tap(id);
  await rig.wait(5000);
  await rig.review();
  desktop.install(shop(nextBuild));
  await rig.wait(2000);
  const { sessionId, items } = page.sessions.current;
  const ids = { sessionId, itemId: items[0].itemId };
  const from = desktop.hits.length;
  return {
    ...{ ...rig, ids },
    ask: (action, waits) =>
      run(answerAgent(page, { ...ids, ...action }, new AbortController().signal, waits)),
    taps: () => desktop.hits.slice(from).map(({ id }) => id),
  };
}

const tap = (text) => ({ action: 'tap', target: { text } });

it('waits out a splash and loading screens between steps, and records them', async () => {
  const { ask, taps, page } = await reviewed(undefined, { loadMs: 5000 });
  const steps = [
    { action: 'launch', restart: true },
    ...[tap('Account'), tap('Orders')],
    ...[{ action: 'scroll', direction: 'down', until: 'Order 25' }, tap('Order 25')],
  ];
  const { failure, look } = await ask({ kind: 'act', steps });
  expect([failure, taps()]).toEqual([undefined, ['account', 'orders', 'row-25']]);
  expect(look.outline).toContain('Paid in full');
  await ask({ kind: 'capture' });
  expect(stepsOf(page.sessions.current.screens.at(-1))).toEqual([
    ...['Launch the app', 'Tap “Account”', 'Tap “Orders”'],
    ...['Scroll down', 'Tap “Order 25”'],
  ]);
});

it('goes to an item’s screen, and acts on from there', async () => {
  const { ask, ids, taps } = await reviewed();
  const { done } = await ask({ kind: 'act', steps: [{ action: 'go_to', ...ids }, tap('Order 2')] });
  expect([done[0], taps()]).toEqual(['Went to "Your orders"', ['account', 'orders', 'row-2']]);
});

it('verifies from a cold start, and tells of each step', async () => {
  const { ask } = await reviewed();
  const progress = [];
  const { verification } = await ask({ kind: 'visit', launch: true }, async (words) =>
    progress.push(words),
  );
  expect(verification.verdict).toBe('found');
  expect(progress.at(-1)).toBe('Step 2 of 2: Tap “Orders”');
});

it('names the step at which a route broke, and compares nothing', async () => {
  const { ask, taps, page } = await reviewed({ button: 'Delete account', id: 'delete' });
  const answer = await ask({ kind: 'visit', launch: true });
  const session = page.sessions.current;
  expect(verificationReply(session, session.items[0], answer, true)).toMatchObject({
    verdict: 'not_reached',
    stop: { step: 2, steps: 2, reason: 'missing' },
    stepsLeft: ['Tap “Orders”'],
  });
  expect([taps(), session.items[0].verifications]).toEqual([['account'], undefined]);
});

it('taps no more of a route once the agent has cancelled', async () => {
  const { ask, taps } = await reviewed();
  await expect(
    ask({ kind: 'visit', launch: true }, async () => taps().length === 0),
  ).rejects.toThrow('cancelled');
  expect(taps()).toEqual(['account']);
});

it('stores nothing when the phone locks on the way', async () => {
  const { ask, taps, page, settings } = await reviewed();
  const { screens } = page.sessions.current;
  const locks = async () => ((settings.locked = taps().length > 0), true);
  await expect(ask({ kind: 'visit', launch: true }, locks)).rejects.toThrow(/^PHONE_LOCKED/);
  expect(page.sessions.current.screens).toEqual(screens);
});
