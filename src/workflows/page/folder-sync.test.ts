import { expect, it, onTestFinished, vi } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { MemoryStore } from '../../../tests/support/memory-store';
import { pauseAt } from '../../../tests/support/page';
import { MemoryTree } from '../../core/files/file-tree';
import { adoptSession, followSession } from '../../core/files/intake';
import { readFolder, readOwner } from '../../core/files/read-folder';
import { askPage } from '../../core/files/requests';
import { FolderSync } from './folder-sync';

const clock = {
  now: Date.now,
  uptime: Date.now,
  pause: () => new Promise((resolve) => setTimeout(resolve, 1)),
};
const commentsIn = async (tree) =>
  (await readFolder(tree, 'review-1'))?.session.items.map(({ comment }) => comment);

/** One browser's sync of a folder. It runs until the test ends. */
async function browser(owner, tree, review) {
  const store = new MemoryStore();
  if (review) await store.put(review.contents);
  const seen = { access: 'write', ownership: {}, rewritten: 0 };
  const page = {
    state: async (state) => void (seen.state = state),
    ownership: async (all) => void (seen.ownership = all),
    records: (sessionId, records) => store.addRecords(sessionId, records),
    advance: (later) => followSession(store, later),
    adopt: (theirs) => adoptSession(store, theirs),
    rewritten: async () => void seen.rewritten++,
    perform: vi.fn(async () => 'done'),
  };
  const local = {
    stamp: async (sessionId) => (await store.load(sessionId))?.events.at(-1).eventId,
    load: (sessionId) => store.load(sessionId),
  };
  const sync = new FolderSync(
    { tree, access: async () => seen.access, local, page, clock },
    owner,
    {},
  );
  const running = new AbortController();
  onTestFinished(() => running.abort());
  await sync.start(running.signal);
  sync.follow('review-1');
  return { sync, store, seen, page };
}

async function sharing() {
  const tree = new MemoryTree();
  const review = new Review().write([NOTES.save, 'Bigger']);
  return { tree, review, ...(await browser('ours', tree, review)) };
}

it('writes a session once for two calls, and then follows its changes', async () => {
  const { tree, review, sync, store, seen } = await sharing();
  await Promise.all([sync.share('review-1'), sync.share('review-1')]);
  expect([seen.ownership, seen.rewritten]).toEqual([{ 'review-1': 'owned' }, 0]);
  await store.put(review.write([NOTES.title, 'Bolder']).contents);
  await expect.poll(() => commentsIn(tree)).toEqual(['Bigger', 'Bolder']);
});

it('catches up with a change that is stored while the folder is being written', async () => {
  const { tree, review, sync, store } = await sharing();
  const writing = pauseAt(tree, 'write');
  const shared = sync.share('review-1');
  await writing.reached;
  await store.put(review.write([NOTES.title, 'Bolder']).contents);
  writing.resume();
  await shared;
  await expect.poll(() => commentsIn(tree)).toEqual(['Bigger', 'Bolder']);
});

it('reports a failed write, and keeps trying', async () => {
  const { tree, sync, seen } = await sharing();
  const write = vi.spyOn(tree, 'write').mockRejectedValue(new Error('The disk is full.'));
  await expect(sync.share('review-1')).rejects.toThrow('The disk is full.');
  await expect.poll(() => seen.state.problem).toBe('The disk is full.');
  write.mockRestore();
  await expect.poll(() => commentsIn(tree)).toEqual(['Bigger']);
  await expect.poll(() => seen.state.problem).toBeUndefined();
});

it('refuses to share without permission to write', async () => {
  const { tree, sync, seen } = await sharing();
  seen.access = 'read';
  await expect(sync.share('review-1')).rejects.toThrow('no permission');
  expect(tree.files.size).toBe(0);
});

it('leaves no folder behind for a session that is forgotten while it is being written', async () => {
  const { tree, sync, seen } = await sharing();
  const writing = pauseAt(tree, 'write');
  const shared = sync.share('review-1');
  await writing.reached;
  const forgotten = sync.forget('review-1', true);
  writing.resume();
  await Promise.all([shared, forgotten]);
  expect([await commentsIn(tree), seen.ownership]).toEqual([undefined, {}]);
});

it('writes a deleted folder again, and says so', async () => {
  const { tree, sync, seen } = await sharing();
  await sync.share('review-1');
  await tree.remove('.fixthis');
  await expect.poll(() => seen.rewritten).toBe(1);
  expect(await commentsIn(tree)).toEqual(['Bigger']);
});

it('tells of a folder that is deleted while it is being written', async () => {
  const { tree, review, sync, store, seen } = await sharing();
  await sync.share('review-1');
  const writing = pauseAt(tree, 'write');
  await store.put(review.write([NOTES.title, 'Bolder']).contents);
  await writing.reached;
  await tree.remove('.fixthis');
  writing.resume();
  await expect.poll(() => seen.rewritten).toBe(1);
  expect(await commentsIn(tree)).toEqual(['Bigger', 'Bolder']);
});

it('says that a folder was written again only once it is whole', async () => {
  const { tree, sync, seen } = await sharing();
  await sync.share('review-1');
  const write = tree.write.bind(tree);
  let deletions = 0;
  const toldBefore = [];
  tree.write = async (path, bytes) => {
    if (path.endsWith('.jsonl') && deletions++ === 0) await tree.remove('.fixthis');
    if (path.endsWith('.gitignore')) toldBefore.push(Boolean(seen.rewritten));
    return write(path, bytes);
  };
  await tree.remove('.fixthis');
  await expect.poll(() => seen.rewritten, { timeout: 10_000 }).toBe(1);
  expect(toldBefore).toEqual([false, false]);
});

it('keeps its session when a deletion has taken only web.json so far', async () => {
  const { tree, sync, seen } = await sharing();
  await sync.share('review-1');
  await tree.remove('.fixthis/feedback-sessions/review-1/web.json');
  await sync.share('review-1');
  expect(seen.ownership).toEqual({ 'review-1': 'owned' });
  expect(await readOwner(tree, 'review-1')).toBe('ours');
});

it('only reads a session once another browser has taken it over', async () => {
  const { tree, sync, seen } = await sharing();
  await sync.share('review-1');
  const other = await browser('theirs', tree);
  expect(await other.sync.load('review-1')).toBe(true);
  expect(other.seen.ownership).toEqual({ 'review-1': 'foreign' });
  await other.sync.takeOver('review-1');
  await expect.poll(() => seen.ownership).toEqual({ 'review-1': 'foreign' });
  expect(await readOwner(tree, 'review-1')).toBe('theirs');
});

it('finds its own sessions in a folder that is linked again', async () => {
  const { tree, review, sync } = await sharing();
  await sync.share('review-1');
  const again = await browser('ours', tree, review);
  await again.sync.reclaim();
  expect(again.seen.ownership).toEqual({ 'review-1': 'owned' });
});

it("carries out the agents' requests one at a time", async () => {
  const { tree, page } = await sharing();
  const calls = page.perform;
  const first = pauseAt(page, 'perform');
  const asked = ['a', 'b'].map((id) => askPage(tree, { id, action: { kind: 'inspect' } }, clock));
  await first.reached;
  await expect.poll(() => tree.list('.fixthis/responses')).toHaveLength(2);
  expect(calls).not.toHaveBeenCalled();
  first.resume();
  expect(await Promise.all(asked)).toEqual(['done', 'done']);
});
