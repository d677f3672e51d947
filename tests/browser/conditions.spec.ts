import { deviceWorker } from '../support/device-worker';
import { AT, expect, shot, test } from '../support/reviewer';

test('a screen is checked under other conditions and annotated, and the phone is put back', async ({
  page,
  reviewer,
}) => {
  const banner = page.getByRole('region', { name: 'Changes to the phone' });
  const dark = page.getByRole('switch', { name: 'Dark mode' });
  await reviewer.connect();
  await dark.check();
  await expect(banner).toContainText('The phone is changed: dark mode');
  await shot(page, 'conditions-switched');
  await reviewer.press('Restore');
  await expect(dark).not.toBeChecked();
  await expect(banner).not.toContainText('changed');

  await reviewer.press('Check this screen');
  const large = reviewer.dialog.getByRole('listitem', { name: '200% text' });
  await expect(large).toContainText('May be cut off: “Easy care”');
  await expect(reviewer.button('Annotate 200% text')).toBeEnabled();
  await shot(page, 'conditions-checked');
  await reviewer.press('Annotate 200% text');
  await expect(reviewer.pins).toContainText('200% text');
  await reviewer.pin(AT.title, 'Let the chips grow');
  await shot(page, 'conditions-draft');
  await reviewer.done();
  expect(await reviewer.copy('Copy Prompt')).toContain('conditions: 200% text');

  await dark.check();
  await expect(banner).toContainText('dark mode');
  await reviewer.usb('unplug');
  await expect(banner).toContainText('A phone still has changed settings');
  await page.reload();
  await expect(banner).toContainText('A phone still has changed settings');
  await shot(page, 'conditions-left');
  const stored = () => deviceWorker(page).evaluate(() => globalThis.standInPhone().settings.stored);
  expect((await stored()).night).toBe('yes');
  await reviewer.usb('plug');
  await expect(banner).not.toContainText('changed');
  expect(await stored()).toEqual({
    night: 'no',
    system: { accelerometer_rotation: '1' },
    locales: {},
  });
});
