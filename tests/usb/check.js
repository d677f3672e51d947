// Runs inside the rig's VM. See run.js.
import { strFromU8, unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

assert(process.env.USB_RIG, 'Run this with "npm run test:usb".');

const SLOW = 300_000;
const phone = (action) => promisify(execFile)('phone', [action]);
let passed = 0;

const server = spawn('node', ['dist/shim/fixthis-web.js', 'serve']);
await once(server.stdout, 'data');
const context = await chromium.launchPersistentContext('', {
  executablePath: '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-software-rasterizer'],
  viewport: { width: 1024, height: 640 },
  reducedMotion: 'reduce',
  timeout: SLOW,
});
context.setDefaultTimeout(SLOW);
const [page] = context.pages();
const errors = [];
page.on('pageerror', (error) => errors.push(`${error.name}: ${error.message}`));
const button = (name) => page.getByRole('button', { name, exact: true });
const picture = page.getByRole('img', { name: 'Phone screen' });

async function step(name, run) {
  try {
    await run();
    console.log(`ok ${++passed} ${name} (${Math.round(process.uptime())} s)`);
  } catch (error) {
    console.error(`not ok ${name}\n`, error, errors, await page.locator('body').innerText());
    console.log(`${passed} passed, 1 failed`);
    process.exit(1);
  }
}

async function previewShows() {
  await button('Annotate').waitFor();
  await page.waitForFunction(
    () => document.querySelector('[alt="Phone screen"]').naturalWidth === 1080,
  );
}

async function clickPicture(x, y) {
  const box = await picture.boundingBox();
  await page.mouse.click(box.x + (x * box.width) / 1080, box.y + (y * box.height) / 2400);
}

async function annotate(x, y, comment) {
  await button('Annotate').click();
  await page.locator('[aria-label=Pins][aria-busy=false]').waitFor();
  await clickPicture(x, y);
  await page.getByLabel('Comment').fill(comment);
}

await step('a phone that the browser allows connects by itself', async () => {
  await page.goto('http://localhost:4747/');
  await previewShows();
});

await step('Back reaches the phone', async () => {
  await button('Back').click();
  for (let wait = 0; wait < 120 && !existsSync('/tmp/input.log'); wait++) await pause(500);
  await pause(500);
  assert.equal(readFileSync('/tmp/input.log', 'utf8'), 'keyevent 4\n');
});

await step('annotate', async () => {
  await annotate(540, 1822, 'Before the unplug');
  await page.getByText('72 × 72 dp').first().waitFor();
});

await step('an unplug keeps the draft', async () => {
  await phone('unplug');
  await page.getByText('The phone was unplugged').waitFor();
  await button('Done').click();
  await button('Add pins').waitFor();
});

await step('a replug reconnects', async () => {
  await button('Phone').click();
  await phone('plug');
  await previewShows();
});

await step('an unplug in mid-preview, and another replug', async () => {
  await phone('unplug');
  await page.getByText('The phone was unplugged').waitFor();
  await phone('plug');
  await previewShows();
});

await step('release and reconnect', async () => {
  await button('Release phone').click();
  await button('Reconnect').click();
  await previewShows();
});

await step('the export holds both requests and the picture byte for byte', async () => {
  await annotate(75, 211, 'After the replug');
  const download = page.waitForEvent('download');
  await button('Export bundle').click();
  const files = Object.entries(unzipSync(readFileSync(await (await download).path())));
  const named = (ending) =>
    files.filter(([path]) => path.endsWith(ending)).map(([, bytes]) => bytes);

  const { items, screens } = JSON.parse(strFromU8(named('/session.json')[0]));
  assert.deepEqual(
    items.map((item) => [item.comment, item.selectedNode.role, item.targetReliability.warnings]),
    [
      ['Before the unplug', 'Button', ['SCREEN_FINGERPRINT_UNAVAILABLE']],
      ['After the replug', 'Button', []],
    ],
  );
  assert.deepEqual(
    screens.flatMap((screen) => screen.errors),
    [],
  );
  const original = readFileSync('recorded/screen.png');
  assert.deepEqual(
    named('-full.png').map((bytes) => original.equals(bytes)),
    [true, true],
  );
  assert.deepEqual(readdirSync('/data/local/tmp'), []);
  assert.deepEqual(errors, []);
});

await context.close();
server.kill();
console.log(`${passed} passed, 0 failed`);
