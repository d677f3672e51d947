import { AT, expect, test } from '../support/reviewer';

const TREE_MS = 2000;
const PHONE = {
  treeMs: 840,
  idleMs: 1000,
  treeExitMs: 160,
  commandMs: 40,
  pictureMs: 500,
  inputMs: 300,
};
const TAPS = 15;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const recording = (page) => page.getByRole('region', { name: 'Recording' });

/** From a click inside the page to the tap on the phone, by the clock that both share. */
async function timeTap(reviewer, at) {
  const [clientX, clientY] = await reviewer.place(at);
  const taps = (await reviewer.usb('hits')).length;
  const clickedAt = await reviewer.picture.evaluate(
    (picture, pointer) => {
      picture.dispatchEvent(new PointerEvent('pointerdown', pointer));
      const now = performance.timeOrigin + performance.now();
      picture.dispatchEvent(new PointerEvent('pointerup', pointer));
      return now;
    },
    { bubbles: true, pointerId: 1, clientX, clientY },
  );
  // Asking the worker would delay it.
  await reviewer.page.waitForTimeout(900);
  await expect.poll(async () => (await reviewer.usb('hits')).length).toBe(taps + 1);
  return (await reviewer.usb('tappedAt')) - clickedAt;
}

test('recording does not delay a tap', async ({ page, reviewer }) => {
  await reviewer.connect(PHONE);
  const times = { on: [], off: [] };
  for (let round = 0; round < 6; round++) {
    const on = round % 2 === 0;
    await page.getByRole('switch', { name: 'Record steps' }).setChecked(on);
    for (let tap = 0; tap < TAPS / 3; tap++)
      times[on ? 'on' : 'off'].push(await timeTap(reviewer, tap % 2 ? AT.easyCare : [150, 468]));
  }
  const [on, off] = [times.on, times.off].map(median);
  console.log(
    `Click to tap: ${on.toFixed(1)} ms recorded, ${off.toFixed(1)} ms not. Ratio ${(on / off).toFixed(3)}, target 1.05`,
  );
  expect(on / off).toBeLessThan(1.05);
});

test('a replay reads one tree for each screen', async ({ page, reviewer }) => {
  await reviewer.connect(PHONE);
  const way = [AT.easyCare, AT.cart, AT.checkOut, [540, 1460]];
  for (const at of way) {
    await expect(recording(page)).toHaveAttribute('aria-busy', 'false', { timeout: 20_000 });
    await reviewer.tap(at);
  }
  await reviewer.annotate();
  await reviewer.done();
  await reviewer.usb('install', 1);
  await page.getByRole('button', { name: 'Overview' }).click();
  await expect(page.getByText(`${way.length} steps to this screen`)).toBeVisible();

  const dumps = async () =>
    (await reviewer.usb('commands')).filter((line) => line.includes('uiautomator dump')).length;
  const before = await dumps();
  const begun = performance.now();
  await reviewer.press('Go there');
  await page.getByText(/^The phone shows “/).waitFor({ timeout: 60_000 });
  const time = (performance.now() - begun) / TREE_MS / (way.length + 1);
  const trees = ((await dumps()) - before) / (way.length + 1);
  console.log(
    `Replaying ${way.length} steps, for each of n + 1: ${trees.toFixed(2)} trees, ${time.toFixed(2)} of a tree's time. Target 1.3`,
  );
  expect(trees).toBeGreaterThanOrEqual(1);
  expect.soft(trees).toBeLessThanOrEqual(1.3);
  expect.soft(time).toBeLessThanOrEqual(1.3);
});
