import { unzipSync } from 'fflate';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { accessibilityFaults } from '../support/axe';
import { connectForAgent, demoProject, linkFolder, withProfile as test } from '../support/folder';
import { AT, expect, shot } from '../support/reviewer';

async function askForGap(reviewer, info) {
  await connectForAgent(reviewer, info);
  await reviewer.annotate();
  await reviewer.click([192, 468]);
  await reviewer.shiftClick(AT.easyCare);
  await reviewer.want('Gap', '16');
}

test('each kind of mark reaches the agent with its source, and is verified @long', async ({
  reviewer,
  agentFor,
}, info) => {
  await askForGap(reviewer, info);
  await reviewer.pin(AT.title, 'The green of the prices');
  await reviewer.want('Text colour', '#2F6B4A');
  await reviewer.pin(AT.addMonstera, 'Nearer to the text');
  await reviewer.press('All like this');
  await reviewer.press('Move or resize');
  await reviewer.drag(AT.addMonstera, [816, 726]);
  await reviewer.comment.press('Escape');
  await reviewer.press('Note on the whole screen');
  await reviewer.comment.fill('Calmer');
  await reviewer.press('Draw an arrow');
  await reviewer.drag([500, 310], AT.cart);
  await reviewer.press('Pick a colour');
  await reviewer.click([100, 1000]);
  await reviewer.handOff('Send to agent');

  const agent = await agentFor(undefined, ['--lean']);
  const briefs = [];
  while (briefs.length < 4) briefs.push(await agent.call('next_feedback'));
  const [gap, colour, rows, screen] = briefs;
  expect(gap.marks).toContain('gap should be 16 dp (now 8 dp)');
  expect(gap.editSurfaces[0].code).toContain('spacedBy(8.dp)');
  expect(colour.marks).toEqual(['text colour should be #2F6B4A (now #1D2A22)']);
  expect(rows.marks.at(-1)).toMatch(
    /^elements A, B, C, D, E, F share one source line: .*ShopScreen/,
  );
  expect(screen.sourceCandidates[0].owner).toBe('ShopScreen');

  await reviewer.usb('set', { build: 2 });
  const verify = ({ itemId }) => agent.call('verify_feedback', { itemId, navigate: false });
  expect((await verify(colour)).measurements[0].summary).toBe('Text colour met: asked for #2F6B4A');
  expect((await verify(rows)).measurements[0].summary).toMatch(
    /^Place missed: asked to move \d+ dp left; measured: no change/,
  );
  expect((await verify(screen)).summary).toBe('Its text and look changed');
});

test('a wanted gap is measured on the second build, for the agent, the reviewer and the report @long', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const summary = 'Gap missed: asked for 16 dp, got 12 dp';
  await askForGap(reviewer, info);
  await reviewer.handOff('Send to agent');
  const agent = await agentFor(undefined, ['--lean']);
  const { itemId } = await agent.call('next_feedback');
  await reviewer.usb('set', { build: 2 });
  const { measurements } = await agent.call('verify_feedback', { itemId, navigate: false });
  expect(measurements[0].summary).toBe(summary);

  await reviewer.press('Overview');
  await page.getByRole('article').locator('ul > li').first().getByRole('button').first().click();
  await expect(page.getByRole('group', { name: 'Marks' })).toContainText('gap 8 dp');
  await expect(page.getByRole('article')).toContainText(summary);
  await shot(page, 'marks-in-overview');
  await page.getByRole('button', { name: 'Before and after' }).first().click();
  const panel = page.getByRole('region', { name: 'Verification' });
  await expect(panel).toContainText(summary);
  await expect(panel).toContainText('Now: gap 12 dp');
  await shot(page, 'marks-verified');
  expect(await accessibilityFaults(page)).toEqual([]);

  await reviewer.press('Overview');
  const bundle = unzipSync(readFileSync(await reviewer.exportTo(info.outputPath('a.zip'))));
  const [, pinned] = Object.entries(bundle).find(([name]) => name.endsWith('-pins.png'));
  if (process.env.SHOTS) writeFileSync(`${process.env.SHOTS}/marks-drawn.png`, pinned);
  const download = page.waitForEvent('download');
  await reviewer.handOff('Export report');
  await (await download).saveAs(info.outputPath('report.html'));
  const report = await page.context().newPage();
  await report.goto(pathToFileURL(info.outputPath('report.html')).href);
  await expect(report.locator('section > svg')).toContainText(/8 dp.*1B/);
  await expect(report.locator('.missed').first()).toHaveText(summary);
  await shot(report, 'marks-reported');
});

test('the marks of a sent request can be changed, and the agent gets the new ones', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await linkFolder(reviewer, demoProject(info));
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.click(AT.title);
  await reviewer.want('Height', '60');
  await reviewer.want('Wording', 'Ferns');
  await reviewer.handOff('Send to agent');
  await reviewer.press('Overview');
  await page.getByRole('button', { name: /Height should be 60 dp/i }).click();
  await reviewer.want('height', '48');
  await page.keyboard.press('Enter');
  await shot(page, 'saved-marks');
  await page.getByRole('button', { name: /^Remove wording/ }).click();
  await expect(page.getByRole('group', { name: 'Marks' })).not.toContainText('Ferns');
  await page.getByRole('button', { name: /^Remove height/ }).click();
  await expect(page.getByText('The request would be empty')).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  await reviewer.handOff('Send to agent');
  const agent = await agentFor();
  expect((await agent.call('next_feedback')).marks).toEqual(['height should be 48 dp (now 36 dp)']);
});
