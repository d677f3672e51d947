import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { touchPoint } from '../../src/core/outline/aim';
import { lookText } from '../../src/core/outline/look-text';
import { outlineOf, outlineText } from '../../src/core/outline/outline';
import { isControl } from '../../src/core/screen/node';
import { decodeText } from '../../src/core/text';
import { answerAgent } from '../../src/workflows/page/agent-requests';
import { openPage } from '../support/page';
import { dumpScreen, guessSize } from '../../src/shim/cli/input-files';

const read = (...path) => decodeText(readFileSync(join(process.env.CORPUS, ...path)));

function outlinesIn(folder) {
  const names = readdirSync(join(process.env.CORPUS, folder), { recursive: true });
  return names
    .filter((name) => name.endsWith('.xml'))
    .map((name) => {
      const screen = dumpScreen(read(folder, name));
      return outlineOf({ ...screen, screenshot: guessSize(screen) }, 'abc');
    });
}

/** The characters of a look at each dump in a folder, the shortest first. */
function lengthsIn(folder) {
  const lengths = outlinesIn(folder)
    .map(outlineText)
    .map((outline) => {
      const look = {
        activity: 'com.example.app.MainActivity',
        notes: [],
        outline,
        page: 1,
        pages: 1,
      };
      return lookText(look, '461×1024, at scale 0.427 of the 1080×2400 screen').length;
    });
  return lengths.sort((a, b) => a - b);
}

it.each(['captures', 'screens'])(
  'a look at a typical screen of %s takes under 4,000 characters',
  (folder) => {
    const lengths = lengthsIn(folder);
    const at = (share) => lengths[Math.ceil(share * lengths.length) - 1];
    console.log(
      `${folder}: ${lengths.length} looks, median ${at(0.5)}, 90% within ${at(0.9)}, longest ${at(1)}`,
    );
    expect(at(0.9)).toBeLessThan(4000);
  },
);

it('finds a point to touch on nearly every enabled control', () => {
  const reached = outlinesIn('screens').flatMap((entries) =>
    entries
      .filter(({ node }) => isControl(node) && node.enabled)
      .map((entry) => {
        try {
          return touchPoint(entries, entry);
        } catch {
          return undefined;
        }
      }),
  );
  console.log(`${reached.filter(Boolean).length} of ${reached.length} controls can be touched`);
  expect(reached.filter(Boolean).length / reached.length).toBeGreaterThan(0.95);
});

it('taps no ref of one screen on another', async () => {
  const cases = read('screens/cases.jsonl').trim().split('\n').map(JSON.parse);
  const pairs = new Set(
    cases
      .filter(({ kind }) => kind === 'other-screen')
      .map(({ before, after }) => `${before} ${after}`),
  );
  const page = await openPage();
  const ask = (action) => answerAgent(page, action, new AbortController().signal);
  function show(dump) {
    page.device.xml = read('screens', dump);
    page.device.size = guessSize(dumpScreen(page.device.xml));
  }
  const tapped = [];
  let tried = 0;
  for (const [before, after] of [...pairs].map((pair) => pair.split(' '))) {
    for (let line = 0; ; line++, tried++) {
      show(before);
      const [ref] =
        (await ask({ kind: 'look', page: 1 })).outline.split('\n')[line]?.trim().split(' ') ?? [];
      if (!ref) break;
      show(after);
      const { done } = await ask({ kind: 'act', steps: [{ action: 'tap', target: { ref } }] });
      tapped.push(...done.map((words) => `${after}: ${words}`));
    }
  }
  console.log(`${tried} refs on ${pairs.size} pairs of different screens, ${tapped.length} tapped`);
  expect(tapped).toEqual([]);
}, 240_000);
