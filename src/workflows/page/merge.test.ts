import { expect, it, onTestFinished, vi } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { openPage } from '../../../tests/support/page';
import { packBundle } from '../../core/files/bundle';
import { MemoryTree } from '../../core/files/file-tree';
import { syncFolder, takeOver } from '../../core/files/page-folder';
import { readFolder } from '../../core/files/read-folder';
import { writeFolder } from '../../core/files/write-folder';
import { BUNDLE_LIMITS } from '../../core/limits';
import { screenPicture } from '../../core/session/layout';
import { database } from '../../storage/database';
import { sessionStore } from '../../storage/session-store';
import { listSessions } from '../../storage/sessions';
import { adoptFromFolder, chooseComment, mergeCopy } from './merge';
import { importBundle } from './open';
import { exportBundle } from './send';

async function bundleOf(review) {
  return new File([await packBundle(review.contents, new Map(), 'colleague')], 'review.zip');
}

/** The page and a colleague both have a review of two requests. */
async function shared() {
  const page = await openPage();
  const theirs = new Review().write([NOTES.save, 'One'], [NOTES.share, 'Two']).send();
  const backup = await bundleOf(theirs);
  await importBundle(page, backup);
  return {
    page,
    theirs,
    backup,
    ids: theirs.items.map(({ itemId }) => itemId),
    change: (type, payload) => page.sessions.change('review-1', () => [{ type, payload }]),
    comments: () => page.sessions.current.items.map(({ comment }) => comment),
    bringBack: async () => importBundle(page, await bundleOf(theirs)),
  };
}

it('makes one review of a colleague’s bundle after "Copy Prompt" here', async () => {
  const { page, theirs, ids, change, comments, bringBack } = await shared();
  await change('web.handOff', { itemIds: ids });
  theirs.write([NOTES.title, 'Three']);
  await bringBack();
  expect([(await listSessions()).length, comments()]).toEqual([1, ['One', 'Two', 'Three']]);
  expect(page.told()).toContain('Merged the bundle. 1 new request and 1 new screen arrived.');
});

it('says which edits, outcomes and questions arrived', async () => {
  const { page, theirs, ids, bringBack } = await shared();
  const batchId = theirs.items[0].handoffBatchId;
  theirs.records = ['resolved', 'needs_clarification'].map((status, at) => ({
    ...{ version: 1, itemId: ids[at], batchId, n: 1, kind: 'outcome', status, text: status },
    createdAtEpochMillis: 5,
  }));
  theirs.change('web.editItem', { itemId: ids[1], severity: 'high' });
  await bringBack();
  expect(page.told()).toContain('Merged the bundle. 1 edit, 1 outcome and 1 question arrived.');
});

it.each([
  ['Delete here too', ['Two', 'Three']],
  ['Keep here', ['One', 'Two', 'Three']],
  [undefined, ['One', 'Two']],
])('shows what a colleague deleted, and on "%s" has %j', async (label, expected) => {
  const { page, theirs, ids, comments, bringBack } = await shared();
  theirs.change('web.deleteItem', { itemId: ids[0] }).write([NOTES.title, 'Three']);
  const importing = bringBack();
  expect((await vi.waitUntil(() => page.questions.question)).list).toEqual(['Request 1: “One”']);
  await page.answer(label);
  await importing;
  expect(comments()).toEqual(expected);
});

it('offers to restore from a backup what was deleted, with its numbers and pictures', async () => {
  const { page, theirs, backup, change, comments } = await shared();
  const { screenId } = theirs.items[0];
  await change('web.deleteScreen', { screenId });
  await importBundle(page, backup);
  const offer = page.notices.shown.find(({ action }) => action);
  expect([comments(), offer.text]).toEqual([[], expect.stringContaining('Request 2: “Two”')]);
  expect(page.told().join()).not.toContain('has all');
  await offer.action.run();
  expect(page.sessions.current.items).toMatchObject([{ sequenceNumber: 1 }, { sequenceNumber: 2 }]);
  expect((await page.sessions.contents('review-1')).artifacts.size).toBe(3);
});

it('restores a missing picture from a backup, and says so', async () => {
  const { page, theirs, backup } = await shared();
  const key = screenPicture(theirs.items[0].screenId);
  await (await database()).delete('artifacts', ['review-1', key]);
  await importBundle(page, backup);
  expect(await page.sessions.artifact('review-1', key)).toBeDefined();
  expect(page.told()).toContain('Merged the bundle. Restored 1 missing picture.');
});

it('keeps what was being typed beside the colleague’s wording, until one is chosen', async () => {
  const { page, theirs, ids, bringBack } = await shared();
  page.typing.type('review-1', { itemId: ids[0], comment: 'Mine' });
  theirs.change('web.editItem', { itemId: ids[0], comment: 'Theirs' });
  await bringBack();
  expect(page.sessions.current.items[0]).toMatchObject({
    comment: 'Mine',
    otherComments: ['Theirs'],
  });
  await chooseComment(page, 'review-1', ids[0], 'Theirs');
  await bringBack();
  expect(page.sessions.current.items[0]).toMatchObject({
    comment: 'Theirs',
    otherComments: undefined,
  });
});

it('merges a copy that version 1 made into its original, and removes the copy', async () => {
  const { page, theirs, ids, change, comments } = await shared();
  Object.assign(page.folder, { takeOver: vi.fn(), forget: vi.fn() });
  await change('web.editItem', { itemId: ids[0], comment: 'Mine' });
  const { contents } = theirs.write([NOTES.title, 'Three']);
  const session = { ...contents.session, sessionId: 'review-1-copy', copyOf: 'review-1' };
  await sessionStore.put({ ...contents, session });
  expect(await mergeCopy(page, 'review-1-copy')).toBe('review-1');
  expect([(await listSessions()).length, comments()]).toEqual([1, ['Mine', 'Two', 'Three']]);
});

it('merges on taking a folder over, and only adds to the folder’s history', async () => {
  const { page, theirs, ids, change, comments } = await shared();
  const tree = new MemoryTree();
  await writeFolder(tree, theirs.write([NOTES.title, 'Three']).contents, { owner: 'shim' });
  await change('web.editItem', { itemId: ids[0], comment: 'Mine' });
  await takeOver(tree, 'review-1', { owner: 'page' }, async (contents) => {
    await adoptFromFolder(page, contents);
    return page.sessions.contents('review-1');
  });
  const { session, problems } = await readFolder(tree, 'review-1');
  expect([problems, session.items.map(({ comment }) => comment)]).toEqual([[], comments()]);
  expect([(await listSessions()).length, comments()]).toEqual([1, ['Mine', 'Two', 'Three']]);
  const { ahead } = await syncFolder(tree, theirs.contents, { owner: 'shim' });
  expect(ahead.events.slice(0, theirs.events.length)).toMatchObject(
    theirs.events.map(({ eventId }) => ({ eventId })),
  );
});

it.each(['packed', 'unpacked', 'file', 'entries'])(
  'asks before exporting a bundle over the "%s" limit of an import',
  async (name) => {
    const { page } = await shared();
    const { most } = BUNDLE_LIMITS[name];
    BUNDLE_LIMITS[name].most = 5;
    onTestFinished(() => void (BUNDLE_LIMITS[name].most = most));
    const exporting = exportBundle(page, 'review-1', 'db');
    const { title } = await vi.waitUntil(() => page.questions.question);
    await page.answer(undefined);
    expect([title, await exporting]).toEqual(['This bundle is too large to import', undefined]);
  },
);
