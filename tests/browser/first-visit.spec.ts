import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { accessibilityFaults } from '../support/axe';
import { AT, expect, shot, test } from '../support/reviewer';
import { serve } from '../support/shim';
import { DIST } from '../support/stand-in-build';

test('the steps lead a newcomer from the demo phone to a handoff', async ({ page, reviewer }) => {
  await reviewer.press('Try the demo phone');
  const guide = page.getByRole('region', { name: 'First steps' });
  const step = guide.locator('[aria-current]');
  await expect(step).toContainText('Press “Annotate”');
  await reviewer.previewShows();
  await reviewer.annotate();
  await expect(step).toContainText('write what should change');
  await shot(page, 'guide');
  await reviewer.pin(AT.title, 'Bigger');
  await expect(step).toContainText('Press “Export bundle”');
  await reviewer.press('Export bundle');
  await reviewer.press('See the prompt');
  await expect(reviewer.dialog.getByRole('textbox')).toHaveValue(
    /\[1\] Bigger[^]*ShopScreen\.kt:\d+/,
  );
  await shot(page, 'prompt');
  await reviewer.press('Close');
  await reviewer.press('Try Verify');
  await expect(reviewer.button('Install it and compare')).toBeEnabled();
  await page.reload();
  await reviewer.previewShows();
  await expect(guide).toBeHidden();
});

test('? lists the shortcuts, except in a comment', async ({ page, reviewer }) => {
  await reviewer.connect();
  await reviewer.annotate();
  await page.keyboard.press('?');
  await expect(reviewer.dialog).toContainText('Marks an area');
  await shot(page, 'shortcuts');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await reviewer.pin(AT.title, 'Why');
  await page.keyboard.press('?');
  await expect(reviewer.comment).toHaveValue('Why?');
});

test('the first load is at most 250 KB of gzipped script, with no demo and no indexer', async ({
  browser,
}) => {
  const server = await serve();
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  const scripts = new Set();
  context.on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.endsWith('.js') && !request.serviceWorker()) scripts.add(pathname);
  });
  const page = await context.newPage();
  await page.goto(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.waitForLoadState('networkidle');
  await Promise.all([context.close(), server.stop()]);

  const bytes = [...scripts].reduce(
    (sum, path) => sum + gzipSync(readFileSync(join(DIST, 'app', path))).length,
    0,
  );
  console.log(`first load: ${bytes} bytes of gzipped script`);
  expect([...scripts].join()).toMatch(/device-/);
  expect([...scripts].join()).not.toMatch(/demo-|source-/);
  expect(bytes).toBeLessThanOrEqual(250_000);
});
