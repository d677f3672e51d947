import { AT, expect, test } from '../support/reviewer';

const TREE_MS = 2200;
const PICTURE_MS = 600;
const RUNS = 9;

/** Presses Annotate inside the page, so that the driver's own delays are not counted. */
function timeCapture(page) {
  return page.evaluate(async () => {
    const painted = () =>
      new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const until = (selector) =>
      new Promise((resolve) => {
        const check = () => document.querySelector(selector) && resolve();
        new MutationObserver(check).observe(document.body, {
          subtree: true,
          childList: true,
          attributes: true,
        });
      });
    const picture = document.querySelector('[aria-label="Phone screen"]');
    const { left, top, width, height } = picture.getBoundingClientRect();
    const pointer = {
      bubbles: true,
      pointerId: 1,
      clientX: left + width * 0.4,
      clientY: top + height * 0.28,
    };
    const frozen = until('[aria-label=Pins]');
    const pinned = until('[aria-label=Comment]');
    const complete = until('[aria-label=Pins][aria-busy=false]');

    const start = performance.now();
    [...document.querySelectorAll('button')]
      .find((button) => button.textContent.trim() === 'Annotate')
      .click();
    await frozen;
    for (const type of ['pointerdown', 'pointerup'])
      picture.dispatchEvent(new PointerEvent(type, pointer));
    await pinned;
    await painted();
    const pin = performance.now() - start;
    await complete;
    return { pin, complete: performance.now() - start };
  });
}

test('the reviewer does not wait for the tree', async ({ page, reviewer }) => {
  await reviewer.connect({ treeMs: TREE_MS, pictureMs: PICTURE_MS });
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    await reviewer.previewShows();
    await page.mouse.move(...(await reviewer.place(AT.title)));
    runs.push(await timeCapture(page));
    await expect(reviewer.pins.getByRole('heading')).toHaveText('Row “Monstera”');
    await reviewer.comment.fill('Taller');
    await reviewer.done();
  }

  console.log(`As shares of the tree's ${TREE_MS} ms, over ${RUNS} captures:`);
  for (const [name, key, target] of [
    ['first pin painted', 'pin', 0.05],
    ['capture complete ', 'complete', 1.15],
  ]) {
    const ratios = runs.map((run) => run[key] / TREE_MS).sort((a, b) => a - b);
    const [median, worst] = [ratios[RUNS >> 1], ratios.at(-1)];
    console.log(
      `  ${name}  median ${median.toFixed(3)}  worst ${worst.toFixed(3)}  target ${target}`,
    );
    expect.soft(worst).toBeLessThanOrEqual(target);
  }
});
