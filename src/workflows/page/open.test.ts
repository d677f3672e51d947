import { expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { fillDisk, openPage, pauseAt } from '../../../tests/support/page';
import { packBundle } from '../../core/files/bundle';
import { listSessions } from '../../storage/sessions';
import { importBundle, openFiles, openSession } from './open';

async function bundleOf(review) {
  return new File([await packBundle(review.contents, new Map(), 'colleague')], 'review.zip');
}

const bundle = await bundleOf(new Review('theirs').write([NOTES.save, 'Bigger']));

it('imports a bundle and shows its session', async () => {
  const page = await openPage();
  await importBundle(page, bundle);
  expect([page.sessions.current.sessionId, page.router.page]).toEqual(['theirs', 'overview']);
});

it('makes one session of a bundle that is imported twice at once', async () => {
  const page = await openPage();
  await Promise.all([importBundle(page, bundle), importBundle(page, bundle)]);
  expect(await listSessions()).toMatchObject([{ sessionId: 'theirs', itemsCount: 1 }]);
});

it('gives way to a screen that is begun while the bundle is unpacked', async () => {
  const page = await openPage();
  const unpacked = pauseAt(page.typing, 'save');
  const importing = importBundle(page, bundle);
  await unpacked.reached;
  const { sessionId } = await page.annotate([NOTES.title, 'Bolder']);
  unpacked.resume();
  await importing;
  expect(page.sessions.current.sessionId).toBe(sessionId);
  expect(page.told()).toEqual([expect.stringContaining('Finish or discard this screen')]);
});

it('stores no part of a session on a full disk, and says that it was not imported', async () => {
  const page = await openPage();
  fillDisk();
  await importBundle(page, bundle);
  expect(await listSessions()).toEqual([]);
  expect(page.told()).toEqual([expect.stringContaining('review.zip was not imported')]);
});

it('names the entry with a flipped bit, and imports nothing', async () => {
  const page = await openPage();
  const bytes = Buffer.from(await bundle.arrayBuffer());
  bytes[bytes.indexOf('IDAT') + 6] ^= 1;
  await importBundle(page, new File([bytes], 'review.zip'));
  expect(await listSessions()).toEqual([]);
  expect(page.told()).toEqual([expect.stringMatching(/-full\.png is damaged/)]);
});

it('opens the other files when one is bad', async () => {
  const page = await openPage();
  const opened = [];
  await openFiles(page, [new File([], 'a.png'), new File([], 'b.png')], async ({ name }) => {
    if (name === 'a.png') throw new Error('a.png is damaged.');
    opened.push(name);
  });
  expect([opened, page.told()]).toEqual([['b.png'], ['a.png is damaged.']]);
});

it('saves what was being typed into its own session before showing another', async () => {
  const page = await openPage();
  const { sessionId, items } = await page.review([NOTES.save, 'Bigger']);
  page.typing.type(sessionId, { itemId: items[0].itemId, comment: 'Much bigger' });
  await openSession(page);
  expect((await page.sessions.read(sessionId)).items[0].comment).toBe('Much bigger');
});
