import { unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { deviceWorker } from '../support/device-worker';
import { AT, expect, test } from '../support/reviewer';

const PAPER = [247, 245, 238];
const GREEN = [47, 107, 74];
const INK = [29, 42, 34];
/** Paper in the shop, and the green button in the cart. */
const CHECK_OUT = [120, 2202];
const SHOP_MARGIN = [20, 1300];

const live = (page) => page.getByText('Live', { exact: true });

/** Waits until the video has about this colour at a pixel of the phone's screen. */
async function videoShows(page, [x, y], colour, width = 1080) {
  const read = () =>
    page.locator('canvas').evaluate(
      (canvas, [x, y]) => {
        const pen = new OffscreenCanvas(1, 1).getContext('2d');
        pen.drawImage(canvas, -x * canvas.width, -y * canvas.width);
        return [...pen.getImageData(0, 0, 1, 1).data];
      },
      [x / width, y / width],
    );
  await expect(page.locator('canvas')).toBeVisible();
  await expect
    .poll(async () =>
      Math.max(...(await read()).slice(0, 3).map((value, at) => Math.abs(value - colour[at]))),
    )
    .toBeLessThan(25);
}

async function commands(reviewer, name, which = 'commands') {
  return (await reviewer.usb(which)).filter((line) => line.startsWith(name));
}

async function connectLive({ page, reviewer }, settings = {}) {
  await reviewer.connect({ video: {}, ...settings });
  await expect(live(page)).toBeVisible();
}

test('video shows the last frame of a still screen, and no screenshots are taken meanwhile', async ({
  page,
  reviewer,
}) => {
  await connectLive({ page, reviewer });
  await videoShows(page, SHOP_MARGIN, PAPER);
  await reviewer.click(AT.cart);
  await videoShows(page, CHECK_OUT, GREEN);
  const pictures = (await commands(reviewer, 'screencap')).length;
  // The phone's state is read once a second, which is time for several screenshots.
  const readings = async () => (await commands(reviewer, 'dumpsys window displays')).length;
  await expect.poll(readings).toBeGreaterThan((await readings()) + 1);
  expect(await commands(reviewer, 'screencap')).toHaveLength(pictures);
  expect(await commands(reviewer, 'screenrecord')).toHaveLength(1);
});

test('the bars of a video in another shape are cut off', async ({ page, reviewer }) => {
  await connectLive({ page, reviewer }, { video: { size: [720, 1280] } });
  await videoShows(page, SHOP_MARGIN, PAPER);
  await videoShows(page, [90, 468], INK);
});

test('video starts anew at the time limit, on rotation and on a fold', async ({
  page,
  reviewer,
}) => {
  await connectLive({ page, reviewer }, { video: { limitMs: 2500 }, foldable: true });
  await reviewer.usb('set', { video: {} });
  await expect.poll(() => commands(reviewer, 'screenrecord')).toHaveLength(2);
  await reviewer.click(AT.cart);
  await videoShows(page, CHECK_OUT, GREEN);
  await reviewer.press('Back');

  await reviewer.usb('set', { landscape: true });
  await expect.poll(() => commands(reviewer, 'screenrecord')).toHaveLength(3);
  await videoShows(page, [2300, 500], PAPER, 2400);
  await expect.poll(async () => (await reviewer.picture.boundingBox()).width).toBeGreaterThan(500);
  await expect.poll(() => commands(reviewer, 'screenrecord', 'running')).toHaveLength(1);

  await reviewer.usb('set', { landscape: false, folded: true });
  await expect.poll(() => commands(reviewer, 'screenrecord')).toHaveLength(4);
  await expect.poll(async () => (await reviewer.picture.boundingBox()).width).toBeLessThan(500);
  await videoShows(page, SHOP_MARGIN, PAPER);
  expect((await commands(reviewer, 'screenrecord')).at(-1)).toContain(
    '--display-id 4619827259835600002',
  );
});

test('a link that stalls inside frames still ends in whole pictures', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect({ video: { stallMs: 110 } });
  await expect
    .poll(async () => (await commands(reviewer, 'screenrecord')).length)
    .toBeGreaterThan(1);
  await reviewer.click(AT.cart);
  await videoShows(page, CHECK_OUT, GREEN);
});

test('the recording stops while the tab is hidden or the screen is frozen', async ({
  page,
  reviewer,
}) => {
  const recordings = () => commands(reviewer, 'screenrecord', 'running');
  const show = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await connectLive({ page, reviewer });
  await show('hidden');
  await expect.poll(recordings).toHaveLength(0);
  await show('visible');
  await expect(live(page)).toBeVisible();
  await reviewer.annotate();
  await expect.poll(recordings).toHaveLength(0);
  await reviewer.press('Discard');
  await expect(live(page)).toBeVisible();
  await expect.poll(recordings).toHaveLength(1);
});

test('a pin placed on the frozen video is saved with a lossless screenshot', async ({
  page,
  reviewer,
}, info) => {
  await connectLive({ page, reviewer });
  await reviewer.click(AT.cart);
  await videoShows(page, CHECK_OUT, GREEN);
  const { x, y, width } = await reviewer.picture.boundingBox();
  await reviewer.usb('set', { pictureMs: 2500 });
  await reviewer.press('Annotate');
  await expect(reviewer.pins).toHaveAttribute('aria-busy', 'true');
  await page.mouse.click(...AT.checkOut.map((value, at) => [x, y][at] + (value * width) / 1080));
  await reviewer.comment.fill('Taller');
  await videoShows(page, CHECK_OUT, GREEN);
  await reviewer.captured();
  await expect(page.locator('canvas')).toBeHidden();
  await expect(reviewer.pins).toContainText('Button “Check out”');
  await expect(reviewer.button('Recapture')).toBeHidden();
  await reviewer.done();

  const files = unzipSync(await readFile(await reviewer.exportTo(info.outputPath('out.zip'))));
  const [, saved] = Object.entries(files).find(([path]) => path.endsWith('-full.png'));
  const taken = await deviceWorker(page).evaluate(async () => {
    for await (const { stdout } of globalThis.standInPhone().run('screencap -p'))
      return [...stdout];
  });
  expect(Buffer.from(saved).equals(Buffer.from(taken))).toBe(true);
});

test('a pin on video that the phone has since left is warned of', async ({ page, reviewer }) => {
  await connectLive({ page, reviewer });
  await videoShows(page, SHOP_MARGIN, PAPER);
  const at = await reviewer.place(AT.fern);
  await deviceWorker(page).evaluate(() => {
    const android = globalThis.standInPhone();
    const run = android.run;
    android.settings.pictureMs = 2500;
    android.run = (line, ended) => {
      if (line.startsWith('screencap')) android.settings.dialog = true;
      return run(line, ended);
    };
  });
  await reviewer.press('Annotate');
  await expect(reviewer.pins).toBeVisible();
  await page.mouse.click(...at);
  await expect(reviewer.pins).toContainText('The screen changed');
});

for (const [name, settings, reason] of [
  ['has no screenrecord', {}, 'This phone has no screenrecord.'],
  ['has no encoder', { video: { fault: 'encoder' } }, 'unable to create video/avc codec'],
  ['keeps ending the recording', { video: { limitMs: 200 } }, 'keeps breaking off'],
]) {
  test(`a phone that ${name} is shown in screenshots`, async ({ page, reviewer }) => {
    await reviewer.connect(settings);
    await expect(page.getByText('The preview is made of screenshots.')).toContainText(reason);
    await expect(page.locator('canvas')).toBeHidden();
    await reviewer.tap(AT.cart);
  });
}

test('a decoder that falls behind gets a smaller video, and then screenshots', async ({
  page,
  reviewer,
}) => {
  await reviewer.usb('set', {});
  await deviceWorker(page).evaluate(() => {
    Object.defineProperty(VideoDecoder.prototype, 'decodeQueueSize', { value: 99 });
    const { settings } = globalThis.standInPhone();
    setInterval(() => (settings.dialog = !settings.dialog), 250);
  });
  await reviewer.connect({ video: {} });
  await expect(page.getByText('decodes the video too slowly')).toBeVisible({ timeout: 40_000 });
  expect((await commands(reviewer, 'screenrecord')).at(-1)).toContain('--size 544x1200');
});

test('a browser without a decoder shows screenshots', async ({ page, reviewer }) => {
  await reviewer.usb('set', {});
  await deviceWorker(page).evaluate(() => delete globalThis.VideoDecoder);
  await reviewer.connect({ video: {} });
  await expect(page.getByText('This browser cannot decode video.')).toBeVisible();
  await reviewer.tap(AT.cart);
});

test('typing and pasting go to the phone, and what cannot is named', async ({ page, reviewer }) => {
  await reviewer.connect();
  await reviewer.click(AT.title);
  await page.keyboard.type("it's 5%s");
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await page.evaluate(() => navigator.clipboard.writeText('a b;c'));
  await page.keyboard.press('ControlOrMeta+v');
  await expect.poll(() => reviewer.usb('typed')).toBe("it's 5%s{67}{66}a b;c");

  await reviewer.picture.dispatchEvent('keydown', { key: 'é' });
  await expect(page.getByText('“é” cannot be typed from here')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(reviewer.picture).not.toBeFocused();
});
