import { expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { fillDisk, openPage } from '../../../tests/support/page';
import { unpackBundle } from '../../core/files/bundle';
import { bytesOf } from '../../core/files/file-tree';
import { exportBundle, sendToAgent } from './send';

it('sends the open draft too, as one batch even for two calls', async () => {
  const page = await openPage();
  await page.review([NOTES.title, 'Bolder']);
  const { sessionId } = await page.annotate([NOTES.save, 'Bigger']);
  await Promise.all([sendToAgent(page, sessionId), sendToAgent(page, sessionId)]);
  const { handoffBatches, items } = page.sessions.current;
  expect(handoffBatches.map(({ itemIds }) => itemIds)).toEqual([items.map(({ itemId }) => itemId)]);
  expect(items).toHaveLength(2);
});

it('sends nothing of a closed session if the reviewer backs out', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Bolder']);
  await page.sessions.apply(session, { type: 'web.close', payload: {} });
  const [sent] = await Promise.all([sendToAgent(page, session.sessionId), page.answer()]);
  expect(sent).toBeUndefined();
  expect(page.folder.share).not.toHaveBeenCalled();
});

it('exports the draft and the last keystrokes although nothing can be stored', async () => {
  const page = await openPage();
  const { sessionId, items } = await page.review([NOTES.title, 'Bolder']);
  await page.annotate([NOTES.save, 'Bigger']);
  fillDisk();
  page.typing.type(sessionId, { itemId: items[0].itemId, comment: 'Much bolder' });
  const bundle = await exportBundle(page, sessionId, 'owner');
  const [{ session }] = (await unpackBundle(await bytesOf(bundle))).sessions;
  expect(session.items).toMatchObject([
    { comment: 'Much bolder', delivery: 'sent' },
    { comment: 'Bigger', delivery: 'sent' },
  ]);
});
