import { expect, test } from '@playwright/test';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const RUNS = 7;
/** A fast answer counts only if the work was done. The other shapes have nothing to match. */
const MATCHABLE = ['distinct rows', 'identical rows', 'flat siblings'];

test('aligning grows no faster than the screens', async ({ page }) => {
  test.setTimeout(600_000);
  const entry = fileURLToPath(new URL('../support/align-worker.ts', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, lib: { entry, formats: ['iife'], name: 'unused' } },
  });
  const results = await page.evaluate(
    ([code, runs]) =>
      new Promise((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(runs);
      }),
    [output[0].code, RUNS],
  );

  console.log(`Medians of ${RUNS}: 500 nodes, 5,000 nodes, and their ratio (target 15):`);
  for (const { shape, matched, times } of results) {
    const median = (of) => times.map(of).sort((a, b) => a - b)[RUNS >> 1];
    const ratio = median(([small, large]) => large / small);
    const [small, large] = [0, 1].map((size) => median((run) => run[size]).toFixed(0));
    console.log(`  ${shape.padEnd(28)} ${small} ms  ${large} ms  ${ratio.toFixed(1)}`);
    expect.soft(ratio, shape).toBeLessThanOrEqual(15);
    if (MATCHABLE.includes(shape)) expect.soft(matched, shape).toBeGreaterThan(4500);
  }
});
