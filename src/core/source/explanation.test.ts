import { expect, it } from 'vitest';
import { screenFrom } from '../../../tests/support/fixtures';
import { locate, onRow, rowsXml, treeOf } from '../../../tests/support/projects';
import { explanationText } from './explanation-text';
import { linkProject } from './index/link';
import { readProject } from './index/read-project';
import { Locator } from './locator';

const LABELS = ['Weekly report', 'Open invoices', 'Paid this month', 'Overdue', 'Send a reminder'];
const screen = (labels) =>
  `@Composable\nfun Report() {\n${labels.map((label) => `Text("${label}")`).join('\n')}\n}`;
const BUILD = {
  'settings.gradle': "include ':app'",
  'app/build.gradle': 'applicationId "com.example.notes"',
  'app/src/main/java/Title.kt': screen(LABELS.slice(0, 1)),
};

async function explained(files, packageName = 'com.example.notes') {
  const skipped = [];
  const read = await readProject(treeOf(files), { onSkipped: (path) => skipped.push(path) });
  return new Locator(linkProject(read, skipped), screenFrom(rowsXml(LABELS)), packageName)
    .explanation;
}

it('names no cause when the project explains the screen', async () => {
  const explanation = await explained({ ...BUILD, 'app/src/main/java/Title.kt': screen(LABELS) });
  expect(explanation).toEqual({ labels: 5, explained: 5 });
  expect(explanationText(explanation)).toBeUndefined();
});

it.each([
  ['text from elsewhere', BUILD, { kind: 'textNotInSource' }],
  [
    'a folder inside a module',
    { 'main/java/Title.kt': screen(['Other']) },
    { kind: 'rootTooDeep' },
  ],
  [
    'the android folder of a Flutter app',
    { ...BUILD, 'settings.gradle': 'id "dev.flutter.flutter-plugin-loader"' },
    { kind: 'rootTooDeep' },
  ],
  [
    'an ignored folder',
    { ...BUILD, '.gitignore': 'reports', 'reports/Report.kt': screen(LABELS) },
    {
      kind: 'filesSkipped',
      total: 1,
      files: [{ path: 'reports/', reason: 'A .gitignore names it.' }],
    },
  ],
  [
    'a file that is too large',
    { ...BUILD, 'app/Report.kt': ' '.repeat(3e6) },
    { kind: 'filesSkipped', files: [{ path: 'app/Report.kt' }] },
  ],
])('gives %s as the likely cause', async (_, files, cause) => {
  expect((await explained(files)).cause).toMatchObject(cause);
});

it('names both apps when the screen is another’s', async () => {
  expect(explanationText(await explained(BUILD, 'org.other.bank'))).toMatch(
    /1 of this screen's 5 labels.*org\.other\.bank.*com\.example\.notes/,
  );
});

it('is not sure of the one line that fits, and says why', async () => {
  const { first } = await locate(BUILD, LABELS, onRow(0));
  expect(first).toMatchObject({
    line: 3,
    confidence: 'MEDIUM',
    caution: expect.stringContaining('1 of'),
  });
});

it('leaves a worktree out, and says so', async () => {
  const files = {
    ...BUILD,
    '.git/HEAD': '',
    'next/.git': 'gitdir: ../.git/worktrees/next',
    'next/Report.kt': screen(LABELS),
  };
  expect((await explained(files)).cause.files).toEqual([
    { path: 'next/', reason: expect.stringContaining('second checkout') },
  ]);
});

it('says that the root is too deep when literals match and the string tables lie outside', async () => {
  const code = screen(LABELS.slice(0, 4)).replace('{', '{\nText(stringResource(R.string.remind))');
  expect((await explained({ 'java/Title.kt': code })).cause).toEqual({ kind: 'rootTooDeep' });
});
