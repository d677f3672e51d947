import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { groupBy } from '../../src/core/lists';
import { describeStep, indexed } from '../../src/core/route/describe-step';
import { sightOf } from '../../src/core/route/sight';
import { centreOf, contains, rect } from '../../src/core/screen/geometry';
import { canvasSize } from '../../src/core/screen/screen';
import { decodeText } from '../../src/core/text';
import { dumpScreen } from '../../src/shim/cli/input-files';

const SLOW = { timeout: 300_000 };
const read = (...path) => decodeText(readFileSync(join(process.env.CORPUS, ...path)));

function pairsOf(corpus) {
  const cases = read(corpus, 'cases.jsonl').trim().split('\n').map(JSON.parse);
  return [...groupBy(cases, (pin) => `${pin.before} ${pin.after}`).values()].map((pins) => {
    const [before, after] = [pins[0].before, pins[0].after].map((file) =>
      dumpScreen(read(corpus, file)),
    );
    return { before, after, pins };
  });
}

const stepOn = (screen, action, at?) =>
  describeStep({ stepId: 's', action, size: canvasSize(screen), at }, screen);

it('never fires a step on another screen', SLOW, () => {
  const pairs = pairsOf('screens').filter(({ pins }) => pins[0].kind === 'other-screen');
  let tried = 0;
  const fired = pairs.flatMap(({ before, after, pins }) =>
    [
      [before, after],
      [after, before],
    ].flatMap(([recorded, shown]) => {
      const controls = indexed(recorded).elements.filter(({ control }) => control);
      const steps = [
        stepOn(recorded, 'back'),
        ...controls.map(({ box }) => stepOn(recorded, 'tap', centreOf(box))),
      ];
      tried += steps.length;
      return steps
        .filter((step) => sightOf(step, shown)?.aim.is === 'found')
        .map((step) => `${pins[0].id} ${step.element?.label ?? step.action}`);
    }),
  );
  console.log(
    `${tried} steps on ${pairs.length} pairs of different screens: ${fired.length} fired`,
  );
  expect(tried).toBeGreaterThan(100);
  expect(fired).toEqual([]);
});

it.each(['screens', 'refind'])(
  'taps the same element or none on the same screen, in %s',
  SLOW,
  (corpus) => {
    const results = pairsOf(corpus).flatMap(({ before, after, pins }) =>
      pins
        .filter(({ kind }) => kind !== 'other-screen')
        .flatMap(({ id, from, to }) => {
          const step = stepOn(before, 'tap', centreOf(rect(...from)));
          if (!step.element) return [];
          const { aim } = sightOf(step, after) ?? {};
          if (aim?.is !== 'found') return { id, verdict: to ? 'stopped' : 'gone' };
          // The pin may be a label inside the control that takes the tap.
          const control = indexed(after).elements.findLast(
            ({ box, control }) => control && contains(box, aim.at),
          );
          const right =
            to &&
            (contains(rect(...to), aim.at) ||
              (control && contains(control.box, centreOf(rect(...to)))));
          return { id, label: step.element.label, verdict: right ? 'right' : 'wrong' };
        }),
    );
    const byVerdict = groupBy(results, ({ verdict }) => verdict);
    console.log(
      `${corpus}: ${[...byVerdict].map(([verdict, { length }]) => `${length} ${verdict}`).join(', ')}`,
    );
    expect(byVerdict.get('right').length).toBeGreaterThan(0);
    expect(byVerdict.get('wrong') ?? []).toEqual([]);
  },
);
