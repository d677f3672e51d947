import { unzipSync } from 'fflate';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packBundle } from '../../src/core/files/bundle';
import { NOTES, png, Review } from '../support/fixtures';
import {
  deflatedRun,
  jpegHeader,
  MB,
  pngHeader,
  sparseFile,
  webpHeaders,
  zipStating,
} from '../support/oversized';
import { writeProject } from '../support/projects';
import { expect, test } from '../support/reviewer';

async function unzipped(info) {
  const { contents } = new Review().write([NOTES.save, 'Make it bigger']).send();
  const files = unzipSync(await packBundle(contents, new Map(), 'db-1'));
  return writeProject(info.outputPath('Notes.fixthis'), files);
}

async function drop(page, ...files) {
  await page.getByRole('main').waitFor();
  const cdp = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await cdp.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
}

const alertOf = (page, text) =>
  expect(page.getByRole('alert').filter({ hasText: text })).toBeVisible();

test('an unzipped bundle opens when its folder is dropped', async ({ page, reviewer }, info) => {
  await reviewer.card.waitFor();
  const folder = await unzipped(info);
  await drop(page, folder);
  await expect(page.getByText('Make it bigger')).toBeVisible();
  await drop(page, join(folder, 'handoff.md'), join(folder, '.fixthis'));
  await expect(page.getByText('has all of these requests already')).toBeVisible();
  rmSync(join(folder, '.fixthis'), { recursive: true });
  await drop(page, folder);
  await alertOf(page, /Notes\.fixthis was not imported.*hidden \.fixthis folder/);
});

test('an unzipped bundle opens when its folder is picked', async ({ page, reviewer }, info) => {
  await reviewer.press('History');
  await reviewer.choose('Import unzipped folder', await unzipped(info));
  await expect(page.getByText('Make it bigger')).toBeVisible();
});

test('a bundle past a limit is refused with the reason', async ({ page, reviewer }, info) => {
  await reviewer.choose('Import bundle', sparseFile(info.outputPath('huge.zip'), 3000 * MB));
  await alertOf(page, /huge\.zip was not imported.*limit of 1024 MB\. Split/);
  const streams = { '.fixthis/feedback-sessions/a/session.json': deflatedRun(20_000) };
  writeFileSync(info.outputPath('lying.zip'), zipStating(MB, streams));
  await reviewer.choose('Import bundle', info.outputPath('lying.zip'));
  await alertOf(page, /lying\.zip was not imported.*stated size/);
});

test('a picture or dump past a limit is refused with the reason', async ({
  page,
  reviewer,
}, info) => {
  const size = [16_000, 16_000];
  const pictures = {
    'a.png': pngHeader(...size),
    'b.jpg': jpegHeader(...size),
    'c.webp': webpHeaders(...size)[0],
  };
  const folder = writeProject(info.outputPath('captures'), { ...pictures, 'home.png': png() });
  for (const name of Object.keys(pictures)) {
    await reviewer.choose('Open capture', join(folder, name));
    await alertOf(page, `${name}, at 16000×16000, has more than 70,000,000 pixels. Crop it`);
  }
  await reviewer.choose('Open capture', sparseFile(join(folder, 'huge.png'), 3000 * MB));
  await alertOf(page, 'huge.png is over the limit of 64 MB');
  await reviewer.choose('Open capture', [
    join(folder, 'home.png'),
    sparseFile(join(folder, 'home.xml'), 3000 * MB),
  ]);
  await expect(reviewer.pins).toContainText(/home\.xml cannot be used.*limit of 64 MB/);
});

test('a project past a limit is refused with the reason', async ({ page, reviewer }, info) => {
  const project = writeProject(info.outputPath('project'), { 'Main.kt': 'fun main() {}' });
  for (let n = 0; n < 300; n++) sparseFile(join(project, `Made${n}.kt`), 2 * MB);
  await page.evaluate(() => delete window.showDirectoryPicker);
  await reviewer.choose('Link project', project);
  await page.getByRole('button', { name: /^Project / }).click();
  await expect(page.getByText(/512 MB of source\. Choose the app's own folder/)).toBeVisible();
});
