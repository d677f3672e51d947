import { packBundle } from '../../src/core/files/bundle';
import { accessibilityFaults } from '../support/axe';
import { NOTES, png, Review } from '../support/fixtures';
import { expect, shot, test } from '../support/reviewer';

async function bundleOf(review) {
  const { contents } = review;
  for (const key of contents.artifacts.keys()) contents.artifacts.set(key, new Blob([png()]));
  const buffer = Buffer.from(await packBundle(contents, new Map(), 'colleague'));
  return { name: 'review.zip', mimeType: 'application/zip', buffer };
}

async function shots(page, name) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await shot(page, `${name}-${colorScheme}`);
  }
}

test('an open editor and the picture follow an import, and two wordings are chosen between', async ({
  page,
  reviewer,
}) => {
  const theirs = new Review().write([NOTES.save, 'One'], [NOTES.share, 'Two']).send();
  const [{ itemId, screenId }, second] = theirs.items;
  const bringBack = async () => reviewer.choose('Import bundle', await bundleOf(theirs));
  const rows = page.getByRole('article').locator('ul > li');
  const picture = page.getByRole('article').getByRole('img').first();
  await bringBack();
  await rows.first().getByRole('button').first().click();
  await expect(reviewer.comment).toHaveValue('One');
  const uncovered = await picture.getAttribute('src');

  theirs.change('web.editItem', { itemId, comment: 'One, reworded' });
  theirs.change('web.coverScreen', { screenId, box: { left: 0, top: 0, right: 300, bottom: 80 } });
  await bringBack();
  await expect(page.getByText('1 edit and 1 cover arrived')).toBeVisible();
  await expect(reviewer.comment).toHaveValue('One, reworded');
  await expect(picture).not.toHaveAttribute('src', uncovered);

  await reviewer.comment.fill('Mine');
  theirs.change('web.editItem', { itemId, comment: 'Theirs' });
  theirs.change('web.deleteItem', { itemId: second.itemId });
  await bringBack();
  await expect(reviewer.dialog).toContainText('Request 2: “Two”');
  await shots(page, 'deleted-there');
  await reviewer.press('Delete here too');
  await expect(page.getByRole('group', { name: 'Wordings' })).toContainText(/Mine.*Theirs/s);
  await expect(page.getByText('Deleted request 2. Both sides reworded request 1')).toBeVisible();
  await shots(page, 'wordings');
  expect(await accessibilityFaults(page)).toEqual([]);
  await reviewer.press('Keep “Theirs”');
  await expect(reviewer.comment).toHaveValue('Theirs');

  await reviewer.press('Delete request');
  await reviewer.press('Delete', reviewer.dialog);
  await expect(rows).toHaveText(['No requests on this screen.']);
  await bringBack();
  await expect(reviewer.button('Restore')).toBeVisible();
  await shots(page, 'restore');
  await reviewer.press('Restore');
  await expect(reviewer.comment).toHaveValue('Theirs');
});
