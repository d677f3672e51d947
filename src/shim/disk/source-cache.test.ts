import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { NOTES_PROJECT, treeOf } from '../../../tests/support/projects';
import { linkProject } from '../../core/source/index/link';
import { readProject } from '../../core/source/index/read-project';
import { SourceIndexer } from '../../workflows/source-indexer';
import { CacheFile, cacheFolder } from './cache-file';
import { AnswerCache, outlineCache } from './source-cache';

const EDITOR = 'app/src/main/java/notes/Editor.kt';
const COUNT = Object.keys(NOTES_PROJECT).length;
let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'cache-'))));
afterEach(() => rmSync(folder, { recursive: true }));

async function start(files = NOTES_PROJECT, root = '/notes', cache = folder, build = 'one') {
  const indexer = new SourceIndexer(outlineCache(new CacheFile('index', root, cache, build)));
  const { read } = await indexer.refresh(treeOf(files));
  const lines = indexer.index.texts.written('Share').map(({ mention }) => mention.line);
  return { read, lines };
}

it('reads no file after a restart, and finds the same line', async () => {
  expect(await start()).toEqual({ read: COUNT, lines: [15] });
  expect(await start()).toEqual({ read: 0, lines: [15] });
});

it('reads a file that changed meanwhile, and forgets one that is gone', async () => {
  await start();
  const edited = { ...NOTES_PROJECT, [EDITOR]: `\n${NOTES_PROJECT[EDITOR]}` };
  expect(await start(edited)).toEqual({ read: 1, lines: [16] });
  expect(await start(edited)).toEqual({ read: 0, lines: [16] });
  const rest = Object.fromEntries(Object.entries(edited).filter(([path]) => path !== EDITOR));
  expect(await start(rest)).toEqual({ read: 0, lines: [] });
});

it('does not take up what another build wrote', async () => {
  await start();
  expect((await start(NOTES_PROJECT, '/notes', folder, 'two')).read).toBe(COUNT);
});

it('keeps an answer over a restart, until its question or a file changes', async () => {
  let count = 0;
  async function ask(files, question) {
    const cache = new AnswerCache(new CacheFile('answers', '/notes', folder));
    return cache.get(linkProject(await readProject(treeOf(files))), question, async () => ++count);
  }
  expect(await ask(NOTES_PROJECT, 'a')).toBe(1);
  expect(await ask(NOTES_PROJECT, 'b')).toBe(2);
  expect(await ask(NOTES_PROJECT, 'a')).toBe(1);
  expect(await ask({ ...NOTES_PROJECT, [EDITOR]: '' }, 'a')).toBe(3);
});

it('keeps two projects apart', async () => {
  await start();
  expect((await start(NOTES_PROJECT, '/other')).read).toBe(COUNT);
  expect((await start()).read).toBe(0);
});

it.each([
  ['emptied', () => ''],
  ['cut off', (bytes) => bytes.subarray(0, 200)],
  [
    'changed in one byte',
    (bytes) => bytes.fill(88, bytes.indexOf('Share'), bytes.indexOf('Share') + 1),
  ],
])('reads the project again when the cache is %s', async (_, damage) => {
  await start();
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, damage(readFileSync(file)));
  expect(await start()).toEqual({ read: COUNT, lines: [15] });
  expect((await start()).read).toBe(0);
});

it('leaves one whole cache when two servers start at once', async () => {
  await Promise.all([start(), start()]);
  expect(readdirSync(folder)).toHaveLength(1);
  expect((await start()).read).toBe(0);
});

it('works without a cache folder that can be written, and says so', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  writeFileSync(join(folder, 'file'), '');
  expect((await start(NOTES_PROJECT, '/notes', join(folder, 'file/cache'))).lines).toEqual([15]);
  expect(error).toHaveBeenCalledWith(expect.stringContaining('XDG_CACHE_HOME'));
  error.mockRestore();
});

it.each([
  ['linux', { XDG_CACHE_HOME: '/fast' }, /^.fast.fixthis-web$/],
  ['linux', { XDG_CACHE_HOME: 'relative' }, /\.cache.fixthis-web$/],
  ['darwin', {}, /Library.Caches.fixthis-web$/],
  ['win32', { LOCALAPPDATA: '/Local' }, /^.Local.fixthis-web.Cache$/],
])('uses the cache folder of %s with %j', (platform, env, expected) => {
  expect(cacheFolder(env, platform)).toMatch(expected);
});
