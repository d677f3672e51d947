import { captureFiles, NOTES, NOTES_XML } from '../support/fixtures';
import { expect, test } from '../support/reviewer';

/** Slow enough for the page to change between the two clicks. */
async function doubleClick({ page }, button, changed) {
  await button.hover();
  await page.mouse.down();
  await page.mouse.up();
  await changed();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click acts once, on Done and on Close', async ({ page, reviewer }) => {
  const name = page.getByRole('textbox', { name: 'Screen name' });
  await reviewer.choose('Open capture', [
    ...captureFiles(NOTES_XML, 'a'),
    ...captureFiles(NOTES_XML, 'b'),
  ]);
  await expect(page.getByText('1 more capture')).toBeVisible();
  await reviewer.pin(NOTES.save, 'Bigger');
  await doubleClick(reviewer, reviewer.button('Done'), () => expect(name).toHaveValue('b'));
  await reviewer.pin(NOTES.title, 'Bolder');
  await reviewer.done();

  await reviewer.press('History');
  const close = reviewer.dialog.getByRole('button', { name: /^(Close|Reopen) / });
  await doubleClick(reviewer, close, () => expect(close).toHaveText('Reopen'));
  await reviewer.press('Hide history');
  await expect(page.getByText('Closed', { exact: true })).toBeVisible();
});
