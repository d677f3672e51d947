import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDump } from '../../src/core/screen/dump';
import { decodeText } from '../../src/core/text';
import { benchProject } from '../support/large-project';
import { BIN } from '../support/shim';

const RUNS = 7;
const SOURCE = /\.(kts?|java|xml|dart|arb|[jt]sx?|json|gradle|gitignore)$|\/[^./]+$/;

// eslint-disable-next-line no-empty-pattern
test('locate grows no faster than its input', ({}, info) => {
  test.setTimeout(600_000);
  const [one, dump] = benchProject(info);
  const ten = info.outputPath('ten');
  for (let copy = 0; copy < 10; copy++) {
    cpSync(one, join(ten, `copy${copy}`), { recursive: true, filter: (path) => SOURCE.test(path) });
  }
  const { right, bottom } = parseDump(decodeText(readFileSync(dump))).windows[0].bounds;
  const grid = Array.from(
    { length: 100 },
    (_, n) => `${(((n % 5) + 0.4) * right) / 5},${((Math.floor(n / 5) + 0.9) * bottom) / 21}`,
  );
  const reportPeak =
    'data:text/javascript,process.on("exit",()=>console.error("peak "+process.resourceUsage().maxRSS))';

  function time(project, points) {
    const args = [
      'locate',
      '--project',
      project,
      '--dump',
      dump,
      ...points.flatMap((at) => ['--at', at]),
      '--json',
    ];
    const start = performance.now();
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
    const { stderr, status } = spawnSync(process.execPath, ['--import', reportPeak, BIN, ...args], {
      env,
      maxBuffer: 1 << 28,
    });
    expect(status).toBe(0);
    return {
      ms: performance.now() - start,
      megabytes: Number(/peak (\d+)/.exec(stderr)[1]) / 1024,
    };
  }

  const runs = Array.from({ length: RUNS }, () => [
    time(one, [grid[0]]),
    time(one, grid),
    time(ten, [grid[0]]),
  ]);
  const median = (of) => runs.map(of).sort((a, b) => a - b)[RUNS >> 1];
  const [tenfold, megabytes] = [
    median(([base, , large]) => large.ms / base.ms),
    median(([, , large]) => large.megabytes),
  ];
  console.log(
    `Medians of ${RUNS}, against a cold locate of one point (${median(([base]) => base.ms).toFixed(0)} ms):`,
  );
  console.log(`  100 points            ${median(([base, many]) => many.ms / base.ms).toFixed(2)}`);
  console.log(
    `  ten times the source  ${tenfold.toFixed(2)}  target 12; peak ${megabytes.toFixed(0)} MB, target 1024`,
  );
  expect(tenfold).toBeLessThanOrEqual(12);
  expect(megabytes).toBeLessThan(1024);
});
