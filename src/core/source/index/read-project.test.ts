import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NOTES, NOTES_XML } from '../../../../tests/support/fixtures';
import { locate, NOTES_PROJECT, onRow, treeOf } from '../../../../tests/support/projects';
import { SourceIndex } from '../../schema/source';
import { projectLines } from '../stale';
import { exportIndex } from './export';
import { linkProject } from './link';
import { problemsOf, readProject } from './read-project';

const EDITOR = 'app/src/main/java/notes/Editor.kt';
const source = NOTES_PROJECT[EDITOR];

it('skips what git ignores, build output and tests, but not packages of those names', async () => {
  const paths = ['app/src/main/java/a/build/A.kt', 'app/src/main/java/a/test/B.kt', 'old/Keep.kt'];
  const skipped = [
    'old/Gone.kt',
    'app/gen/C.kt',
    'app/build/D.kt',
    'app/src/test/E.kt',
    'app/src/androidTest/F.kt',
    'lib/src/test/java/J.kt',
    'node_modules/x/G.tsx',
    'lib/h_test.dart',
    'tools/i.js',
  ];
  const files = {
    '.gitignore': '\ufeffold/*\r\n!Keep.kt\r\n',
    'app/.gitignore': '/gen',
    ...Object.fromEntries([...paths, ...skipped].map((path) => [path, ''])),
  };
  expect((await readProject(treeOf(files))).map(({ path }) => path)).toEqual(paths);
});

it('reads again only what changed', async () => {
  const cache = new Map(
    (await readProject(treeOf(NOTES_PROJECT))).map((file) => [file.path, file]),
  );
  const read = [];
  await readProject(treeOf({ ...NOTES_PROJECT, [EDITOR]: `${source}\n` }), {
    cache,
    onRead: ({ path }) => read.push(path),
  });
  expect(read).toEqual([EDITOR]);
});

it('stops when it is cancelled', async () => {
  const stop = new AbortController();
  const files = Object.fromEntries(Array.from({ length: 99 }, (_, n) => [`F${n}.kt`, '']));
  await expect(
    readProject(treeOf(files), { signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow(/abort/);
});

it.each([
  ['UTF-16 with CRLF', Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['lone CRs', source.replaceAll('\n', '\r')],
  ['an unclosed bracket', source.replace('Text("Title")', 'Text("Title"')],
  ['an unclosed string', source.replace('"Share"', '"Share')],
  ['Latin-1', Buffer.from(`${source} // café`, 'latin1')],
])('finds the line in a file with %s', async (_, content) => {
  const { first } = await locate({ ...NOTES_PROJECT, [EDITOR]: content }, NOTES_XML, NOTES.save);
  expect(first).toMatchObject({ file: EDITOR, line: 13 });
});

it('survives huge, deep and binary files, and reports them', async () => {
  const compose = 'import compose\nfun A() {';
  const files = {
    'Big.kt': 'x'.repeat(3e6),
    'Binary.java': Buffer.from([1, 2, 3, 4, 0, 9]),
    'Deep.kt': compose + 'Box {'.repeat(50_000),
    'Holes.kt': compose + '"${'.repeat(50_000),
    'Long.kt': `${compose}Text("${'%s a'.repeat(200_000)}")}`,
    'Deep.tsx': `const A = () => ${'<View>'.repeat(50_000)}`,
    'res/layout/deep.xml': '<a>'.repeat(50_000),
    'locales/en.json': '{"a":'.repeat(50_000),
    ...NOTES_PROJECT,
  };
  const reported = problemsOf(await readProject(treeOf(files)));
  expect(reported.map(({ path }) => path)).toEqual([
    'Big.kt',
    'Binary.java',
    'Deep.kt',
    'Deep.tsx',
    'Holes.kt',
    'locales/en.json',
    'res/layout/deep.xml',
  ]);
  expect(JSON.stringify(reported)).not.toMatch(/stack/);
  expect((await locate(files, ['a a a', 'Share'], onRow(1))).text).toContain('"Share"');
});

it('never fails on any text, in any language', async () => {
  const piece = fc.constantFrom(
    ...'{ } ( ) [ ] < > </ /> " \' ` ${ /* */ // \\ = => : , . ; @ + \n fun val class Text R string build a'.split(
      ' ',
    ),
  );
  const paths = [
    'A.kt',
    'A.java',
    'a.dart',
    'A.tsx',
    'strings.tsx',
    'a.arb',
    'res/layout/a.xml',
    'res/values/a.xml',
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 60, size: 'max' }),
      fc.constantFrom('', ' '),
      async (pieces, gap) => {
        const files = await readProject(
          treeOf(Object.fromEntries(paths.map((path) => [path, pieces.join(gap)]))),
        );
        linkProject(files);
        expect(JSON.stringify(problemsOf(files))).not.toContain('could not be read');
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});

it('prints an index in FixThis’s format, which alone finds the line again', async () => {
  const tree = treeOf(NOTES_PROJECT);
  const index = SourceIndex.parse(
    await exportIndex(linkProject(await readProject(tree)), projectLines(tree)),
  );
  expect(index.entries).toContainEqual(
    expect.objectContaining({
      repoFile: EDITOR,
      line: 13,
      text: ['Save'],
      stringResources: ['save'],
      excerpt: 'Text(stringResource(R.string.save))',
    }),
  );
  const { first } = await locate(
    { 'fixthis-source-index.json': JSON.stringify(index) },
    NOTES_XML,
    NOTES.save,
  );
  expect(first).toMatchObject({ file: EDITOR, line: 13, ownerComposable: 'EditorScreen' });
});
