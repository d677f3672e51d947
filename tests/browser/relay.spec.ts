import { mockAdbServer } from '../support/adb-server';
import { serveWith, withoutAdb } from '../support/relay';
import { AT, test as base, expect } from '../support/reviewer';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  adb: async ({}, use) => {
    const adb = await mockAdbServer();
    await use(adb);
    await adb.stop();
  },
  relay: async ({ adb, page }, use) => {
    const server = await serveWith(['--adb'], withoutAdb(adb.port));
    await use(server);
    await page.close();
    await server.stop();
  },
});

test('an emulator connects by itself, is reviewed, and comes back after it left', async ({
  page,
  open,
  adb,
  relay,
}) => {
  const emulator = adb.add('emulator-5554', { sidekick: {} });
  const reviewer = await open(page, relay.url);
  await reviewer.previewShows();
  await expect(page.getByText('Pixel 9')).toBeVisible();
  await reviewer.annotate();
  await reviewer.pin(AT.cart, 'Bigger');
  await expect(reviewer.pins).toContainText('Button “Cart”');
  await expect(page.getByText('From the app’s sidekick.')).toBeVisible();
  await reviewer.done();
  await reviewer.previewShows();
  await reviewer.click(AT.account);
  await expect.poll(() => emulator.android.desktop.activity).toBe('.SignInActivity');

  emulator.become('offline');
  await expect(reviewer.card).toContainText('adb lost the phone');
  emulator.become('device');
  await reviewer.previewShows();

  await reviewer.press('Release phone');
  // Only the list of phones is still followed.
  await expect.poll(adb.connections).toBe(1);
});

test('adb’s phones are listed beside those on USB, and one that both have is listed once', async ({
  page,
  open,
  adb,
  relay,
}) => {
  const reviewer = await open(page, relay.url);
  await reviewer.usb('add', { serial: 'HELD', usbFault: 'busy' });
  await reviewer.usb('grant');
  adb.add('HELD', { model: 'Galaxy_S25' });
  adb.add('emulator-5554');
  await reviewer.usb('set', {});
  await page.reload();
  const phones = page.getByRole('list', { name: 'Phones' }).getByRole('button');
  await expect(phones.first()).toBeVisible();
  if (await reviewer.button('Release phone').isVisible()) await reviewer.press('Release phone');
  await expect(phones).toHaveText([
    /STANDIN1\s+USB/,
    /Galaxy S25 HELD\s+adb/,
    /emulator-5554\s+adb/,
  ]);

  await phones.filter({ hasText: 'STANDIN1' }).click();
  await reviewer.previewShows();
  expect(await reviewer.usb('claimed')).toEqual([true, false]);
  await phones.filter({ hasText: 'HELD' }).click();
  await expect(page.getByTitle('Reached through adb')).toBeVisible();
  await expect.poll(() => reviewer.usb('claimed')).toEqual([false, false]);
});

test('a phone that adb keeps after a release is reconnected through the relay', async ({
  page,
  open,
  adb,
  relay,
}) => {
  const reviewer = await open(page, relay.url);
  await reviewer.connect();
  await reviewer.press('Release phone');
  await reviewer.usb('set', { usbFault: 'busy' });
  adb.add('STANDIN1');
  await reviewer.press('Reconnect');
  await expect(page.getByTitle('Reached through adb')).toBeVisible();
});

test('the card of a held phone gives the command, which then serves the same page', async ({
  page,
  open,
  adb,
}) => {
  let server = await serveWith([], withoutAdb(adb.port));
  try {
    const reviewer = await open(page, server.url);
    await reviewer.connect();
    await reviewer.press('Release phone');
    await reviewer.usb('set', { usbFault: 'busy' });
    adb.add('STANDIN1');
    await reviewer.press('Reconnect');
    await expect(reviewer.card).toContainText('holds the phone');
    await expect(page.getByRole('region', { name: 'Connect through adb' })).toContainText('node ');
    expect(await reviewer.copy('Copy the command')).toMatch(
      new RegExp(`fixthis-web.js'? serve --adb --port ${server.port}$`),
    );

    await server.stop();
    server = await serveWith(['--adb'], withoutAdb(adb.port), server.port);
    await expect(page.getByTitle('Reached through adb')).toBeVisible();
  } finally {
    await page.close();
    await server.stop();
  }
});

test('a browser without WebUSB waits for adb’s phone, and for its owner', async ({
  page,
  open,
  adb,
  relay,
}) => {
  await page.addInitScript(() => delete Navigator.prototype.usb);
  const reviewer = await open(page, relay.url);
  await expect(reviewer.card).toContainText('Start an emulator');
  const phone = adb.add('WIFI:5555', { state: 'unauthorized' });
  await expect(reviewer.card).toContainText('Look at your phone');
  phone.become('device');
  await reviewer.previewShows();
});

test('the page outlives a restart of adb, and one of the relay with its new secret', async ({
  page,
  adb,
  relay,
}) => {
  adb.add('emulator-5554');
  await page.goto(relay.url);
  const ready = page.getByRole('button', { name: 'Annotate' });
  await expect(ready).toBeVisible();

  await adb.stop();
  await expect(page.getByText('The relay finds no adb server')).toBeVisible();
  const restarted = [await mockAdbServer(adb.port)];
  try {
    restarted[0].add('emulator-5554');
    await expect(ready).toBeVisible();

    await relay.stop();
    await expect(page.getByText('The relay has stopped')).toBeVisible();
    restarted.push(await serveWith(['--adb'], withoutAdb(adb.port), relay.port));
    await expect(ready).toBeVisible();
  } finally {
    await Promise.all(restarted.map((server) => server.stop()));
  }
});
