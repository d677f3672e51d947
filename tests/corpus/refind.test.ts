import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { alignScreens, refind } from '../../src/core/element/refind';
import { groupBy } from '../../src/core/lists';
import { areaOf, rect, sameRect } from '../../src/core/screen/geometry';
import { hasLabel, isControl, titleOf } from '../../src/core/screen/node';
import { decodeText } from '../../src/core/text';
import { dumpScreen } from '../../src/shim/cli/input-files';
import { targetAt } from '../../src/shim/cli/refind-command';
import { CHANGES, markedDump, screenOf, seeded } from '../support/screen-changes';

const SEEDS = 10;
const SLOW = 120_000;

const read = (...path) => decodeText(readFileSync(join(process.env.CORPUS, ...path)));
const casesOf = (corpus) => read(corpus, 'cases.jsonl').trim().split('\n').map(JSON.parse);
const cases = casesOf('refind');
const apps = JSON.parse(read('locate/apps.json'));

/** Prints the rates, and with MISSES=1 each case that is not correct. */
function rates(title, results) {
  const share = (verdict) => results.filter(([each]) => each === verdict).length / results.length;
  const [correct, wrong] = [share('correct'), share('wrong')];
  const percent = (value) => `${(100 * value).toFixed(1)}%`;
  const misses = results.filter(([verdict]) => process.env.MISSES && verdict !== 'correct');
  const lines = misses.map((miss) => `\n  ${miss.join(' ')}`).join('');
  console.log(
    `${title}: ${results.length} pins, ${percent(correct)} correct, ${percent(wrong)} wrong${lines}`,
  );
  return { correct, wrong };
}

function judge({ bounds }, expected) {
  if (!bounds) return expected ? 'missed' : 'correct';
  return expected && sameRect(bounds, expected) ? 'correct' : 'wrong';
}

/** On another screen, "gone" misleads as much as a match does. */
function judgeCases(corpus) {
  const pairs = groupBy(casesOf(corpus), (pin) => `${pin.before} ${pin.after}`);
  return [...pairs.values()].flatMap((pins) => {
    const [before, after] = [pins[0].before, pins[0].after].map((file) =>
      dumpScreen(read(corpus, file)),
    );
    const alignment = alignScreens(before, after);
    return pins.map(({ id, from, to, kind }) => {
      const answer = refind(alignment, targetAt(before, rect(...from)));
      const elsewhere = answer.verdict === 'unsure' ? 'correct' : 'wrong';
      return [kind === 'other-screen' ? elsewhere : judge(answer, to && rect(...to)), id, kind];
    });
  });
}

it('finds pins again in later releases of real apps', { timeout: SLOW }, () => {
  const { correct, wrong } = rates('releases', judgeCases('refind'));
  expect(correct).toBeGreaterThanOrEqual(0.97);
  expect(wrong).toBeLessThanOrEqual(0.01);
});

it('tells another state of a screen from another screen', { timeout: SLOW }, () => {
  const results = judgeCases('screens');
  const { correct, wrong } = rates('screens', results);
  expect(correct).toBeGreaterThanOrEqual(0.93);
  expect(wrong).toBeLessThanOrEqual(0.01);
  expect(
    results.filter(([verdict, , kind]) => kind === 'other-screen' && verdict === 'wrong'),
  ).toEqual([]);
});

// Most pins of a screen are untouched by a change, so those that are gone are also counted apart.
it.for(Object.keys(CHANGES))('follows Compose elements through: %s', { timeout: SLOW }, (name) => {
  const files = apps
    .filter((app) => app.toolkit === 'compose')
    .flatMap((app) => Object.keys(app.dumps));
  const lost = [];
  const results = files.flatMap((file, index) =>
    Array.from({ length: name === 'rotate' ? 1 : SEEDS }, (_, seed) => {
      const earlier = markedDump(read('locate', file));
      const later = structuredClone(earlier);
      CHANGES[name](later, seeded(1000 * index + seed), earlier);
      if (JSON.stringify(earlier) === JSON.stringify(later)) return [];
      const [before, after] = [earlier, later].map(screenOf);
      const alignment = alignScreens(before.screen, after.screen);
      const pinned = before.screen.roots[0].unmergedNodes.filter(
        (node) => (hasLabel(node) || isControl(node)) && areaOf(node.boundsInWindow) > 0,
      );
      return pinned.map((node) => {
        const { uid: nodeUid, boundsInWindow, composeNodeId } = node;
        const answer = refind(alignment, { type: 'semantics_node', nodeUid, boundsInWindow });
        const at = after.marks.indexOf(before.marks[composeNodeId]);
        const expected = after.screen.roots[0].unmergedNodes[at - 1]?.boundsInWindow;
        if (!expected) lost.push([judge(answer, expected), file, seed, titleOf(node)]);
        return [judge(answer, expected), file, seed, titleOf(node), composeNodeId, answer.reasons];
      });
    }).flat(),
  );
  const { correct, wrong } = rates(name, results);
  if (lost.length > 0) rates(`${name}, gone only`, lost);
  expect(correct).toBeGreaterThanOrEqual(0.93);
  expect(wrong).toBeLessThanOrEqual(0.02);
});

/** Model-labelled: dumps that show one screen in two states, or under a sheet or a drawer. */
const RELATED = [
  ['cliphist-1', 'cliphist-3'],
  ['lumi-1', 'lumi-2'],
];

it('takes no other screen for the same one', { timeout: SLOW }, () => {
  const screens = apps.flatMap(({ app, dumps }) =>
    Object.keys(dumps).map((file) => ({
      app,
      name: basename(file, '.xml'),
      // Without its package, which would give another app away.
      screen: { ...dumpScreen(read('locate', file)), app: undefined },
    })),
  );
  const released = [...groupBy(cases, (pin) => pin.before).keys()].map((file) => ({
    app: basename(file).split('-')[0],
    name: basename(file, '.xml'),
    screen: { ...dumpScreen(read('refind', file)), app: undefined },
  }));
  const pairsOf = (list) => list.flatMap((a) => list.filter((b) => b !== a).map((b) => [a, b]));
  const ofOneApp = pairsOf(screens).filter(
    ([a, b]) =>
      a.app === b.app && !RELATED.some((names) => names.includes(a.name) && names.includes(b.name)),
  );
  const ofTwoApps = pairsOf([...screens, ...released]).filter(([a, b]) => a.app !== b.app);
  const confused = [...ofOneApp, ...ofTwoApps]
    .filter(([a, b]) => alignScreens(a.screen, b.screen).screenMatch.verdict === 'same')
    .map(([a, b]) => `${a.name} ${b.name}`);
  console.log(
    `unrelated: ${ofOneApp.length} pairs of one app, ${ofTwoApps.length} of two, ${confused.length} confused`,
  );
  expect(confused).toEqual([]);
});
