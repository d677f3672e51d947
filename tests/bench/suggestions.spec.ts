import { expect, test } from '@playwright/test';
import { SLOW } from '../../src/adb/simulator/settings';
import { decodePng } from '../../src/core/picture/raster';
import { rect } from '../../src/core/screen/geometry';
import { rootsOf } from '../../src/core/screen/roots';
import { blankScreen } from '../../src/core/screen/screen';
import { suggest } from '../../src/core/suggestions/suggest';

const RUNS = 7;
const ROW = 160;
const TREE_MS = SLOW.treeMs + SLOW.idleMs + SLOW.treeExitMs;

const view = (className, box, attributes = {}, children = []) => ({
  ...{ className: `android.widget.${className}`, bounds: rect(...box), attributes, children },
});

/** A list of rows of five nodes, each with one fault of every kind. A phone shows fifteen. */
async function listOf(page, rows) {
  const size = { width: 1080, height: rows * ROW };
  const row = `<div style="height:${ROW}px;padding-left:48px;font:40px/70px sans-serif">Product name<br><span style="color:#aaa">In stock, ships today</span></div>`;
  await page.setViewportSize({ width: size.width, height: ROW });
  await page.setContent(`<body style="margin:0">${row}`);
  const { rgb } = decodePng(await page.screenshot());
  const strip = new Uint8Array(size.width * ROW * 4).map((_, at) => rgb[(at >> 2) * 3 + (at & 3)]);
  const data = new Uint8Array(strip.length * rows);
  const entries = Array.from({ length: rows }, (_, n) => {
    data.set(strip, n * strip.length);
    const top = n * ROW;
    return view('LinearLayout', [0, top, 1080, top + ROW], { clickable: 'true' }, [
      view('TextView', [40, top + 4, 700, top + 70], { text: `Product ${n}` }),
      view('TextView', [40, top + 74, 700, top + 140], { text: 'In stock' }),
      view('ImageButton', [800, top + 20, 880, top + 100], { clickable: 'true' }),
      view('ImageButton', [940, top + 20, 1020, top + 100], {
        clickable: 'true',
        'content-desc': 'More',
      }),
    ]);
  });
  const windows = [view('FrameLayout', [0, 0, size.width, size.height], {}, entries)];
  const screen = {
    ...blankScreen('bench', 0, 'file'),
    ...{ roots: rootsOf({ rotation: 0, windows }), screenshot: size, densityDpi: 480 },
  };
  return [screen, { ...size, data }];
}

test('the rules are cheap beside a tree, and grow with the nodes', async ({ page }) => {
  const lists = [await listOf(page, 15), await listOf(page, 150)];
  const runs = Array.from({ length: RUNS }, () =>
    lists.map(([screen, pixels]) => {
      const start = performance.now();
      expect(suggest(screen, pixels).suggestions.length).toBeGreaterThanOrEqual(3);
      return performance.now() - start;
    }),
  );
  const median = (of) => runs.map(of).sort((a, b) => a - b)[RUNS >> 1];
  const share = median(([small]) => small / TREE_MS);
  const growth = median(([small, large]) => large / small);
  console.log(`One screen: ${share.toFixed(3)} of a tree's time (target 0.1)`);
  console.log(`Ten times the nodes and pixels: ${growth.toFixed(1)} times as long (target 12)`);
  expect.soft(share).toBeLessThanOrEqual(0.1);
  expect.soft(growth).toBeLessThanOrEqual(12);
});
