import { expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { fillDisk, openPage, pauseAt } from '../../../tests/support/page';
import { collectEvidence, collectForHandoff } from './evidence';
import { saveDraft } from './save';

const setPolicy = (page, policy) =>
  page.sessions.apply(page.sessions.current, { type: 'web.setPolicy', payload: { policy } });

/** Starts collecting for a new review's item, and holds the phone's answer back. */
async function begun(signal) {
  const page = await openPage();
  const { sessionId, items } = await page.review([NOTES.save, 'Slow']);
  const gate = pauseAt(page.device, 'collect');
  const itemIds = [items[0].itemId];
  const order = { sessionId, itemIds, preset: 'logs', trigger: 'console_manual', signal };
  const result = collectEvidence(page, order);
  await gate.reached;
  return { page, gate, result, itemIds };
}

it('collects at "Done", and not again for a handoff that follows at once', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Slow']);
  await saveDraft(page, 'done');
  const { attachmentIds } = await collectForHandoff(page, page.sessions.current);
  expect(attachmentIds).toHaveLength(3);
  expect(page.device.collect).toHaveBeenCalledTimes(1);
});

it('tries once more at the handoff if "Done" collected nothing', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Slow']);
  page.device.collect.mockRejectedValueOnce(new Error('Unplugged'));
  await saveDraft(page, 'done');
  expect((await collectForHandoff(page, page.sessions.current)).attachmentIds).toHaveLength(3);
});

it.each(['manual', 'off'])('collects nothing by itself under the policy %s', async (policy) => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Slow']);
  await setPolicy(page, policy);
  await saveDraft(page, 'done');
  expect((await collectForHandoff(page, page.sessions.current)).skippedReason).toBe(policy);
  expect(page.device.collect).not.toHaveBeenCalled();
});

it.each([
  ['the policy is turned off', (page) => setPolicy(page, 'off')],
  [
    'the item is deleted',
    ({ sessions }, [itemId]) =>
      sessions.apply(sessions.current, { type: 'web.deleteItem', payload: { itemId } }),
  ],
])('links nothing when %s meanwhile', async (_, change) => {
  const { page, gate, result, itemIds } = await begun();
  await change(page, itemIds);
  gate.resume();
  await expect(result).rejects.toThrow('RUNTIME_EVIDENCE_CONTEXT_CHANGED');
  expect(page.sessions.current.runtimeEvidence).toEqual([]);
});

it('links nothing once it is cancelled', async () => {
  const controller = new AbortController();
  const { page, gate, result } = await begun(controller.signal);
  controller.abort();
  gate.resume();
  await expect(result).rejects.toThrow();
  expect(page.sessions.current.runtimeEvidence).toEqual([]);
});

it.each([
  ['device_changed', (page) => (page.phone.link.serial = 'PHONE2')],
  ['device_unavailable', (page) => (page.phone.link.phase = 'unplugged')],
  ['artifact_write_failed', fillDisk],
])('reports %s when that happens halfway', async (failureReason, happen) => {
  const { page, gate, result } = await begun();
  happen(page);
  gate.resume();
  expect(await result).toMatchObject({ failureReason, attachmentIds: [] });
});
