import { readFileSync } from 'node:fs';
import { unpackBundle } from '../../src/core/files/bundle';
import { besideApp, dumpDatabase, putRows, writeOtherDatabase } from '../support/database';
import { captureFiles, NOTES } from '../support/fixtures';
import { AT, expect, shot, test } from '../support/reviewer';

async function write(reviewer, comment, done = true) {
  await reviewer.choose('Open capture', captureFiles());
  await reviewer.pin(NOTES.save, comment);
  await (done ? reviewer.done() : reviewer.saved());
}

/** The sent requests of an export, which must have every picture. */
async function exported(reviewer, info) {
  const { sessions, problems } = await unpackBundle(
    readFileSync(await reviewer.exportTo(info.outputPath('a.zip'))),
  );
  expect(problems).toEqual([]);
  return sessions[0].session.items
    .filter(({ delivery }) => delivery === 'sent')
    .map(({ comment }) => comment);
}

test('a full quota is told, and all of the work can still be exported', async ({
  page,
  open,
  server,
  context,
}, info) => {
  const cdp = await context.newCDPSession(page);
  const origin = new URL(server.url).origin;
  const limit = (quotaSize) => cdp.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  await limit(2_000_000);
  const reviewer = await open(page);
  await write(reviewer, 'Stored');
  await limit(1);
  // The browser remembers for 30 s how much room there was, unless a write needs more than that.
  expect(await writeOtherDatabase(page, 4_000_000)).toBe(false);
  await reviewer.choose('Open capture', captureFiles());
  await reviewer.pin(NOTES.share, 'Never stored');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(/storage is full.*Export bundle/);
  await shot(page, 'quota');
  expect(await exported(reviewer, info)).toEqual(['Stored', 'Never stored']);

  await limit(undefined);
  await reviewer.done();
  await reviewer.saved();
});

test('a newer version’s upgrade leaves the draft exportable, and its data is then refused untouched', async ({
  page,
  reviewer,
  server,
  context,
}, info) => {
  await write(reviewer, 'Stored');
  await write(reviewer, 'In the draft', false);
  const other = await besideApp(context, server.url);
  await putRows(other, { version: 99, stores: { future: [['a', 1]] } });
  await expect(page.getByText('A newer fixthis-web is taking over')).toBeVisible();
  await reviewer.comment.fill('In the draft, and more');
  expect(await exported(reviewer, info)).toEqual(['Stored', 'In the draft, and more']);

  const before = await dumpDatabase(other);
  await page.reload();
  await expect(page.getByRole('main')).toContainText(
    'A newer fixthis-web saved it, and this version leaves it untouched',
  );
  expect(await dumpDatabase(other)).toEqual(before);
});

test('a blocked upgrade is told, and the page goes on once it is free', async ({
  page,
  open,
  server,
  context,
}) => {
  const other = await besideApp(context, server.url);
  await other.evaluate(async () => {
    const opening = indexedDB.open('fixthis-web', 1);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    window.held = opening.result;
    indexedDB.deleteDatabase('fixthis-web');
  });
  const reviewer = await open(page);
  await expect(page.getByRole('main')).toContainText('Another tab or window of this site holds it');
  await other.close();
  await expect(reviewer.card).toBeVisible();
});

test('a worker that dies in mid-capture is told, and the draft can be exported', async ({
  page,
  reviewer,
}, info) => {
  await reviewer.connect({ treeMs: 60_000 });
  await reviewer.press('Annotate');
  await reviewer.pin(AT.title, 'Before the crash');
  await page
    .workers()
    .find((worker) => worker.url().includes('/device-'))
    .evaluate(() => void setTimeout(() => self.close(), 1000));
  await expect(
    page.getByRole('status').filter({ hasText: 'A background part of this page stopped' }),
  ).toBeVisible();
  await shot(page, 'crash');
  expect(await exported(reviewer, info)).toEqual(['Before the crash']);
});

test('a corrupt record hides no other, and is made again from the history', async ({
  page,
  reviewer,
}) => {
  for (const comment of ['One', 'Two', 'Three']) await write(reviewer, comment);
  const { stores } = await dumpDatabase(page);
  const spoilt = (name, at, value) => ({ [name]: [[stores[name].at(at)[0], value]] });
  const shown = async (note) => {
    await page.reload();
    await expect(page.getByRole('status')).toContainText(note);
    await reviewer.press('Overview');
    return page.getByRole('article');
  };
  await putRows(page, {
    stores: {
      ...spoilt('items', 0, { itemId: 7 }),
      ...spoilt('screens', 1, null),
      ...spoilt('sessions', 0, 'junk'),
    },
  });
  await expect(await shown('Nothing was lost')).toHaveText([/One/, /Two/, /Three/]);

  const [key] = stores.items.find(([, { comment }]) => comment === 'Two');
  const [eventKey] = stores.events.find(([, { payload }]) => payload.item?.comment === 'Two');
  await putRows(page, {
    stores: { items: [[key, 0]], events: [[eventKey, 0]], sessions: [['another', 0]] },
  });
  await expect(await shown('1 could not be restored')).toHaveText([/One/, /No requests/, /Three/]);
  await write(reviewer, 'Four');
  await reviewer.press('History');
  await expect(reviewer.dialog.getByRole('listitem')).toHaveText([/3 requests/, /Damaged session/]);
});

test('the page asks to be kept, shows what it uses, and says when work is only here', async ({
  page,
  reviewer,
}, info) => {
  await page.evaluate(() => void (navigator.storage.persist = async () => (window.asked = true)));
  await write(reviewer, 'One');
  const footer = page.getByRole('contentinfo');
  await expect(footer).toContainText('Saved, only in this browser');
  expect(await page.evaluate(() => window.asked)).toBe(true);
  await reviewer.press('History');
  await expect(reviewer.dialog).toContainText(
    /only in this browser.*This browser holds [\d.]+ [kM]B/s,
  );
  await shot(page, 'storage');
  await reviewer.press('Hide history');
  await reviewer.exportTo(info.outputPath('a.zip'));
  await expect(footer).not.toContainText('only in this browser');
  await write(reviewer, 'Two');
  await expect(footer).toContainText('only in this browser');
});
