import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { unpackBundle } from '../../src/core/files/bundle';
import { AT, expect, test } from '../support/reviewer';
import { DIST } from '../support/stand-in-build';

test.use({ serviceWorkers: 'allow' });

const BASE = '/team/fixthis-web/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Files under a sub-path and nothing more, as on GitHub Pages. */
async function staticHost() {
  const missed = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const file = join(DIST, 'app', path.slice(BASE.length));
    const body = path.startsWith(BASE) && (await readFile(file).catch(() => {}));
    if (!body) missed.push(path);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body || '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => (server.close(), server.closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, missed, stop };
}

async function demoToBundle(reviewer, path) {
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  await reviewer.tap(AT.cart);
  await reviewer.annotate();
  await reviewer.pin(AT.checkOut, 'Make this green');
  const { sessions } = await unpackBundle(await readFile(await reviewer.exportTo(path)));
  const [item] = sessions[0].session.items;
  expect(item.comment).toBe('Make this green');
  expect(item.sourceCandidates[0].file).toMatch(/CartScreen\.kt$/);
}

test('the static build works under a sub-path', async ({ page, open }, info) => {
  const host = await staticHost();
  try {
    await demoToBundle(await open(page, host.url), info.outputPath('a.zip'));
    expect(host.missed).toEqual([]);
  } finally {
    host.stop();
  }
});

test('it works there offline after one visit', async ({ page, open }, info) => {
  const host = await staticHost();
  let reviewer;
  try {
    reviewer = await open(page, host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(
      host.url,
    );
  } finally {
    host.stop();
  }
  await page.context().setOffline(true);
  await page.reload();
  await demoToBundle(reviewer, info.outputPath('a.zip'));
});
