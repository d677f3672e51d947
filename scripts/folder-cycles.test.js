import { expect, test } from 'vitest';
import { folderCycles } from './folder-cycles.js';

test('layered folders have no cycle', () => {
  const imports = [
    ['src/a/x.ts', 'src/b/deep/y.ts'],
    ['src/b/deep/y.ts', 'src/b/z.ts'],
    ['src/a/x.ts', 'src/a/w.ts'],
  ];
  expect(folderCycles(imports)).toEqual([]);
});

test('two folders are on a cycle even if different subfolders close it', () => {
  const imports = [
    ['src/a/one/x.ts', 'src/b/one/y.ts'],
    ['src/b/two/z.ts', 'src/a/two/w.ts'],
  ];
  expect(folderCycles(imports)).toEqual([imports]);
});

test("a folder's own files and its subfolder may not import each other", () => {
  const imports = [
    ['src/a/x.ts', 'src/a/sub/y.ts'],
    ['src/a/sub/y.ts', 'src/a/w.ts'],
  ];
  expect(folderCycles(imports)).toEqual([imports]);
});
