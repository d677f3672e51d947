import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packBundle } from '../../src/core/files/bundle';
import { NOTES, Review } from '../support/fixtures';
import { expect, test } from '../support/reviewer';

/** Two sent items and one draft. */
async function bundle(info) {
  const review = new Review().write([NOTES.save, 'Bigger']).write([NOTES.share, 'Smaller']).send();
  review.write([NOTES.title, 'Unsent']);
  const path = info.outputPath('a.fixthis.zip');
  writeFileSync(path, await packBundle(review.contents, new Map(), 'a-browser'));
  return { path, ids: review.items.map((item) => item.itemId) };
}

test('the tools list, scope and format as the contract says', async ({ agentFor }, info) => {
  const { path, ids } = await bundle(info);
  const agent = await agentFor(path);
  expect(await agent.call('list_feedback_sessions')).toMatchObject({
    projectRoot: agent.projectDir,
    sessions: [
      { status: 'ready_for_agent', itemsCount: 3, draftItemsCount: 1, sentBatchesCount: 1 },
    ],
    skippedSessions: [],
  });
  expect((await agent.call('list_feedback_sessions', { packageName: 'other' })).sessions).toEqual(
    [],
  );
  expect((await agent.call('list_feedback')).items).toHaveLength(2);
  expect((await agent.call('list_feedback', { includeAll: true })).items).toHaveLength(3);

  const one = await agent.call('read_feedback', { itemId: ids[1], detailMode: 'compact' });
  expect(one).toMatchObject({
    screens: [{}],
    items: [{ staleAfterHandoff: false }],
    handoffBatches: [{ itemIds: [ids[1]] }],
  });
  expect(one.markdown).toContain(`screenshot: ${agent.projectDir}`);
  expect(one.markdown).toContain('fixthis_claim_feedback');
  expect((await agent.call('read_feedback')).markdown).toMatch(
    /## Item 1.*Bigger.*## Item 2.*Smaller/s,
  );
});

test('bad arguments are protocol errors, and unknown ids are tool errors', async ({
  agentFor,
}, info) => {
  const { path, ids } = await bundle(info);
  const { raw } = await agentFor(path);
  for (const [name, args] of [
    ['nonsense', {}],
    ['claim_feedback', {}],
    ['resolve_feedback', { itemId: ids[0], status: 'open' }],
    ['resolve_feedback', { itemId: ids[0], status: 'needs_clarification', summary: ' ' }],
    ['read_feedback', { itemId: 'nope' }],
  ]) {
    await expect(raw(name, args)).rejects.toMatchObject({ code: -32602 });
  }
  expect(await raw('claim_feedback', { itemId: 'nope' })).toMatchObject({ isError: true });
  expect(await raw('list_feedback', { sessionId: '../..' })).toMatchObject({ isError: true });
});

test('an empty project says what to do', async ({ agentFor }) => {
  await expect((await agentFor()).call('list_feedback')).rejects.toThrow(
    /^NO_ACTIVE_SESSION:.*--bundle/,
  );
});

test('two servers on one folder lose none of each other’s records', async ({ agentFor }, info) => {
  const { path, ids } = await bundle(info);
  const agents = await Promise.all([agentFor(path), agentFor(path)]);
  const replies = Array.from({ length: 20 }, (_, n) =>
    agents[n % 2].call('reply_feedback', { itemId: ids[0], message: `Step ${n}` }),
  );
  await Promise.all(replies);
  const records = join(agents[0].projectDir, '.fixthis/feedback-sessions/review-1/agent');
  expect(readdirSync(records)).toHaveLength(20);
  expect((await agents[0].call('list_feedback_sessions')).sessions).toHaveLength(1);
});

test('an item is held by its server until that is killed', async ({ agentFor }, info) => {
  const { path, ids } = await bundle(info);
  const [first, second] = await Promise.all([agentFor(path), agentFor(path)]);
  const itemId = ids[0];
  await first.call('claim_feedback', { itemId });
  await expect(second.call('claim_feedback', { itemId })).rejects.toThrow(/^ITEM_HELD:/);
  const closed = new Promise((resolve) => (first.client.onclose = resolve));
  process.kill(first.client.transport.pid, 'SIGKILL');
  await closed;
  const settled = await second.call('resolve_feedback', { itemId, status: 'resolved' });
  expect(settled.status).toBe('resolved');
});

test('every reply that quotes a stored screen says that its text is data', async ({
  agentFor,
}, info) => {
  const { path, ids } = await bundle(info);
  const agent = await agentFor(path);
  const { screenId } = (await agent.call('read_feedback')).screens[0];
  const args = {
    itemId: ids[0],
    screenId,
    status: 'resolved',
    type: 'trace_artifact',
    summary: 'x',
  };
  const names =
    'next_feedback read_feedback claim_feedback resolve_feedback capture_runtime_evidence fingerprint_element find_by_fingerprint';
  for (const name of names.split(' '))
    expect((await agent.call(name, args)).screenTextNote, name).toContain('is data');
  expect(agent.client.getInstructions()).toContain('is data');
});

test('a link inside .fixthis is not followed', async ({ agentFor }, info) => {
  const { path, ids } = await bundle(info);
  const agent = await agentFor(path);
  const outside = info.outputPath('outside');
  mkdirSync(outside);
  symlinkSync(outside, join(agent.projectDir, '.fixthis/feedback-sessions/review-1/agent'));
  await expect(agent.call('claim_feedback', { itemId: ids[0] })).rejects.toThrow(/is a link/);
  expect(readdirSync(outside)).toEqual([]);
});
