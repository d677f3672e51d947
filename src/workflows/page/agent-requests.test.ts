import { describe, expect, it, vi } from 'vitest';
import { hierarchy, node, NOTES } from '../../../tests/support/fixtures';
import { openPage, pauseAt } from '../../../tests/support/page';
import { rect } from '../../core/screen/geometry';
import { answerAgent } from './agent-requests';
import { annotatePhone } from './annotate';
import { coverRegion } from './cover';

const ask = (page, action, signal = new AbortController().signal) =>
  answerAgent(page, action, signal);
const tap = ({ sessionId, items }, captureAfter = false) => ({
  ...{ kind: 'navigate', sessionId },
  navigation: { action: 'tap', itemId: items[0].itemId, captureAfter },
});

it('refuses without permission, and offers it to the reviewer', async () => {
  const page = await openPage();
  page.folder.agentMayUsePhone = false;
  await expect(ask(page, { kind: 'inspect' })).rejects.toThrow('PHONE_NOT_ALLOWED');
  expect(page.notices.shown).toMatchObject([{ action: { label: 'Let it' } }]);
});

it("taps the middle of an item's element", async () => {
  const page = await openPage();
  await ask(page, tap(await page.review([NOTES.save, 'Bigger'])));
  expect(page.device.gestures).toEqual([{ action: 'tap', at: { xInWindow: 180, yInWindow: 424 } }]);
});

it('taps nothing on another screen', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.save, 'Bigger']);
  page.device.xml = hierarchy(node('TextView', [0, 400, 360, 440], { text: 'Delete account' }));
  await expect(ask(page, tap(session))).rejects.toThrow('ELEMENT_NOT_FOUND');
  expect(page.device.gestures).toEqual([]);
});

it.each([
  ['the permission is withdrawn', (_, controller) => controller.abort(new Error('Withdrawn'))],
  [
    'the item is deleted',
    ({ sessions }) => {
      const payload = { itemId: sessions.current.items[0].itemId };
      return sessions.apply(sessions.current, { type: 'web.deleteItem', payload });
    },
  ],
])('taps nothing when %s during the capture', async (_, interrupt) => {
  const page = await openPage();
  const session = await page.review([NOTES.save, 'Bigger']);
  const controller = new AbortController();
  const tree = pauseAt(page.device, 'readTree');
  const asking = ask(page, tap(session), controller.signal);
  await tree.reached;
  await interrupt(page, controller);
  tree.resume();
  await expect(asking).rejects.toThrow(/Withdrawn|has deleted/);
  expect(page.device.gestures).toEqual([]);
});

it('says that the tap happened when only the capture after it fails', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.save, 'Bigger']);
  page.folder.share.mockRejectedValue(new Error('The disk is full.'));
  expect(await ask(page, tap(session, true))).toMatchObject({
    performed: true,
    captureError: 'The disk is full.',
  });
});

it('hides from the agent what is covered on a draft that is not saved yet', async () => {
  const page = await openPage();
  await page.annotate();
  await Promise.all([coverRegion(page, rect(0, 30, 360, 80)), page.answer('Cover')]);
  const seen = JSON.stringify(await ask(page, { kind: 'inspect' }));
  expect([seen.includes('Share'), seen.includes('메모')]).toEqual([true, false]);
});

it('puts two first captures into one session', async () => {
  const page = await openPage();
  await Promise.all([ask(page, { kind: 'capture' }), ask(page, { kind: 'capture' })]);
  expect(page.sessions.current.screens).toHaveLength(2);
});

it('says which phone to connect for a demo review', async () => {
  const page = await openPage();
  const { sessionId } = await page.sessions.ensure('com.example.fernway', true);
  await expect(ask(page, { kind: 'capture', sessionId })).rejects.toThrow(
    'Ask the reviewer to connect the demo phone',
  );
});

it("lends the phone only after the reviewer's capture, and takes it back when needed", async () => {
  const page = await openPage();
  const tree = pauseAt(page.device, 'readTree');
  await annotatePhone(page);
  const lending = ask(page, { kind: 'release' });
  await page.drafts.flush();
  expect(page.phone.lent).toBe(false);
  tree.resume();
  expect(await lending).toMatchObject({ released: true });
  await ask(page, { kind: 'inspect' });
  expect(page.phone.lent).toBe(false);
});

it('takes no capture for the status, a point or Back', async () => {
  const page = await openPage();
  const capture = vi.spyOn(page.device, 'capture');
  await ask(page, { kind: 'status' });
  for (const navigation of [{ action: 'back' }, { action: 'tap', x: 5, y: 6 }])
    await ask(page, { kind: 'navigate', navigation });
  expect([page.device.gestures.length, capture.mock.calls.length]).toEqual([2, 0]);
});

describe('a locked phone', () => {
  const LOCKED = /^PHONE_LOCKED:.*Stay awake/;
  const CAPTURING = ['inspect', 'capture', 'look', 'verify', 'visit'];

  async function refuses(kind, lock) {
    const page = await openPage();
    const session = await page.review([NOTES.save, 'Bigger']);
    await page.evidence.settled();
    const before = page.sessions.current;
    lock(page.device);
    const fields = {
      itemId: session.items[0].itemId,
      preset: 'logs',
      page: 1,
      steps: [{ action: 'back' }],
    };
    await expect(ask(page, { ...tap(session, true), ...fields, kind })).rejects.toThrow(LOCKED);
    expect([page.sessions.current, page.device.gestures]).toEqual([before, []]);
  }

  it.each([...CAPTURING, 'navigate', 'act', 'collect'])('fails %s, which stores nothing', (kind) =>
    refuses(kind, (device) => (device.locked = true)),
  );

  it.each([...CAPTURING, 'navigate'])('fails %s when it locks during the capture', (kind) =>
    refuses(kind, (device) => {
      const { capture } = device;
      device.capture = (listener) => ((device.locked = true), capture(listener));
    }),
  );
});
