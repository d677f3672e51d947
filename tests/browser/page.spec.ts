import { appendFile, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { AT, expect, test } from '../support/reviewer';
import { freePort, serve } from '../support/shim';
import { STAND_IN_DIST } from '../support/stand-in-build';

test.use({ serviceWorkers: 'allow' });

test('the page’s own policy blocks any other origin', async ({ page, server }) => {
  // Without the server's header, as on a static host.
  await page.route(server.url, async (route) =>
    route.fulfill({ body: await (await route.fetch()).body(), contentType: 'text/html' }),
  );
  await page.goto(server.url);
  const elsewhere = server.url.replace('localhost', '127.0.0.1');
  const blocked = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', (event) => resolve(event.blockedURI));
        fetch(url, { mode: 'no-cors' }).then(
          () => resolve('nothing'),
          () => {},
        );
      }),
    elsewhere,
  );
  expect(blocked).toBe(elsewhere);
});

test('the app can be installed', async ({ page, reviewer }) => {
  await reviewer.card.waitFor();
  const cdp = await page.context().newCDPSession(page);
  const { errors, data } = await cdp.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(JSON.parse(data).display).toBe('standalone');
  const { installabilityErrors } = await cdp.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
});

test('a new version waits for the reviewer, and keeps their draft', async ({
  page,
  open,
}, info) => {
  const [dist, port] = [info.outputPath('dist'), await freePort()];
  await cp(STAND_IN_DIST, dist, { recursive: true });
  let server = await serve(dist, port);
  try {
    const reviewer = await open(page, server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await reviewer.connect();
    await reviewer.annotate();
    await reviewer.pin(AT.title, 'Mid-sentence');

    await server.stop();
    await appendFile(join(dist, 'app/sw.js'), '\n// The next release.');
    server = await serve(dist, port);
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(reviewer.button('Update')).toBeVisible();
    await expect(reviewer.comment).toHaveValue('Mid-sentence');

    await reviewer.press('Update');
    await reviewer.press('Recover');
    await expect(reviewer.pins).toContainText('Mid-sentence');
  } finally {
    await server.stop();
  }
});
