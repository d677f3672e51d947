import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { lookText } from '../../src/core/outline/look-text';
import { outlineOf, outlineText } from '../../src/core/outline/outline';
import { decodeText } from '../../src/core/text';
import { dumpScreen, guessSize } from '../../src/shim/cli/input-files';

/** The characters of a look at each dump in a folder, the shortest first. */
function lengthsIn(folder) {
  const root = join(process.env.CORPUS, folder);
  const dumps = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.xml'));
  const lengths = dumps.map((name) => {
    const screen = dumpScreen(decodeText(readFileSync(join(root, name))));
    const outline = outlineText(outlineOf({ ...screen, screenshot: guessSize(screen) }, 'abc'));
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
