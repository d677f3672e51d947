import { describe, expect, it } from 'vitest';
import { FakeProject } from '../../../tests/support/fake-project';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { recordAgentAction } from '../../core/files/agent-folder';
import { readFolder } from '../../core/files/read-folder';
import { liveServers } from '../../core/files/server-files';
import { followUpChange } from '../../core/handoff/handoffs';
import { isAbandoned } from '../../core/session/claims';
import {
  acceptChange,
  attentionCount,
  editChange,
  isAccepted,
  newOutcomeIds,
} from '../../core/session/rounds';
import { claimOrSettle, readItems, waitForItem } from './items';

const next = async (agent) => (await waitForItem(agent, { waitSeconds: 0 }, () => {}))?.result;

/** One sent item, which `first` has claimed. */
async function claimed({ pidSpace, owner } = {}) {
  const review = new Review().write([NOTES.save, 'One']).send();
  const folder = await new FakeProject().write(review, owner);
  const ids = { sessionId: 'review-1', itemId: review.items[0].itemId };
  const session = async () => (await readFolder(folder.tree, ids.sessionId)).session;
  const item = async () => (await session()).items[0];
  const change = async (make) => folder.write(review.apply([make(await item())]));
  const first = folder.agent(undefined, pidSpace);
  await next(first);
  return {
    folder,
    review,
    ids,
    first,
    second: folder.agent(),
    item,
    change,
    attention: async () => attentionCount(await session()),
    claim: ({ project }) => claimOrSettle(project, ids, { kind: 'claim' }),
    settle: ({ project }, status) =>
      claimOrSettle(project, ids, { kind: 'outcome', status, text: `I say ${status}` }),
    followUp: (reason) =>
      change((now) => followUpChange(review.session, now, { reason }, { batchId: reason, now: 1 })),
  };
}

describe('while the holder lives', () => {
  it('no other agent claims, settles or is offered the item, however long it takes', async () => {
    const { folder, second, claim, settle, item } = await claimed();
    await folder.pass(3_600_000);
    await expect(claim(second)).rejects.toThrow(/^ITEM_HELD:/);
    await expect(settle(second, 'wont_fix')).rejects.toThrow(/^ITEM_HELD:/);
    expect(await next(second)).toBeUndefined();
    expect((await item()).status).toBe('in_progress');
  });

  it('its outcome is replaced only by itself', async () => {
    const { first, second, settle, item } = await claimed();
    await settle(first, 'resolved');
    await expect(settle(second, 'wont_fix')).rejects.toThrow(/^ITEM_ALREADY_RESOLVED:/);
    expect(await item()).toMatchObject({ status: 'resolved', agentSummary: 'I say resolved' });
    expect((await settle(first, 'wont_fix')).status).toBe('wont_fix');
  });

  it('it keeps the item through a sleep of the computer', async () => {
    const { folder, second } = await claimed();
    folder.time += 3_600_000;
    expect(await next(second)).toBeUndefined();
  });

  it('it keeps the item when a claim from another computer is merged in', async () => {
    const { folder, ids, first, second, settle } = await claimed();
    await recordAgentAction(folder.tree, ids, { kind: 'claim', serverId: 'far' }, folder.time);
    await folder.pass(60_000);
    expect(await next(second)).toBeUndefined();
    expect((await settle(first, 'resolved')).status).toBe('resolved');
  });
});

describe('once the holder is gone', () => {
  it.each([
    ['was killed', 'host', ({ kill }) => kill()],
    ['ended in a container', 'container', ({ exit }) => exit()],
  ])('an outcome is taken at once if it %s', async (_, pidSpace, end) => {
    const { folder, first, second, settle } = await claimed({ pidSpace });
    const { time } = folder;
    await end(first);
    expect([(await settle(second, 'resolved')).status, folder.time]).toEqual(['resolved', time]);
  });

  it.each(['host', 'container'])('its item is resumed after 30 s (%s)', async (pidSpace) => {
    const { folder, first, second } = await claimed({ pidSpace });
    first.kill();
    await folder.pass(25_000);
    expect(await next(second)).toBeUndefined();
    await folder.pass(8000);
    expect(await next(second)).toMatchObject({ request: 'One', resumed: true });
  });

  it('its item comes after the unclaimed ones, and goes to one agent', async () => {
    const { folder, review, first, second } = await claimed();
    await folder.write(review.write([NOTES.share, 'Two']).send());
    first.kill();
    await folder.pass(60_000);
    const fresh = await next(second);
    expect([fresh.request, fresh.resumed, fresh.waiting]).toEqual(['Two', undefined, 1]);
    const results = await Promise.all([next(second), next(folder.agent())]);
    expect(results.map((result) => result?.request).sort()).toEqual(['One', undefined]);
  });

  it('it cannot settle what was resumed while it was frozen', async () => {
    const { folder, first, second, settle, item } = await claimed();
    const thaw = first.freeze();
    await folder.pass(60_000);
    await next(second);
    thaw();
    await expect(settle(first, 'wont_fix')).rejects.toThrow(/^ITEM_HELD:/);
    await settle(second, 'resolved');
    second.kill();
    await expect(settle(first, 'wont_fix')).rejects.toThrow(/^ITEM_ALREADY_RESOLVED:/);
    expect((await item()).status).toBe('resolved');
  });

  it('the page sees that within 10 s', async () => {
    const { folder, first, item } = await claimed();
    const abandoned = async () =>
      isAbandoned(await item(), await liveServers(folder.tree, folder.time));
    await folder.pass(60_000);
    expect(await abandoned()).toBe(false);
    first.kill();
    await folder.pass(10_000);
    expect(await abandoned()).toBe(true);
  });

  it('its file is removed by a later server', async () => {
    const { folder, first, second } = await claimed();
    first.kill();
    await folder.pass(600_000);
    await next(second);
    expect(folder.paths(/servers/)).toEqual([expect.stringContaining(second.project.presence.id)]);
  });
});

it('resumes a claim of format 1, which names no server', async () => {
  const { folder, ids, second, followUp } = await claimed();
  await followUp('take_back');
  await recordAgentAction(folder.tree, ids, { kind: 'claim' }, folder.time);
  expect(await next(second)).toBeUndefined();
  await folder.pass(30_000);
  expect(await next(second)).toMatchObject({ resumed: true });
});

describe('a late outcome', () => {
  it('after "Take back" goes into the thread, and asks for attention until it is read', async () => {
    const { first, second, settle, item, change, followUp, attention } = await claimed();
    await followUp('take_back');
    await next(second);
    await expect(settle(first, 'resolved')).rejects.toThrow(/^REQUEST_CHANGED:/);
    const { status, thread } = await item();
    expect([status, await attention()]).toEqual(['in_progress', 1]);
    expect(thread.filter(({ late }) => late)).toMatchObject([{ text: 'I say resolved' }]);
    await change((now) => ({
      type: 'web.seeOutcomes',
      payload: { itemId: now.itemId, seenOutcomes: newOutcomeIds(now) },
    }));
    expect(await attention()).toBe(0);
  });

  it('does not settle the next agent’s item after reading it again', async () => {
    const { first, second, settle, followUp } = await claimed();
    await followUp('take_back');
    await next(second);
    await readItems(first.project, await first.project.session());
    await expect(settle(first, 'resolved')).rejects.toThrow(/^ITEM_HELD:/);
  });

  it('after "Accept" takes the tag away, until the reviewer accepts again', async () => {
    const { first, settle, item, change, attention } = await claimed();
    const state = async () => [(await item()).status, isAccepted(await item()), await attention()];
    await settle(first, 'resolved');
    await change(acceptChange);
    expect(await state()).toEqual(['resolved', true, 0]);
    await expect(settle(first, 'wont_fix')).rejects.toThrow(/^ITEM_ALREADY_RESOLVED:/);
    expect(await state()).toEqual(['resolved', false, 1]);
    await change(acceptChange);
    expect(await state()).toEqual(['resolved', true, 0]);
  });

  it.each([
    ['an acceptance', acceptChange],
    ['an edit', (item) => editChange(item, { comment: 'Other' })],
  ])('that crossed %s on its way asks for attention', async (_, make) => {
    const { first, settle, item, change, attention } = await claimed();
    await settle(first, 'resolved');
    const seen = await item();
    await settle(first, 'wont_fix');
    await change(() => make(seen));
    expect([isAccepted(await item()), await attention()]).toEqual([false, 1]);
  });

  it('is not what the reviewer has answered', async () => {
    const { first, settle, item, followUp, attention } = await claimed();
    await settle(first, 'needs_clarification');
    await followUp('answer');
    expect([(await item()).thread.some(({ late }) => late), await attention()]).toEqual([false, 0]);
  });
});

it('claims an item only if the agent gets it, wherever the disk fills up', async () => {
  const results = new Set();
  for (let room = 0; room < 5; room++) {
    const { folder, review, second } = await claimed({ owner: 'shim' });
    await folder.write(review.write([NOTES.share, 'Two']).send(), 'shim');
    const write = folder.tree.write.bind(folder.tree);
    let left = room;
    folder.tree.write = (...file) => (left-- > 0 ? write(...file) : Promise.reject(new Error()));
    const got = await next(second).catch(() => undefined);
    const { items } = (await readFolder(folder.tree, 'review-1')).session;
    expect(items[1].status).toBe(got ? 'in_progress' : 'ready');
    results.add(items[1].status);
  }
  expect(results.size).toBe(2);
});
