import { expect, it, onTestFinished, vi } from 'vitest';
import { capture, captureFrom, labelled } from '../../../tests/support/captured';
import { plugged } from '../../../tests/support/plugged';
import { run } from '../../../tests/support/slow-phone';
import { elementAt, elementTree } from '../../core/screen/elements';
import { point } from '../../core/screen/geometry';
import { sidekickToken } from '../simulator/sidekick';
import { pause } from '../transport/deadline';
import { Sidekick } from './client';
// Loaded now, because fake time would run on while the product imports it.
import './screen';

const APP = { packageName: 'com.example.fernway', userId: 0 };
const soon = (check) => vi.waitFor(check, { timeout: 4000 });

it('gives Compose’s own trees, with their test tags, and never its token', async () => {
  const { screen, picture, check, android, latest } = await capture(
    { sidekick: {} },
    ({ desktop }) => desktop.tap(996, 198),
  );
  const { node } = elementAt(elementTree(screen.roots, picture), point(540, 2202));
  expect(node).toMatchObject({
    text: ['Check out'],
    role: 'Button',
    testTag: 'comp:PrimaryButton:checkout',
    treeKind: 'MERGED',
  });
  expect(screen.roots[0].unmergedNodes.length).toBeGreaterThan(screen.roots[0].mergedNodes.length);
  expect([screen.treeSource, check.width]).toEqual(['sidekick', 1080]);
  expect(JSON.stringify([screen, latest()])).not.toContain(sidekickToken(android.settings));
});

it('says nothing of a sidekick that the app does not have', async () => {
  const { screen, latest } = await capture();
  expect([screen.treeSource, screen.sidekickSkipped, latest().sidekick]).toEqual([
    'accessibility',
    undefined,
    false,
  ]);
});

it('beats while its app is in front, and starts no dump meanwhile', async () => {
  const { link, android, latest } = await plugged({ sidekick: {} }).connected();
  await soon(() => expect(android.bridged).toEqual(['heartbeat', 'heartbeat']));
  expect(latest().sidekick).toBe(true);
  const commands = vi.spyOn(android, 'run');
  await captureFrom(link);
  expect(commands.mock.calls.join()).not.toContain('uiautomator');

  android.desktop.back();
  await link.poll();
  expect(latest().sidekick).toBe(false);
});

it.each(['', '-1', '-2'])(
  'finds a restarted app’s new token, on the socket with suffix "%s"',
  async (suffix) => {
    const { link, android } = await capture({ sidekick: {} });
    Object.assign(android.settings, { pid: 9999, sidekick: { suffix } });
    expect((await captureFrom(link)).screen.treeSource).toBe('sidekick');
  },
);

it.each([
  [{ protocol: '1.4' }, /speaks protocol 1.4, and this page speaks 1.3/],
  [{ fault: 'dead' }, /does not answer/],
  [{ fault: 'fails' }, /METHOD_FAILED: The view is detached/],
  [{ fault: 'garbage' }, /not JSON/],
  [{ fault: 'no-compose' }, /only Compose/],
])('falls back to accessibility for %o, and says why', async (sidekick, reason) => {
  const { screen } = await capture({ sidekick });
  expect(screen).toMatchObject({
    treeSource: 'accessibility',
    sidekickSkipped: expect.stringMatching(reason),
    errors: [],
  });
  expect(labelled(screen, 'Cart')).toBeDefined();
});

it.each([
  ['an app that is stuck', { sidekick: { fault: 'hangs' } }, 'accessibility', /took too long/],
  ['a slow app', { sidekick: {} }, 'accessibility', /took too long/],
  ['a busy computer', { sidekick: {}, commandMs: 2000 }, 'sidekick', /^$/],
])('waits for the trees only as long as fits %s', async (_, settings, treeSource, reason) => {
  vi.useFakeTimers({ toNotFake: ['setImmediate', 'nextTick'] });
  onTestFinished(() => vi.useRealTimers());
  const { link } = await run(plugged(settings).connected());
  const { call } = Sidekick.prototype;
  vi.spyOn(Sidekick.prototype, 'call').mockImplementation(async function (method) {
    if (method === 'inspectCurrentScreen' && !settings.sidekick.fault) await pause(15_000);
    return call.call(this, method);
  });

  const { screen } = await run(captureFrom(link));
  expect(screen.treeSource).toBe(treeSource);
  expect(screen.sidekickSkipped ?? '').toMatch(reason);
});

it('fetches the source index once for each install', async () => {
  const sourceIndex = { entries: [{ file: 'A.kt' }] };
  const { link, android } = await plugged({ sidekick: { sourceIndex } }).connected();
  const { sidekicks } = link.phone;
  const { stamp, json } = await sidekicks.sourceIndex(APP);
  expect(JSON.parse(json)).toEqual(sourceIndex);
  expect(await sidekicks.sourceIndex(APP, stamp)).toEqual({ stamp });
  android.settings.build = 2;
  expect((await sidekicks.sourceIndex(APP, stamp)).json).toBe(json);
});
