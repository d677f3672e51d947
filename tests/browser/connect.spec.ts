import { AT, expect, test } from '../support/reviewer';

test('each way of failing to connect has its own card and one next action', async ({
  page,
  reviewer,
}) => {
  const { card } = reviewer;
  async function shows(state, text, action) {
    await expect(card).toContainText(text);
    await expect(card).toHaveAttribute('data-state', state);
    await expect(card.getByRole('button')).toHaveText([action]);
  }

  await reviewer.usb('unplug');
  await reviewer.press('Connect phone');
  await shows('WELCOME', 'No phone was chosen', 'Connect phone');
  await reviewer.press("My phone isn't listed");
  await expect(page.getByRole('list')).toContainText(
    /Developer options.*USB debugging.*charge-only.*driver/s,
  );

  await reviewer.usb('set', { usbFault: 'busy' });
  await reviewer.usb('plug');
  await shows('CHECK_PHONE', 'adb kill-server', 'Try again');

  await reviewer.usb('set', { usbFault: 'denied' });
  await reviewer.press('Try again');
  await shows('CHECK_PHONE', 'udev rule', 'Try again');

  await reviewer.usb('set', { usbFault: undefined, sdk: 25 });
  await reviewer.press('Try again');
  await shows('UNSUPPORTED_BUILD', 'Android 8', 'Connect phone');

  await reviewer.usb('set', { sdk: 26, locked: true });
  await reviewer.press('Connect phone');
  await shows('CHECK_PHONE', 'locked', 'Try again');
  await reviewer.usb('set', { locked: false });
  await shows('READY', 'Ready', 'Annotate');

  await reviewer.press('Release phone');
  await shows('RECONNECT', 'released', 'Reconnect');
  await expect.poll(() => reviewer.usb('claimed')).toEqual([false]);
  await reviewer.press('Reconnect');
  await reviewer.previewShows();
});

test('without WebUSB the page says so, and the demo still works', async ({ page, open }) => {
  await page.addInitScript(() => delete Navigator.prototype.usb);
  const reviewer = await open(page);
  await expect(reviewer.card).toContainText('This browser cannot use USB');
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
});

test('with several known phones the reviewer chooses', async ({ page, reviewer }) => {
  await reviewer.usb('add', { serial: 'STANDIN2' });
  await reviewer.usb('grant');
  await page.reload();
  await expect(reviewer.card).toHaveAttribute('data-state', 'CHOOSE_DEVICE');
  await reviewer.card.getByRole('button', { name: 'STANDIN2' }).click();
  await reviewer.previewShows();
  expect(await reviewer.usb('claimed')).toEqual([false, true]);
});

test('click, drag, wheel and Back drive the phone', async ({ page, reviewer }) => {
  await reviewer.connect();
  await reviewer.changesPreview(() => reviewer.drag([540, 1800], [540, 1500]));
  await reviewer.changesPreview(() => page.mouse.wheel(0, -200));
  await reviewer.tap(AT.cart);
  await reviewer.changesPreview(() => reviewer.press('Back'));

  const inputs = (await reviewer.usb('commands')).filter((line) => line.startsWith('input'));
  expect(inputs.map((line) => line.split(' ')[1])).toEqual(['swipe', 'swipe', 'tap', 'keyevent']);
  const [, fromY, , toY] = inputs[1].split(' ').slice(2).map(Number);
  expect(toY).toBeGreaterThan(fromY);
});

test('the preview takes no pictures while the tab is hidden', async ({ page, reviewer }) => {
  const show = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  const pictures = async () =>
    (await reviewer.usb('commands')).filter((line) => line.startsWith('screencap')).length;

  // A key press on this phone takes as long as several pictures would.
  await reviewer.connect({ inputMs: 800 });
  await show('hidden');
  const before = await pictures();
  await reviewer.press('Back');
  await expect.poll(() => reviewer.usb('commands')).toContain('input keyevent 4');
  await expect.poll(() => reviewer.usb('running')).not.toContain('input keyevent 4');
  expect(await pictures()).toBeLessThanOrEqual(before + 1);
  await show('visible');
  await expect.poll(pictures).toBeGreaterThan(before + 2);
});

test('the app under review is the one in front, until another is picked', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.done();
  await reviewer.press('Back');
  await expect(reviewer.card).toHaveAttribute('data-state', 'OPEN_APP');
  await reviewer.press('Open app');
  await expect(reviewer.card).toHaveAttribute('data-state', 'READY');

  await page.getByLabel('App under review').selectOption('com.example.clock');
  await reviewer.press('Launch');
  await expect(page.getByLabel('Session name')).toHaveValue('com.example.clock');
  await expect(reviewer.card).toHaveAttribute('data-state', 'READY');
});

test('a second tab waits, and takes the work and the phone with "Use here"', async ({
  page,
  reviewer,
  open,
}) => {
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Mine');
  await reviewer.saved();

  const second = await open(await page.context().newPage());
  await second.press('Use here');
  await expect(reviewer.button('Use here')).toBeVisible();
  await expect(second.button('Recapture')).toBeEnabled();
  await second.press('Recover');
  await expect(second.pins).toContainText('Mine');
});
