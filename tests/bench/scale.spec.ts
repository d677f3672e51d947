import { writeFileSync } from 'node:fs';
import { packBundle } from '../../src/core/files/bundle';
import { captureFiles, draftWith, hierarchy, node, Review, screenFrom } from '../support/fixtures';
import { rowsXml } from '../support/projects';
import { expect, test } from '../support/reviewer';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Five sent requests on each screen, one batch a screen. */
function reviewOf(screens) {
  const review = new Review();
  for (let at = 0; at < screens; at++) {
    const screen = screenFrom(
      rowsXml(Array.from({ length: 15 }, (_, row) => [`Row ${row} of screen ${at}`])),
    );
    review
      .save(
        draftWith(
          [0, 1, 2, 3, 4].map((row) => [[100, row * 40 + 20], `Change row ${row} of screen ${at}`]),
          screen,
        ),
      )
      .send();
  }
  return review;
}

/** Rows of ten cells, which fill the picture at any count. */
function gridXml(nodes) {
  const rows = Math.round(nodes / 11);
  const edge = (row) => Math.round((row * 640) / rows);
  const cell = (row, at) =>
    node('TextView', [at * 36, edge(row), at * 36 + 36, edge(row + 1)], {
      text: `Cell ${row} ${at}`,
    });
  return hierarchy(
    ...Array.from({ length: rows }, (_, row) =>
      node(
        'View',
        [0, edge(row), 360, edge(row + 1)],
        {},
        ...Array.from({ length: 10 }, (_, at) => cell(row, at)),
      ),
    ),
  );
}

/** The main thread's time for one event, through to layout: the mean of each 20, for the timer is coarse. */
function eventCost(page, kind) {
  return page.evaluate(async (kind) => {
    const [field, picture] = [
      document.querySelector('textarea'),
      document.querySelector('#phone-screen'),
    ];
    const box = picture?.getBoundingClientRect();
    const means = [];
    for (let run = 0, count = 0; run < 9; run++) {
      let spent = 0;
      for (let step = 0; step < 20; step++, count++) {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const start = performance.now();
        if (kind === 'hover') {
          const at = {
            clientX: box.left + ((count * 37) % box.width),
            clientY: box.top + ((count * 53) % box.height),
          };
          picture.dispatchEvent(new PointerEvent('pointermove', { bubbles: true, ...at }));
        } else {
          field.value = `Typing ${count}`;
          field.dispatchEvent(new Event('input', { bubbles: true }));
        }
        for (let turn = 0; turn < 40; turn++) await null;
        void document.body.offsetHeight;
        spent += performance.now() - start;
      }
      means.push(spent / 20);
    }
    return means.sort((a, b) => a - b)[4];
  }, kind);
}

/** From a change of one item's severity until its transaction has committed. */
function commitCost(page) {
  return page.evaluate(async () => {
    const { transaction } = IDBDatabase.prototype;
    const times = [];
    for (let run = 0; run < 41; run++) {
      await new Promise((resolve) => setTimeout(resolve, 40));
      const committed = new Promise((resolve) => {
        IDBDatabase.prototype.transaction = function (...args) {
          const tx = transaction.apply(this, args);
          if (args[1] === 'readwrite')
            tx.addEventListener('complete', () => resolve(performance.now()));
          return tx;
        };
      });
      const severity = document.querySelectorAll('input[type=radio]')[run % 2 ? 0 : 2];
      const start = performance.now();
      severity.dispatchEvent(new Event('change', { bubbles: true }));
      times.push((await committed) - start);
    }
    IDBDatabase.prototype.transaction = transaction;
    return times.sort((a, b) => a - b)[20];
  });
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

test('costs at 500 items and 5,000 nodes, against a tenth of that', async ({
  browser,
  open,
  agentFor,
}, info) => {
  test.setTimeout(900_000);
  const costs = { 1: {}, 10: {} };
  for (let round = 0; round < 3; round++) {
    for (const size of [1, 10]) {
      const note = (name, ms) => (costs[size][name] ??= []).push(ms);
      const bundle = info.outputPath(`${size}.zip`);
      if (round === 0)
        writeFileSync(
          bundle,
          await packBundle(reviewOf(10 * size).contents, new Map(), 'a-browser'),
        );
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        serviceWorkers: 'block',
      });
      const page = await context.newPage();
      const reviewer = await open(page);
      await reviewer.card.waitFor();
      const cards = page.locator('article');
      note(
        'import',
        await timed(() =>
          reviewer
            .choose('Import bundle', bundle)
            .then(() => expect(cards).toHaveCount(10 * size, { timeout: 90_000 })),
        ),
      );
      note('export', await timed(() => reviewer.exportTo(info.outputPath('out.zip'))));
      note(
        'listing in the page',
        await timed(() =>
          page
            .reload()
            .then(() => page.locator('nav button').last().click())
            .then(() => expect(cards).toHaveCount(10 * size)),
        ),
      );
      await page.getByText('Change row 2 of screen 5', { exact: true }).click();
      await page.locator('textarea').waitFor();
      note('saving one item', await commitCost(page));
      note('keystroke in a saved item', await eventCost(page, 'key'));

      await reviewer.choose('Open capture', captureFiles(gridXml(500 * size)));
      await reviewer.pin([100, 300], 'Here');
      note('keystroke in a draft', await eventCost(page, 'key'));
      note('hover', await eventCost(page, 'hover'));
      await context.close();

      const agent = await agentFor(bundle);
      note('listing in the shim', await timed(() => agent.call('list_feedback')));
    }
  }
  for (const name of Object.keys(costs[1])) {
    const [small, large] = [median(costs[1][name]), median(costs[10][name])];
    const target = /import|export|listing/.test(name) ? 10 : 2;
    console.log(
      `${name}: ${small.toFixed(2)} ms, then ${large.toFixed(2)} ms: ${(large / small).toFixed(2)} (target ${target})`,
    );
    expect.soft(large / small, name).toBeLessThanOrEqual(target);
  }
});
