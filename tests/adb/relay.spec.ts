import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import { promisify } from 'node:util';
import { GUARDED, relayStatuses, serveWith } from '../support/relay';
import { AT, test as base, expect } from '../support/reviewer';
import { freePort } from '../support/shim';
import { tcpPhone } from './tcp-phone';

if (Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('Run this with "npm run test:adb", which confines the adb server.');
}

/** The port on which adb looks for its first emulator. */
const EMULATOR_PORT = 5555;

const test = base.extend({
  /** `serve --adb`, which starts the adb server itself, and the adb command for that server. */
  rig: async ({ page }, use, info) => {
    const home = info.outputPath('home');
    await mkdir(home, { recursive: true });
    const env = {
      PATH: process.env.PATH,
      HOME: home,
      ADB_MDNS: '0',
      ANDROID_ADB_SERVER_PORT: String(await freePort()),
    };
    const adb = async (...args) => (await promisify(execFile)('adb', args, { env })).stdout;
    const started = [];
    const kept = async (starting) => (started.push(await starting), started.at(-1));
    await use({
      adb,
      phone: (port, settings) => kept(tcpPhone(port, settings)),
      serve: () => kept(serveWith(['--adb'], env)),
    });
    await page.close();
    for (const each of started) await each.stop();
    await adb('kill-server');
  },
});

test('an emulator is reviewed through the real adb server, which installs a build meanwhile', async ({
  page,
  open,
  rig,
}, info) => {
  const { android } = await rig.phone(EMULATOR_PORT, { sidekick: {} });
  const server = await rig.serve();
  expect(server.stderr).toBe('');
  expect(await relayStatuses(server)).toEqual(GUARDED);

  const reviewer = await open(page, server.url);
  await reviewer.previewShows();
  expect(await rig.adb('devices', '-l')).toMatch(/emulator-5554 +device .*model:Demo_phone/);
  await reviewer.click(AT.cart);
  await page.keyboard.type('a b');
  await expect.poll(() => android.typed).toBe('a b');

  const apk = info.outputPath('app.apk');
  await writeFile(apk, Buffer.alloc(3_000_000, 7));
  expect(await rig.adb('install', apk)).toContain('Success');
  expect(await rig.adb('shell', 'pm path com.example.fernway')).toContain('fernway-2/base.apk');

  await reviewer.annotate();
  await expect(page.getByText('From the app’s sidekick.')).toBeVisible();
  await reviewer.pin(AT.checkOut, 'Taller');
  await expect(reviewer.pins).toContainText('Button “Go to checkout”');
});

test('a Wi-Fi phone asks its owner, gives its tree, and is lost with adb’s connection', async ({
  page,
  open,
  rig,
}) => {
  const phone = await rig.phone(0, { asksForKey: true, sdk: 26 });
  const reviewer = await open(page, (await rig.serve()).url);
  const connecting = rig.adb('connect', phone.address);
  await expect(reviewer.card).toContainText('Look at your phone');
  phone.daemon.allowKey();
  await connecting;
  await reviewer.previewShows();

  await reviewer.annotate();
  await reviewer.pin(AT.cart, 'Bigger');
  await expect(reviewer.pins).toContainText('Button “Cart”');
  await expect(page.getByText('From the accessibility tree.')).toBeVisible();
  await reviewer.done();

  await rig.adb('disconnect', phone.address);
  await expect(reviewer.card).toContainText('adb lost the phone');
});
