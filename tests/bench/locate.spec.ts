import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDump } from '../../src/core/screen/dump';
import { decodeText } from '../../src/core/text';
import { rowsXml, writeProject } from '../support/projects';
import { BIN } from '../support/shim';

const RUNS = 7;
const SOURCE = /\.(kts?|java|xml|dart|arb|[jt]sx?|json|gradle|gitignore)$|\/[^./]+$/;

/** 600 screens of 200 lines that share a component and some of their texts. */
function generated(info) {
  const row = (screen, n) =>
    `    Row(Modifier.padding(8.dp).clickable { open(${n}) }) {\n      Line("Setting ${n % 9} of page ${screen}", state.value${n})\n      Text("Save")\n    }`;
  const screen = (n) =>
    `import androidx.compose.ui.*\n@Composable\nfun Page${n}Screen(state: State) {\n${Array.from({ length: 50 }, (_, at) => row(n, at)).join('\n')}\n}`;
  const files = Object.fromEntries(
    Array.from({ length: 600 }, (_, n) => [`m${n % 20}/Page${n}.kt`, screen(n)]),
  );
  files['Line.kt'] =
    'import androidx.compose.ui.*\n@Composable\nfun Line(title: String, value: String) {\nText(title)\nText(value)\n}';
  const dump = info.outputPath('dump.xml');
  writeFileSync(
    dump,
    rowsXml([0, 1, 2, 3, 4].map((n) => [`Setting ${n} of page 7`, `Value ${n}`, 'Save'])),
  );
  return [writeProject(info.outputPath('one'), files), dump];
}

// eslint-disable-next-line no-empty-pattern
test('locate grows no faster than its input', ({}, info) => {
  test.setTimeout(600_000);
  const { BENCH_PROJECT, BENCH_DUMP } = process.env;
  const [one, dump] = BENCH_PROJECT ? [BENCH_PROJECT, BENCH_DUMP] : generated(info);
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
