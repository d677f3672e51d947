import 'fake-indexeddb/auto';
import { expect, it } from 'vitest';
import { draftWith, NOTES, Review } from '../../tests/support/fixtures';
import { artifactsOf } from '../core/session/layout';
import { importSession } from '../core/files/intake';
import { loadDrafts, storeDraft } from './drafts';
import {
  commitSession,
  listSessions,
  loadEvents,
  loadArtifact,
  loadSession,
  removeSession,
} from './sessions';
import { sessionStore } from './session-store';

const importContents = (contents) => importSession(sessionStore, contents);

it('gives back what it was given, and drops the pictures of what is deleted', async () => {
  const review = new Review('a').write([NOTES.save, 'Bigger']);
  await importContents(review.contents);
  const contents = await sessionStore.load('a');
  expect([contents.session, contents.events, contents.artifacts.size]).toEqual([
    review.session,
    review.events,
    2,
  ]);

  const [picture] = artifactsOf(review.session);
  review.change('web.deleteScreen', { screenId: review.items[0].screenId });
  expect((await importContents(review.contents)).outcome).toBe('fast-forwarded');
  expect(await loadArtifact('a', picture)).toBeUndefined();
  expect((await loadSession('a')).session.items).toEqual([]);
});

it('takes outcomes from an older bundle', async () => {
  const older = new Review('b').write([NOTES.save, 'Bigger']).send();
  await importContents(older.fork().write([NOTES.share, 'More']).contents);
  const { itemId, handoffBatchId: batchId } = older.items[0];
  older.records = [
    { itemId, batchId, n: 1, kind: 'outcome', status: 'resolved', createdAtEpochMillis: 1 },
  ];
  await importContents(older.contents);
  expect(await listSessions()).toContainEqual(
    expect.objectContaining({ sessionId: 'b', itemsCount: 2, unresolvedItemsCount: 1 }),
  );
});

it('writes nothing of a change that is behind the stored history', async () => {
  const review = new Review('c');
  const behind = review.fork().write([NOTES.save, 'Late']);
  await importContents(review.write([NOTES.share, 'First']).contents);
  const after = { session: behind.session, records: [] };
  await expect(commitSession({ after, events: behind.events.slice(1) })).rejects.toThrow();
  expect((await loadSession('c')).session).toEqual(review.session);
});

it('keeps a draft with its tree and history, and removes it with its session alone', async () => {
  await importContents(new Review('d').contents);
  await importContents(new Review('d2').contents);
  const draft = { ...draftWith([[NOTES.save, '']]), sessionId: 'd' };
  await storeDraft(draft);
  await storeDraft({ ...draft, revision: 9 }, draft);
  expect((await loadDrafts('d')).drafts).toEqual([{ ...draft, revision: 9 }]);

  await removeSession('d');
  expect([(await loadDrafts('d')).drafts, await loadEvents('d')]).toEqual([[], []]);
  expect(await loadEvents('d2')).toHaveLength(1);
});
