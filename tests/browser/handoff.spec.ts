import { strFromU8, unzipSync, zipSync } from 'fflate';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Annotation } from '../../src/core/schema/item';
import { AT, expect, test } from '../support/reviewer';

const textOfZip = (path) =>
  Object.values(unzipSync(readFileSync(path)))
    .map((bytes) => strFromU8(bytes))
    .join();

test.beforeEach(async ({ reviewer }) => {
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  await reviewer.annotate();
  await reviewer.pin(AT.easyCare, 'Green chip');
  await reviewer.pin(AT.fern, 'Taller row');
});

test('the three copies agree, and say that the phone is simulated', async ({ page, reviewer }) => {
  const prompt = await reviewer.copy('Copy Prompt');
  expect(prompt).toMatch(/simulated demo phone.*\[1\] Green chip.*\[2\] Taller row/s);
  expect(prompt).not.toMatch(/\.png|fixthis_/);
  expect(Annotation.parse(JSON.parse(await reviewer.copy('Copy JSON')))).toMatchObject({
    simulated: true,
    userComment: 'Taller row',
    app: { packageName: 'com.example.fernway', debuggable: true },
    activity: { className: 'com.example.fernway.MainActivity' },
  });

  await reviewer.handOff('Copy picture');
  await expect(page.getByRole('status')).toContainText('with its pins');
  const picture = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const bitmap = await createImageBitmap(await item.getType('image/png'));
    const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    pen.drawImage(bitmap, 0, 0);
    return { width: bitmap.width, onChipOutline: [...pen.getImageData(500, 408, 1, 1).data] };
  });
  expect(picture).toEqual({ width: 1080, onChipOutline: [210, 60, 12, 255] });
});

test('a bundle shows its pictures, and holds nothing typed or deleted', async ({
  page,
  reviewer,
}, info) => {
  await reviewer.done();
  await reviewer.previewShows();
  await reviewer.tap(AT.account);
  await reviewer.annotate();
  await reviewer.pin(AT.email, 'Wider field');
  const first = await reviewer.exportTo(info.outputPath('a.zip'));
  const files = unzipSync(readFileSync(first));
  const handoff = strFromU8(files['handoff.md']);
  const paths = [...handoff.matchAll(/(?:\]\(|^screenshot: |^crop: )([^)\n]+)/gm)].map(
    ([, path]) => path,
  );
  expect(paths).toHaveLength(7);
  expect(Object.keys(files)).toEqual(expect.arrayContaining(paths));
  expect(handoff).toContain('--bundle com.example.fernway.fixthis.zip');
  expect(textOfZip(first)).not.toContain('fern@example.com');

  await reviewer.press('Overview');
  await page.getByRole('button', { name: 'Taller row' }).click();
  await reviewer.press('Delete request');
  await reviewer.press('Delete');
  const second = textOfZip(await reviewer.exportTo(info.outputPath('b.zip')));
  expect([second.includes('Taller row'), second.includes('Green chip')]).toEqual([false, true]);
});

test('another browser imports the bundle with the agent’s outcomes', async ({
  reviewer,
  agentFor,
  browser,
  open,
}, info) => {
  const agent = await agentFor(await reviewer.exportTo(info.outputPath('a.zip')));
  const [{ itemId }] = (await agent.call('list_feedback')).items;
  await agent.call('resolve_feedback', {
    itemId,
    status: 'resolved',
    summary: '<i>Changed</i> it',
  });
  const entries = readdirSync(agent.projectDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(agent.projectDir, path), readFileSync(path)]);
  const back = info.outputPath('back.zip');
  writeFileSync(back, zipSync(Object.fromEntries(entries)));

  const page = await browser.newPage();
  const other = await open(page);
  await other.choose('Import bundle', {
    name: 'x.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from('junk'),
  });
  await expect(page.getByRole('alert')).toContainText('x.zip was not imported');
  await other.choose('Import bundle', back);
  await expect(page.getByRole('img', { name: 'Fernway' })).toHaveJSProperty('naturalWidth', 1080);
  await other.choose('Import bundle', back);
  await expect(page.getByRole('status')).toContainText('already');
  await other.press('Resolved 1');
  await expect(page.locator('article ul > li')).toHaveText([
    /Green chip.*Agent resolved it: <i>Changed<\/i> it/s,
  ]);
  await page.close();
});

test('the overview edits and renames, and History closes, reopens and deletes', async ({
  page,
  reviewer,
}) => {
  const rename = async (label, name) => {
    await page.getByLabel(label).fill(name);
    await page.keyboard.press('Enter');
  };
  await reviewer.done();
  await reviewer.press('Overview');
  await rename('Session name', 'Beta');
  await rename('Screen name', 'Shop');
  await page.getByRole('button', { name: 'Green chip' }).click();
  await reviewer.comment.fill('Blue chip');
  await page.getByRole('radio', { name: 'High' }).check();
  await page.getByRole('button', { name: 'Taller row' }).click();
  await reviewer.press('Delete request');
  await reviewer.press('Delete');
  await reviewer.press('Add pins');
  await reviewer.pin(AT.title, 'Bolder');
  await reviewer.done();
  await expect(page.locator('article ul > li')).toHaveText([/^1 .*Blue chip/, /^3 .*Bolder/]);
  expect(await reviewer.copy('Copy Prompt')).toMatch(
    /: Shop\n.*\[1\] \[!\] Blue chip.*\[3\] Bolder/s,
  );

  await reviewer.press('History');
  await reviewer.press('Close Beta');
  await reviewer.press('New session');
  await reviewer.previewShows();
  await expect(await reviewer.menuItem('Copy Prompt')).toBeDisabled();
  await reviewer.page.keyboard.press('Escape');
  await reviewer.press('History');
  await reviewer.press('Reopen Beta');
  await reviewer.press('Delete screen');
  await reviewer.press('Delete');
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  await reviewer.press('History');
  await reviewer.press('Delete Beta');
  await reviewer.press('Delete');
  await expect(page.getByText('No sessions yet')).toBeVisible();
});

test('an edit in a filtered overview outlasts a reload, and its old wording is gone', async ({
  page,
  reviewer,
}, info) => {
  await reviewer.exportTo(info.outputPath('a.zip'));
  await reviewer.press('Overview');
  await reviewer.press('Sent 2');
  await page.getByRole('button', { name: 'Green chip' }).click();
  await reviewer.comment.fill('Blue');
  await expect(reviewer.button('Open 1')).toBeVisible();
  await reviewer.comment.pressSequentially(' and round', { delay: 50 });
  await reviewer.saved();
  await page.reload();
  const text = textOfZip(await reviewer.exportTo(info.outputPath('b.zip')));
  expect([text.includes('Blue and round'), text.includes('Green chip')]).toEqual([true, false]);
});

test('an exported request is marked done by hand, and a copy takes what the filter shows', async ({
  page,
  reviewer,
}, info) => {
  await reviewer.exportTo(info.outputPath('a.zip'));
  await reviewer.press('Overview');
  await page.getByRole('button', { name: 'Green chip' }).click();
  await page.getByRole('combobox', { name: 'Status' }).selectOption('resolved');
  await reviewer.press('Resolved 1');
  expect(JSON.parse(await reviewer.copy('Copy JSON')).userComment).toBe('Green chip');
  expect((await reviewer.copy('Copy Prompt')).match(/^\[\d.*/gm)).toEqual(['[2] Taller row']);
});

test('a closed session is reopened to send its requests', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await reviewer.done();
  await reviewer.press('History');
  await reviewer.press('Close com.example.fernway');
  await reviewer.press('Hide history');
  const exported = reviewer.exportTo(info.outputPath('a.zip'));
  await page.getByRole('button', { name: 'Reopen and export' }).click();
  expect((await (await agentFor(await exported)).call('list_feedback')).items).toHaveLength(2);
});
