import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { seededApp } from '../../../tests/support/seeded-app';
import { run } from '../../../tests/support/slow-phone';
import { seeded } from '../../../tests/support/screen-changes';

const RUNS = Number(process.env.RUNS ?? 8);

/** Records a seeded route on the first build, and replays it from a cold start of the second. */
async function walk(seed, pauseMs, changes?) {
  const { path, end, builds } = seededApp(seeded(seed), changes);
  const rig = await drivenPage();
  const { desktop, page } = rig;
  desktop.install(builds[0]);
  await run(page.recorder.launch(builds[0].packageName));
  for (const id of path) await rig.tap(id, pauseMs);
  const screen = await rig.review();
  desktop.install(builds[1]);
  await rig.wait(2000);
  const from = desktop.hits.length;
  const { stop } = await rig.goTo(screen);
  const taps = desktop.hits.slice(from).map(({ id }) => id);
  const arrived = !stop && desktop.page === end;
  await rig.close();
  if (process.env.WHY && !arrived) console.log(seed, stop?.message, taps.join());
  return {
    seed,
    arrived,
    stop,
    wrong: taps.some((id, at) => id !== path[at]) || (!stop && !arrived),
  };
}

async function walks(count, ...how) {
  const all = [];
  for (let seed = Number(process.env.SEED ?? 1); all.length < count; seed++)
    all.push(await walk(seed, ...how));
  const arrived = all.filter((each) => each.arrived).length;
  if (process.env.RUNS) console.log(`${arrived} of ${count} arrived`);
  return { share: arrived / count, wrong: all.filter((each) => each.wrong) };
}

it('arrives past moved, reworded and scrolled targets, and taps nothing else', async () => {
  const { share, wrong } = await walks(RUNS, 4000);
  expect(wrong).toEqual([]);
  expect(share).toBeGreaterThanOrEqual(0.95);
}, 900_000);

it('taps nothing else when the steps were recorded too fast for a tree', async () => {
  expect((await walks(RUNS / 2, 300)).wrong).toEqual([]);
}, 900_000);

it('arrives by pictures alone while the screens on the way are unchanged', async () => {
  expect(await walks(RUNS / 4, 300, [])).toEqual({ share: 1, wrong: [] });
}, 900_000);

it.each([4000, 300])(
  'stops at a target that another has replaced, after pauses of %i ms',
  async (pauseMs) => {
    expect(await walks(RUNS / 4, pauseMs, ['removed'])).toEqual({ share: 0, wrong: [] });
  },
  900_000,
);
