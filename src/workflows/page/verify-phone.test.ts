import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { run } from '../../../tests/support/slow-phone';
import { findScreen } from '../../core/session/session';
import { answerAgent } from './agent-requests';
import { verifyAll } from './verify-all';
import { verifyPhone } from './verify-phone';

const OWN = { dark: true, fontScale: 2 };
const signal = new AbortController().signal;

/** A request on the cart in dark mode with large text, and a phone that is as it was. */
async function reviewed(settings) {
  const rig = await drivenPage({
    screenTimeoutMs: 0,
    splashMs: 0,
    loadMs: 0,
    pictureMs: 1500,
    ...settings,
  });
  const { page, device, desktop } = rig;
  const before = structuredClone(rig.settings.stored);
  await run(device.setDisplay(OWN, desktop.front));
  await rig.tap('Cart');
  const { screenId } = await rig.review('Check out');
  await run(device.restoreDisplay());
  await rig.wait(2000);
  const session = page.sessions.current;
  return {
    ...{ ...rig, before, session },
    order: { session, items: session.items, by: 'reviewer', meant: screenId },
    ask: (action) =>
      run(
        answerAgent(
          page,
          { sessionId: session.sessionId, itemId: session.items[0].itemId, ...action },
          signal,
        ),
      ),
    compared(at = 0) {
      const verification = page.sessions.current.items[at].verifications.at(-1);
      return {
        ...verification,
        display: findScreen(page.sessions.current, verification.screenId).display,
      };
    },
  };
}

const WAYS = {
  'by hand': async ({ page, order, tap }) => {
    await tap('Cart');
    await run(verifyPhone(page, order));
  },
  'with "Verify all"': ({ page, session }) => {
    const items = session.items.map((item) => ({ ...item, status: 'resolved', delivery: 'sent' }));
    return run(verifyAll(page, { ...session, items }, signal, () => {}));
  },
  'for an agent': ({ ask }) => ask({ kind: 'visit', launch: true }),
};

it.each(Object.keys(WAYS))(
  'compares %s under the item’s own conditions, and puts the phone back',
  async (way) => {
    const rig = await reviewed({ losesPlace: true });
    await WAYS[way](rig);
    expect(rig.compared()).toMatchObject({ verdict: 'found', changes: [], display: OWN });
    expect(rig.compared().caveats).not.toContain('other_display');
    expect(rig.settings.stored).toEqual(rig.before);
  },
);

it('compares two requests on one screen, each under its own', async () => {
  const { page, order, review, compared } = await reviewed();
  await review('Check out');
  const session = page.sessions.current;
  const { itemIds } = await run(verifyPhone(page, { ...order, session, items: session.items }));
  expect(itemIds).toHaveLength(2);
  expect([0, 1].map((at) => compared(at).display.fontScale)).toEqual([2, 1]);
});

it('says that the conditions differ if the phone does not follow', async () => {
  const { ask, settings, compared } = await reviewed();
  settings.settingsFault = 'denied';
  await ask({ kind: 'verify', launch: false });
  expect(compared().caveats[0]).toBe('other_display');
});

it('lets an agent set and restore them, and tells it what did not follow', async () => {
  const { ask, settings, before } = await reviewed({ appIgnores: ['rotation'] });
  const act = (...changes) =>
    ask({ kind: 'act', steps: changes.map((change) => ({ action: 'set', change })) });
  const { done, failure, look } = await act({ dark: true, widthDp: 320 }, { landscape: true });
  expect(done).toEqual(['Set dark mode, 320 dp display']);
  expect(failure).toContain('locked to one orientation');
  expect(look.notes).toContain('Conditions: dark mode, 320 dp display.');
  await act({});
  expect(settings.stored).toEqual(before);
});
