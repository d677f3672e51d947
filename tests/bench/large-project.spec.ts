import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { packBundle } from '../../src/core/files/bundle';
import { centreOf } from '../../src/core/screen/geometry';
import { draftWith, Review, screenFrom } from '../support/fixtures';
import { offerFolder, withProfile } from '../support/folder';
import { benchProject } from '../support/large-project';
import { expect, test } from '../support/reviewer';
import { startAgent } from '../support/shim';

const RUNS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A copy of the project, because the server writes .fixthis into it. */
function copyOf(project, info) {
  cpSync(project, info.outputPath('project'), { recursive: true });
  return info.outputPath('project');
}

// eslint-disable-next-line no-empty-pattern
test('a restarted server answers from its cache', async ({}, info) => {
  test.setTimeout(600_000);
  const [source, dump] = benchProject(info);
  const project = copyOf(source, info);
  const screen = screenFrom(readFileSync(dump, 'utf8'));
  const labelled = screen.roots.flatMap((root) => root.mergedNodes).filter((node) => node.text[0]);
  const { xInWindow, yInWindow } = centreOf(labelled[0].boundsInWindow);
  const review = new Review().save(draftWith([[[xInWindow, yInWindow], 'Bigger']], screen)).send();
  const [bundle, cache] = [info.outputPath('a.fixthis.zip'), info.outputPath('cache')];
  writeFileSync(bundle, await packBundle(review.contents, new Map(), 'a-browser'));

  async function firstAnswer() {
    const agent = await startAgent(project, bundle, [], cache);
    const start = performance.now();
    const { items } = await agent.call('read_feedback');
    const millis = performance.now() - start;
    expect(items[0].sourceCandidates).not.toEqual([]);
    await agent.client.close();
    return millis;
  }
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    rmSync(cache, { recursive: true, force: true });
    const times = [await firstAnswer(), await firstAnswer()];
    for (const name of readdirSync(`${cache}/fixthis-web`))
      if (name.endsWith('.answers')) rmSync(`${cache}/fixthis-web/${name}`);
    runs.push([...times, await firstAnswer()]);
  }
  const ratio = median(runs.map(([first, again]) => again / first));
  console.log(
    `A restarted server's first answer: ${ratio.toFixed(2)} of its very first (${median(runs.map(([first]) => first)).toFixed(0)} ms), target 0.3`,
  );
  const unseen = median(runs.map(([first, , other]) => other / first));
  console.log(`  for an item that it has not looked up before: ${unseen.toFixed(2)}`);
  expect(ratio).toBeLessThanOrEqual(0.3);
});

withProfile('a focus with nothing changed reads nothing', async ({ page, reviewer }, info) => {
  test.setTimeout(600_000);
  const session = await page.context().browser().newBrowserCDPSession();
  async function cpuSeconds(work) {
    const total = async () =>
      (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
        (sum, { cpuTime }) => sum + cpuTime,
        0,
      );
    const before = await total();
    await work();
    await page.waitForTimeout(1000);
    await expect(page.locator('.project .spin')).toBeHidden({ timeout: 300_000 });
    return (await total()) - before;
  }
  await offerFolder(page, benchProject(info)[0]);
  const linking = await cpuSeconds(async () => {
    await reviewer.press('Link project');
    await page.locator('.project .spin').waitFor();
  });
  const focuses = [];
  for (let run = 0; run < RUNS; run++)
    focuses.push(await cpuSeconds(() => page.evaluate(() => dispatchEvent(new Event('focus')))));
  const ratio = median(focuses) / linking;
  console.log(
    `A focus: ${ratio.toFixed(3)} of the CPU time of linking (${linking.toFixed(1)} s), target 0.05`,
  );
  expect(ratio).toBeLessThanOrEqual(0.05);
});
