// Makes the manual's pictures, on the demo phone.
import { demoProject, linkFolder, withProfile as test } from '../support/folder';
import { AT, expect } from '../support/reviewer';

test('makes the pictures in docs', async ({ page, reviewer }, info) => {
  async function save(name) {
    await page.mouse.move(0, 0);
    await expect(page.getByRole('button', { name: 'Dismiss' })).toBeHidden();
    await page.screenshot({ path: `docs/${name}.png`, animations: 'disabled', caret: 'hide' });
  }

  await linkFolder(reviewer, demoProject(info));
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.addMonstera, 'Say which plant this adds');
  await reviewer.pin(AT.title, 'Use the green of the prices');
  await expect(reviewer.pins).toContainText('ShopScreen.kt');
  await save('screenshot');

  await reviewer.pin([192, 468], 'Give the chips more room');
  await reviewer.shiftClick(AT.easyCare);
  await reviewer.want('Gap', '16');
  await reviewer.comment.focus();
  await save('marks');

  await reviewer.done();
  await reviewer.usb('set', { build: 2 });
  await reviewer.press('Overview');
  await reviewer.button('Verify').first().click();
  await page.getByRole('button', { name: 'Give the chips more room' }).click();
  await expect(page.getByText('asked for 16 dp, got 12 dp')).toBeVisible();
  await save('verify');
});
