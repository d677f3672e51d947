// Runs inside the rig's VM. See run.js.
import { strFromU8, unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

assert(process.env.USB_RIG, 'Run this with "npm run test:usb".');

const SLOW = 300_000;
const phone = (action) => promisify(execFile)('phone', [action]);
let passed = 0;

const env = { ...process.env, ANDROID_ADB_SERVER_PORT: '5947', ADB_MDNS: '0' };
const adb = (...args) => promisify(execFile)('adb', args, { env });

async function serve(...flags) {
  const child = spawn('node', ['dist/shim/fixthis-web.js', 'serve', ...flags], { env });
  await once(child.stdout, 'data');
  return child;
}

let server = await serve();
const context = await chromium.launchPersistentContext('', {
  executablePath: '/usr/bin/chromium',
  args: [
    '--disable-gpu',
    '--disable-software-rasterizer',
    '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
  ],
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

async function until(check) {
  for (let wait = 0; !(await check()); wait++) {
    assert(wait < 600, `Still false: ${check}`);
    await pause(500);
  }
}

async function previewShows() {
  await button('Annotate').waitFor();
  await page.waitForFunction(
    () => document.querySelector('[alt="Phone screen"]')?.naturalWidth === 1080,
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
  await page.getByRole('textbox', { name: 'Comment', exact: true }).fill(comment);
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

await step('release in mid-preview and reconnect, five times', async () => {
  for (let round = 0; round < 5; round++) {
    await button('Release phone').click();
    await button('Reconnect').click();
    await previewShows();
  }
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

async function videoEndsBlue() {
  await page.getByText('Live', { exact: true }).waitFor();
  await until(() =>
    page.locator('canvas').evaluate((canvas) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(canvas, 0, 0, 1, 1);
      const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
      return red < 60 && green < 60 && blue > 200;
    }),
  );
}

/** The recorded tree has "Sign in" at 180,304 of its window, and the window starts at 300,600. */
async function sidekickGivesTree() {
  await page.getByText('This app’s sidekick is connected').waitFor();
  await annotate(480, 904, 'From the sidekick');
  assert.equal(await page.getByText(/^From the (app|acc)/).innerText(), 'From the app’s sidekick.');
  await page.getByRole('heading', { name: 'Button “Sign in”' }).waitFor();
}

await step('video plays up to the last frame of a still screen', async () => {
  writeFileSync('/tmp/has-video', '');
  await button('Release phone').click();
  await button('Reconnect').click();
  await videoEndsBlue();
});

let sidekick;
await step('the sidekick answers on a localabstract socket with a suffix', async () => {
  const windows = readFileSync('recorded/window-windows', 'utf8');
  const [, focusId] = /mCurrentFocus=Window\{(\S+)/.exec(
    readFileSync('recorded/window-displays', 'utf8'),
  );
  const [, mainId] = /mParentWindow=Window\{(\S+)/.exec(windows);
  writeFileSync(
    'recorded/window-windows',
    windows
      .replaceAll(mainId, focusId)
      .replaceAll(' frame=[0,0][1080,2400]', ' frame=[300,600][660,1240]'),
  );
  const listen = 'ABSTRACT-LISTEN:fixthis_com.example.shop-1,fork';
  sidekick = spawn('phone', ['exec', 'socat', '-t', '30', listen, 'EXEC:sidekick'], {
    stdio: 'ignore',
  });
  writeFileSync('/tmp/has-sidekick', '');
  await sidekickGivesTree();
  assert.match(
    readFileSync('/tmp/sidekick.log', 'utf8'),
    /"token":"example-token","method":"heartbeat"/,
  );
});

await step('freezing ended the recording on the phone', async () => {
  await until(() => !existsSync(`/proc/${readFileSync('/tmp/screenrecord.pid', 'utf8').trim()}`));
  await button('Done').click();
});

await step(
  'an adb server that keeps the phone after a release is named, with the relay',
  async () => {
    await button('Release phone').click();
    await button('Reconnect').waitFor();
    await adb('wait-for-usb-device');
    await button('Reconnect').click();
    await page.getByText('holds the phone').waitFor();
    await page.getByText('serve --adb').waitFor();
  },
);

await step('the relay reaches it through that server, with video and sidekick', async () => {
  server.kill();
  await once(server, 'exit');
  server = await serve('--adb');
  await page.getByTitle('Reached through adb').waitFor();
  await videoEndsBlue();
  await sidekickGivesTree();
  assert.equal((await adb('shell', 'echo shared')).stdout, 'shared\n');
  assert.deepEqual(errors, []);
});

await adb('kill-server');
sidekick.kill();
await context.close();
server.kill();
console.log(`${passed} passed, 0 failed`);
