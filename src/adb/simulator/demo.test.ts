import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { parseDump } from '../../core/screen/dump';
import { rootsOf } from '../../core/screen/roots';
import { linkProject } from '../../core/source/index/link';
import { readProject } from '../../core/source/index/read-project';
import { Locator } from '../../core/source/locator';
import { sourceTree } from '../../shim/disk/source-tree';
import { Desktop } from './desktop';
import { dumpXml } from './dump-xml';

const DEMO = 'public/demo';

it('lists every file of the demo’s project', () => {
  const files = readdirSync(join(DEMO, 'app'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(DEMO, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
  expect(JSON.parse(readFileSync(join(DEMO, 'files.json'), 'utf8')).sort()).toEqual(files.sort());
});

it.each([
  ['shop', []],
  ['plant', [[450, 660]]],
  [
    'care guide',
    [
      [450, 660],
      [250, 1900],
    ],
  ],
  ['cart', [[996, 198]]],
  [
    'empty cart',
    [
      [996, 198],
      [996, 198],
    ],
  ],
  ['sign-in', [[852, 198]]],
  [
    'create account',
    [
      [852, 198],
      [540, 1460],
    ],
  ],
])('has source for every label of the %s screen', async (page, taps) => {
  const desktop = new Desktop();
  for (const tap of taps) desktop.tap(...tap);
  expect(desktop.page).toBe(page);
  const roots = rootsOf(parseDump(dumpXml(desktop.dialog() ?? desktop.screen(), desktop.front)));
  const { match } = new Locator(linkProject(await readProject(sourceTree(DEMO))), { roots });
  const labelled = match.shown.filter(({ labels }) => labels.length > 0);
  expect(labelled.length).toBeGreaterThan(desktop.dialog() ? 3 : 5);
  expect(
    labelled
      .filter((shown) => !match.hitsOf(shown).some(({ hit }) => hit.how !== 'part'))
      .map(({ labels }) => labels),
  ).toEqual([]);
});
