import { AT, expect, test } from '../support/reviewer';

test('a secure window says why it is black, and is annotated by its outlines', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect({ secure: true });
  await expect(page.getByText('This window forbids screenshots, so it shows black')).toBeVisible();
  await reviewer.annotate();
  await expect(reviewer.pins).toContainText('forbids screenshots');
  expect(await page.locator('.outline.faint').count()).toBeGreaterThan(20);
  await reviewer.pin(AT.cart, 'Bigger');
  await expect(reviewer.pins).toContainText('Button “Cart”');
});

test('each awkward state is named beside its capture', async ({ reviewer }) => {
  await reviewer.connect({ folded: true });
  for (const [change, undo, message] of [
    [{}, {}, 'several displays'],
    [{ treeFault: 'never-idle' }, { treeFault: undefined }, 'never stops changing'],
    [{ treeFault: 'killed' }, { treeFault: undefined }, 'Another tool is reading'],
    [{ displayScale: 2 / 3 }, { displayScale: 1 }, 'display size is overridden'],
    [{ split: true }, { split: false }, 'shares the screen'],
    [{ keyboard: true }, { keyboard: false }, 'keyboard is open'],
    [{ dialog: true }, { dialog: false }, 'dialog or menu is open'],
    [{ userId: 10 }, { userId: 0 }, 'work profile'],
  ]) {
    await reviewer.usb('set', change);
    await reviewer.annotate();
    await expect(reviewer.pins).toContainText(message);
    await reviewer.usb('set', undo);
    await reviewer.press('Discard');
    await reviewer.previewShows();
  }
});

test('a phone that refuses input names the setting', async ({ page, reviewer }) => {
  await reviewer.connect({ inputFault: 'refused' });
  await reviewer.click(AT.cart);
  await expect(page.getByText('USB debugging (Security settings)')).toBeVisible();
});
