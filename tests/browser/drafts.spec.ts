import { AT, expect, shot, test } from '../support/reviewer';

test.beforeEach(async ({ reviewer }) => {
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.fern, 'Written');
});

test('a killed tab keeps blank pins and the undo history', async ({ page, reviewer, open }) => {
  await reviewer.click(AT.title);
  await reviewer.pin(AT.cart, 'Deleted');
  await reviewer.press('Delete pin 3');
  await reviewer.saved();
  const crashed = page.waitForEvent('crash');
  void (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;

  const next = await open(await page.context().newPage());
  await next.press('Recover');
  await next.press('Undo');
  await expect(next.pins.getByRole('listitem')).toHaveText([
    /Written/,
    /Nothing written yet/,
    /Deleted/,
  ]);
  await expect(next.picture).toHaveJSProperty('naturalWidth', 1080);
});

test('Recapture moves the pins to what the phone shows now', async ({ page, reviewer }) => {
  await reviewer.pin(AT.title, 'Stays');
  await reviewer.saved();
  await page.reload();
  await reviewer.usb('tap', AT.easyCare);
  await expect(reviewer.picture).toHaveCSS('cursor', 'pointer');
  await page.emulateMedia({ colorScheme: 'dark' });
  await shot(page, 'recovery');
  await reviewer.press('Recapture');
  await expect(reviewer.dialog.getByRole('img', { name: 'The phone now' })).toBeVisible();
  await shot(page, 'recapture-question');
  await reviewer.press('Recapture anyway');
  await expect(reviewer.pins.getByRole('listitem')).toHaveText([
    /Written.*Check place/,
    /Fernway.*Stays\s*$/,
  ]);
  await reviewer.pins.getByText('Check place').click();
  await shot(page, 'recaptured');
  await reviewer.done();
  await page.reload();
  await reviewer.previewShows();
});

test('Discard asks first, and then the draft is gone for good', async ({ page, reviewer }) => {
  await reviewer.saved();
  await page.reload();
  await reviewer.press('Discard');
  await reviewer.press('Discard', reviewer.dialog);
  await reviewer.previewShows();
  await reviewer.saved();
  await page.reload();
  await reviewer.previewShows();
  await expect(await reviewer.menuItem('Copy Prompt')).toBeDisabled();
  await reviewer.page.keyboard.press('Escape');
});

test('a blank pin outlasts Copy Prompt, and is dropped by Done only after a warning', async ({
  page,
  reviewer,
}) => {
  await reviewer.click(AT.title);
  const first = await reviewer.copy('Copy Prompt');
  expect(await reviewer.copy('Copy Prompt')).toBe(first);
  await expect(reviewer.pins.getByRole('listitem')).toHaveCount(2);

  await reviewer.press('Done');
  await reviewer.press('Keep editing');
  await reviewer.press('Done');
  await reviewer.press('Discard pin');
  await reviewer.previewShows();
  await expect(page.getByRole('contentinfo')).toContainText('1 request ·');
});

test('a changed fingerprint asks before the first save, and never after it', async ({
  reviewer,
}) => {
  await reviewer.usb('tap', AT.account);
  await reviewer.press('Done');
  await expect(reviewer.dialog.getByRole('button')).toHaveText([
    'Cancel',
    'Force-save',
    'Re-capture',
  ]);
  await reviewer.press('Cancel');
  await expect(reviewer.comment).toHaveValue('Written');

  await reviewer.handOff('Copy Prompt');
  await reviewer.press('Force-save');
  await expect(reviewer.page.getByRole('status')).toContainText('Copied 1 request');
  await reviewer.pin(AT.title, 'Later');
  await reviewer.done();
  expect((await reviewer.copy('Copy Prompt')).match(/forced-mismatch/g)).toHaveLength(2);
});

test('after a copy, Recapture moves the requests and Discard takes them back', async ({
  page,
  reviewer,
}) => {
  await reviewer.pin(AT.title, 'Red');
  await reviewer.copy('Copy Prompt');
  await reviewer.comment.fill('Blue');
  await reviewer.saved();
  await page.reload();
  await reviewer.press('Recapture');
  await reviewer.captured();
  expect((await reviewer.copy('Copy Prompt')).match(/^\[\d.*/gm)).toEqual([
    '[1] Written',
    '[2] Blue',
  ]);

  await reviewer.press('Discard');
  await reviewer.press('Discard', reviewer.dialog);
  await reviewer.previewShows();
  await expect(reviewer.button('Annotate')).toBeFocused();
  await expect(page.getByRole('contentinfo')).toContainText('0 requests');
});
