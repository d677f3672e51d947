import { accessibilityFaults } from '../support/axe';
import { NOTES, NOTES_XML, png } from '../support/fixtures';
import { offerFolder, withProfile } from '../support/folder';
import { NOTES_PROJECT, writeProject } from '../support/projects';
import { AT, expect, shot, test } from '../support/reviewer';

const EDITOR = 'app/src/main/java/notes/Editor.kt';
const source = (page) => page.getByRole('region', { name: 'Source' });

function openNotes(reviewer) {
  return reviewer.choose('Open capture', [
    { name: 'a.png', mimeType: 'image/png', buffer: png() },
    { name: 'a.xml', mimeType: 'text/xml', buffer: Buffer.from(NOTES_XML) },
  ]);
}

withProfile(
  'a folder on disk gives the right line in the prompt, and is remembered',
  async ({ page, reviewer }, info) => {
    const folder = writeProject(info.outputPath('notes'), {
      ...NOTES_PROJECT,
      'app/Half.kt': 'fun a( {',
    });
    await offerFolder(page, folder);
    await reviewer.press('Link project');
    await openNotes(reviewer);
    await reviewer.pin(NOTES.save, 'Say "Keep"');
    await expect(source(page)).toContainText(
      /Editor\.kt:13\s+Sure.*Text\(stringResource\(R\.string\.save\)\).*Uses the string “Save”/s,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await reviewer.copy('Copy Prompt')).toMatch(
      /strings\.xml:3 .*^ {2}Editor\.kt:13 {2}conf=high {2}owner=EditorScreen/ms,
    );

    writeProject(folder, { [EDITOR]: `\n\n${NOTES_PROJECT[EDITOR]}` });
    await reviewer.press('Project notes');
    await reviewer.press('Read again');
    await expect(reviewer.dialog).toContainText(
      /5 source files, of which 1 changed.*1 file not read in full/s,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
    await reviewer.press('Hide project');
    expect(await reviewer.copy('Copy Prompt')).toContain('Editor.kt:15  conf=high');

    await page.reload();
    await reviewer.press('Recover');
    await reviewer.pin(NOTES.share, 'Bigger');
    await expect(source(page)).toContainText(/Editor\.kt:17.*"Share"/s);
    await reviewer.press('Project notes');
    await reviewer.press('Unlink');
    await expect(source(page)).toBeHidden();
  },
);

test('a folder input stands in for the picker, and a marked line goes first', async ({
  page,
  open,
}, info) => {
  await page.addInitScript(() => delete window.showDirectoryPicker);
  const reviewer = await open(page);
  await reviewer.choose('Link project', writeProject(info.outputPath('photos'), { 'a.txt': '' }));
  await expect(reviewer.dialog).toContainText(/“photos”.*has no Kotlin/s);
  await reviewer.press('Cancel', reviewer.dialog);
  await reviewer.choose('Link project', writeProject(info.outputPath('notes'), NOTES_PROJECT));
  await openNotes(reviewer);
  await reviewer.pin(NOTES.save, 'Remove it');
  await page.getByRole('button', { name: 'Account.kt:5' }).click();
  await reviewer.press('This is right');
  await expect(source(page)).toContainText(/^\s*Account\.kt:5\s+Marked right/);
  await reviewer.done();
  await expect(page.getByRole('listitem')).toContainText('Account.kt:5');
  expect(await reviewer.copy('Copy Prompt')).toMatch(
    /^ {2}Account\.kt:5 {2}conf=high.*\n {2}Editor\.kt:13 {2}conf=low/m,
  );
});

withProfile(
  'a large project is read while the page works, and can be cancelled',
  async ({ page, reviewer }, info) => {
    const body = `import compose\n@Composable fun A() {\n${'Row { Text("Some text", color = Brand) }\n'.repeat(400)}}`;
    const many = Array.from({ length: 2000 }, (_, n) => [`m${n % 40}/F${n}.kt`, body]);
    await offerFolder(page, writeProject(info.outputPath('large'), Object.fromEntries(many)));
    await openNotes(reviewer);
    await reviewer.press('Link project');
    await reviewer.pin(NOTES.save, 'Typed meanwhile');
    await expect(source(page)).toContainText('Reading large');
    await reviewer.press('Project large');
    await expect(reviewer.dialog).toContainText(/\d+ of 2000 files/);
    await reviewer.press('Cancel');
    await expect(reviewer.dialog).toContainText('Reading was cancelled');
  },
);

test('the demo phone comes with its project', async ({ page, reviewer }) => {
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  await reviewer.annotate();
  await reviewer.pin(AT.easyCare, 'Make it green');
  await expect(source(page)).toContainText('Plants.kt');
  expect(await reviewer.copy('Copy Prompt')).toMatch(/editSurface: chipColor .*ShopScreen\.kt/);
});

withProfile('a focus reads the file that changed', async ({ page, reviewer }, info) => {
  const folder = writeProject(info.outputPath('notes'), NOTES_PROJECT);
  const focus = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  await offerFolder(page, folder);
  await reviewer.press('Link project');
  await openNotes(reviewer);
  await reviewer.pin(NOTES.save, 'Bigger');
  await expect(source(page)).toContainText('Editor.kt:13');
  await focus();
  await expect(source(page)).toContainText('Editor.kt:13');

  writeProject(folder, { [EDITOR]: `\n\n${NOTES_PROJECT[EDITOR]}` });
  await expect(async () => {
    await focus();
    await expect(source(page)).toContainText('Editor.kt:15', { timeout: 1000 });
  }).toPass();
});

withProfile(
  'a project that explains nothing of the screen says why',
  async ({ page, reviewer }, info) => {
    await offerFolder(page, writeProject(info.outputPath('java'), { 'Sums.kt': 'fun sum() = 1' }));
    await reviewer.press('Link project');
    await openNotes(reviewer);
    await reviewer.pin(NOTES.save, 'Bigger');
    await expect(source(page)).toContainText(/explains 0 of.*only a part of the project/s);
  },
);

test('a pin shows the lines that set its properties, with a swatch for a colour', async ({
  page,
  open,
}, info) => {
  await page.addInitScript(() => delete window.showDirectoryPicker);
  const reviewer = await open(page);
  await reviewer.choose('Link project', writeProject(info.outputPath('notes'), NOTES_PROJECT));
  await openNotes(reviewer);
  await reviewer.pin(NOTES.save, 'Make it green');
  const properties = page.getByRole('region', { name: 'Properties' });
  const row = (name) => properties.getByRole('group').filter({ hasText: name });

  await expect(row('Background').locator('.swatch')).toHaveCSS('--colour', '#2244AA');
  await row('Shape').getByText('not set').click();
  await expect(row('Shape').getByRole('listitem')).toHaveText(/Editor\.kt:8\s+Add here\s+Button\(/);
  await row('Background').locator('summary').press('Enter');
  await expect(row('Background').getByRole('listitem')).toHaveText([
    /Editor\.kt:10\s+Sure\s+colors = ButtonDefaults/,
    /Editor\.kt:2\s+shared by 2\s+Likely\s+val Brand = Color\(0xFF2244AA\)/,
  ]);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page)).toEqual([]);
    await shot(page, `properties-${colorScheme}`);
  }
});
