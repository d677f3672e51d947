import { expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { fillDisk, openPage } from '../../../tests/support/page';
import { unpackBundle } from '../../core/files/bundle';
import { bytesOf } from '../../core/files/file-tree';
import { editChange } from '../../core/session/rounds';
import { readSetting } from '../../storage/settings';
import { sendReply } from './reply';
import { exportBundle, sendToAgent } from './send';

const ANSWER = { reason: 'answer', text: 'The brand blue' };

/** A page on which the answer to an agent's question is typed, and not sent. */
async function answering() {
  const page = await openPage();
  const { sessionId } = await page.review([NOTES.save, 'Bluer']);
  await sendToAgent(page, sessionId);
  const [{ itemId, handoffBatchId: batchId }] = page.sessions.current.items;
  const question = { kind: 'outcome', status: 'needs_clarification', text: 'Which blue?' };
  await page.sessions.addRecords(sessionId, [
    { version: 1, itemId, batchId, n: 0, createdAtEpochMillis: page.clock.now(), ...question },
  ]);
  await page.replies.type(sessionId, itemId, ANSWER.text);
  return { page, sessionId, itemId };
}

it('keeps a typed answer over a restart', async () => {
  const { sessionId, itemId } = await answering();
  const restarted = await openPage({ keepsDatabase: true });
  expect(restarted.replies.textOf(sessionId, itemId)).toBe(ANSWER.text);
});

it('sends it as an answer after the severity was changed', async () => {
  const { page, sessionId, itemId } = await answering();
  await page.sessions.change(sessionId, ({ items }) => [
    editChange(items[0], { severity: 'high' }),
  ]);
  await sendReply(page, sessionId, itemId, {});
  expect(page.sessions.current.items[0].rounds.at(-1)).toMatchObject(ANSWER);
  expect(page.replies.textOf(sessionId, itemId)).toBe('');
});

it.each([
  ['a working', () => {}],
  ['a full', fillDisk],
])('puts it into an export, with %s disk', async (_, prepare) => {
  const { page, sessionId } = await answering();
  prepare();
  const bundle = await exportBundle(page, sessionId, 'owner');
  const [{ session }] = (await unpackBundle(await bytesOf(bundle))).sessions;
  expect(session.items[0].rounds.at(-1)).toMatchObject(ANSWER);
});

it('sends it with "Send to agent", and counts it', async () => {
  const { page, sessionId } = await answering();
  expect(await sendToAgent(page, sessionId)).toBe(1);
  expect(page.sessions.current.items[0].status).toBe('ready');
});

it('does not keep the answer to a request that was deleted', async () => {
  const { page, sessionId, itemId } = await answering();
  await page.sessions.apply({ sessionId }, { type: 'web.deleteItem', payload: { itemId } });
  await openPage({ keepsDatabase: true });
  expect(await readSetting('replies')).toEqual([]);
});

it('does not reopen a request that the agent resolved while the answer was being typed', async () => {
  const { page, sessionId, itemId } = await answering();
  const batchId = page.sessions.current.items[0].handoffBatchId;
  const outcome = { kind: 'outcome', status: 'resolved', createdAtEpochMillis: page.clock.now() };
  await page.sessions.addRecords(sessionId, [{ version: 1, itemId, batchId, n: 1, ...outcome }]);
  await sendToAgent(page, sessionId);
  expect(page.sessions.current.items[0].status).toBe('resolved');
  expect(page.replies.textOf(sessionId, itemId)).toBe(ANSWER.text);
});
