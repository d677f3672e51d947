import { accessibilityFaults } from '../support/axe';
import { AT, expect, shot, test } from '../support/reviewer';

const marks = (reviewer) => reviewer.pins.getByRole('group', { name: 'Marks' });
const listed = (reviewer) => reviewer.pins.getByRole('listitem');
const editing = (reviewer) => reviewer.pins.getByRole('heading');

test.beforeEach(async ({ reviewer }) => {
  await reviewer.connect();
  await reviewer.annotate();
});

test('one request holds two elements, a wanted gap, a colour, an arrow and a move', async ({
  page,
  reviewer,
}) => {
  await reviewer.pin(AT.monstera, 'Like this');
  await reviewer.holding('Shift', () => reviewer.click(AT.fern));
  await expect(marks(reviewer)).toContainText(/Boston fern.*gap \d+ dp/s);
  await page.getByRole('textbox', { name: 'Wanted Gap' }).fill('16');
  await expect(marks(reviewer)).toContainText('gap should be 16 dp');

  await reviewer.press('Pick a colour');
  await reviewer.click(AT.easyCare);
  await expect(marks(reviewer)).toContainText(
    /colour #[0-9A-F]{6}, taken from Checkbox “Easy care”/,
  );
  await reviewer.press('Draw an arrow');
  await reviewer.drag(AT.title, AT.account);
  await reviewer.press('Move or resize');
  await reviewer.drag(AT.monstera, [450, 750]);
  await expect(marks(reviewer)).toContainText(/arrow from.*move 30 dp down/s);
  await expect(reviewer.comment).toBeFocused();
  await expect(listed(reviewer)).toHaveCount(1);
  await shot(page, 'marks');
  expect(await accessibilityFaults(page)).toEqual([]);

  await reviewer.press('Remove move 30 dp down');
  await expect(marks(reviewer)).not.toContainText('move');
  await reviewer.press('Undo');
  await expect(marks(reviewer)).toContainText('move 30 dp down');
});

test('the comment lies beside the picture, and loses no letter', async ({ page, reviewer }) => {
  await page.mouse.dblclick(...(await reviewer.place(AT.fern)));
  await page.keyboard.type('One\na cart');
  await reviewer.picture.focus();
  await page.keyboard.type('am');
  await expect(reviewer.comment).toHaveValue('One\na cartam');
  await expect(listed(reviewer)).toHaveCount(1);

  const picture = await reviewer.picture.boundingBox();
  const comment = await reviewer.comment.boundingBox();
  expect(comment.x).toBeGreaterThan(picture.x + picture.width);
  expect(comment.x + comment.width).toBeLessThan((await reviewer.pins.boundingBox()).x);

  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('Delete');
  await expect(listed(reviewer)).toHaveCount(0);
  await reviewer.press('Undo');
  await reviewer.press('Redo');
  await expect(reviewer.picture).toBeFocused();
});

test('a pin is dragged by its number, and Alt measures from it', async ({ page, reviewer }) => {
  await reviewer.pin(AT.fern, 'Mine');
  await page.keyboard.press('Escape');
  const badge = await page.getByRole('application').getByText('1', { exact: true }).boundingBox();
  await page.mouse.move(badge.x + badge.width / 2, badge.y + badge.height / 2);
  await page.mouse.down();
  await page.mouse.move(...(await reviewer.place(AT.monstera)), { steps: 3 });
  await page.mouse.up();
  await expect(editing(reviewer)).toHaveText('Row “Monstera”');
  await expect(reviewer.comment).toHaveValue('Mine');

  await page.mouse.move(...(await reviewer.place(AT.fern)));
  await reviewer.holding('Alt', () =>
    expect(page.getByRole('application').getByText(/^\d+ dp$/)).toBeVisible(),
  );
  await expect(listed(reviewer)).toHaveCount(1);
});
