import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { layoutFaults } from '../../src/core/display/layout-faults';
import { decodeText } from '../../src/core/text';
import { CHANGES, markedDump, screenOf, seeded } from '../support/screen-changes';

const read = (path) => decodeText(readFileSync(join(process.env.CORPUS, 'locate', path)));
const files = JSON.parse(read('apps.json')).flatMap((app) => Object.keys(app.dumps));

/** What is said of the labels that a seeded change takes off real screens. */
function absencesAfter(change) {
  const counts = { missing: 0, scrolled: 0, unsure: 0 };
  for (const [seed, file] of files.entries()) {
    const earlier = markedDump(read(file));
    const later = structuredClone(earlier);
    try {
      CHANGES[change](later, seeded(seed), earlier);
    } catch {
      // The screen has nothing that this change applies to.
      continue;
    }
    for (const { kind } of layoutFaults(screenOf(earlier).screen, screenOf(later).screen) ?? []) {
      if (kind in counts) counts[kind]++;
    }
  }
  console.log(change, `${files.length} screens`, counts);
  return counts;
}

it.for(['rotate', 'scroll'])(
  'calls nothing missing that a list hides after: %s',
  { timeout: 120_000 },
  (change) => {
    const { missing, scrolled } = absencesAfter(change);
    expect(missing).toBe(0);
    expect(scrolled).toBeGreaterThan(0);
  },
);

it('calls most of what was deleted missing', { timeout: 120_000 }, () => {
  const { missing, scrolled, unsure } = absencesAfter('delete');
  expect(missing).toBeGreaterThan(scrolled + unsure);
});
