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
  const claims = Array.from({ length: 20 }, (_, n) =>
    agents[n % 2].call('claim_feedback', { itemId: ids[0] }),
  );
  await Promise.all(claims);
  const records = join(agents[0].projectDir, '.fixthis/feedback-sessions/review-1/agent');
  expect(readdirSync(records)).toHaveLength(20);
  expect((await agents[0].call('list_feedback_sessions')).sessions).toHaveLength(1);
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
