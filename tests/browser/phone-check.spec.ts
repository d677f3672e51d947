import { readFileSync } from 'node:fs';
import { accessibilityFaults } from '../support/axe';
import { outcomesOf, replayReport } from '../support/phone-reports';
import { expect, shot, test } from '../support/reviewer';

test('a failed capture offers the check, whose report is shown before it is saved', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect({ treeFault: 'killed' });
  await reviewer.annotate();
  await reviewer.press('Check this phone', reviewer.pins);
  await expect(reviewer.dialog).toContainText(/\d of \d+ checks failed/);
  await expect(reviewer.dialog).toContainText(/Elements\s+Another tool.*mark only areas/s);
  await shot(page, 'phone-check');
  expect(await accessibilityFaults(page)).toEqual([]);

  await reviewer.press('Make a report');
  const shown = await page.getByRole('textbox', { name: 'Report' }).inputValue();
  await shot(page, 'phone-report');
  const saving = page.waitForEvent('download');
  await reviewer.press('Save the report');
  expect(readFileSync(await (await saving).path(), 'utf8')).toBe(shown);
  expect(shown).not.toMatch(/fernway|SIMULATED/);
  expect(await replayReport(JSON.parse(shown))).toEqual(outcomesOf(JSON.parse(shown)));
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the page links the licences, which are there offline', async ({
    reviewer: { page },
    context,
  }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    const opening = context.waitForEvent('page');
    await page.getByRole('link', { name: 'Third-party licences' }).click();
    await expect((await opening).locator('body')).toContainText('svelte');
  });
});
