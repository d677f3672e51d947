import { AT, expect, test } from '../support/reviewer';

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

const focused = (page) => expect.poll(() => page.evaluate(() => document.activeElement.tagName));

test('the keyboard taps the phone and works the menu, and never loses the focus', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect();
  await reviewer.picture.focus();
  // From the middle of the screen to the row of the fern.
  await reviewer.changesPreview(() => keys(page, 'Shift+ArrowUp', 'Shift+ArrowUp', 'Enter'));
  await reviewer.annotate();
  await reviewer.pin(AT.checkOut, 'Wider');
  await reviewer.done();
  await focused(page).not.toBe('BODY');

  await reviewer.button('More handoffs').focus();
  await keys(page, 'Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await keys(page, 'ArrowUp', 'ArrowDown', 'c', 'Enter');
  await expect(page.getByText('Copied 1 request.')).toBeVisible();
  await expect(reviewer.button('More handoffs')).toBeFocused();

  await reviewer.press('Overview');
  await reviewer.press('Delete screen');
  await reviewer.press('Delete', reviewer.dialog);
  await expect(page.getByRole('article')).toBeHidden();
  await focused(page).not.toBe('BODY');
});

test('the element list forgets its search and stays hidden, and saved work opens in Overview', async ({
  page,
  reviewer,
}) => {
  const elements = page.getByRole('searchbox', { name: 'Search elements' });
  await reviewer.connect();
  await reviewer.annotate();
  await elements.fill('fern');
  await reviewer.pin(AT.fern, 'Taller');
  await reviewer.done();
  await reviewer.annotate();
  await expect(elements).toHaveValue('');
  await reviewer.press('Element list');
  await reviewer.pin(AT.title, 'Bolder');
  await reviewer.done();
  await reviewer.usb('unplug');

  await page.reload();
  await page.getByRole('searchbox', { name: 'Search requests' }).fill('boston');
  await expect(page.getByRole('article')).toHaveText([/Taller/]);
  await reviewer.press('Add pins');
  await expect(reviewer.button('Element list')).toHaveAttribute('aria-expanded', 'false');
});

test('the demo phone follows "Use here"', async ({ page, reviewer, open }) => {
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  const second = await open(await page.context().newPage());
  await second.press('Use here');
  await second.previewShows();
});
