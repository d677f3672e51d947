import { strFromU8, unzipSync, Zip, ZipDeflate, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { deflatedRun, MB, pngHeader, zipStating } from '../../../tests/support/oversized';
import { treeOf } from '../../../tests/support/projects';
import { bundleName, packBundle, unpackBundle, unpackFolder } from './bundle';

const DIR = '.fixthis/feedback-sessions/review-1';
const review = new Review()
  .write([NOTES.save, 'Bigger'], [NOTES.blank, 'Empty'])
  .send()
  .change('web.edit', { name: 'Beta' });
const files = unzipSync(await packBundle(review.contents, new Map(), 'db-1'));
const json = (name) => JSON.parse(strFromU8(files[DIR + '/' + name]));
const withFile = (name, text) => zipSync({ ...files, [DIR + '/' + name]: Buffer.from(text) });

it('comes back whole', async () => {
  const { sessions, problems } = await unpackBundle(zipSync(files));
  expect(problems).toEqual([]);
  expect(sessions[0].session).toMatchObject(JSON.parse(JSON.stringify(review.session)));
  expect(sessions[0].events).toEqual(review.events);
  expect(sessions[0].artifacts.size).toBe(3);
});

it('keeps our fields out of session.json, and covers every event with the checkpoint', () => {
  expect(JSON.stringify(json('session.json'))).not.toMatch(/"(name|selection|tap|origin)":/);
  expect(json('web.json')).toMatchObject({ version: 2, owner: 'db-1', session: { name: 'Beta' } });
  expect(json('events/checkpoint.json').compactedThroughSequenceNumber).toBe(
    review.events.length - 1,
  );
});

const renamed = (rename, from = files) =>
  Object.fromEntries(Object.entries(from).map(([path, bytes]) => [rename(path), bytes]));
const wrapped = renamed((path) => 'Beta 결제/' + path);
const forks = Object.keys(wrapped).map((path) => [
  path.replace(/[^/]+$/, '._$&'),
  Buffer.from('fork'),
]);
const { [DIR + '/session.json']: sessionFile } = files;

/** As Finder writes: each size follows its data, and every file has a twin in `__MACOSX`. */
function finderZip() {
  const parts = [];
  const zip = new Zip((_, part) => parts.push(part));
  const twins = forks.map(([path, bytes]) => ['__MACOSX/' + path, bytes]);
  for (const [path, bytes] of [
    ['Beta 결제/', Buffer.alloc(0)],
    ...Object.entries(wrapped),
    ...twins,
  ]) {
    const entry = new ZipDeflate(path);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return Buffer.concat(parts);
}

describe.each([
  ['zipped again by Finder', () => unpackBundle(finderZip())],
  [
    'zipped again with backslashes',
    () => unpackBundle(zipSync(renamed((path) => path.replaceAll('/', '\\'), wrapped))),
  ],
  ['zipped inside a zip', () => unpackBundle(zipSync({ 'mail/Beta.fixthis.zip': finderZip() }))],
  ['unzipped', () => unpackFolder(treeOf(files))],
  [
    'unzipped onto a drive that keeps ._ files',
    () => unpackFolder(treeOf({ ...wrapped, ...Object.fromEntries(forks) })),
  ],
  [
    'unzipped into two folders',
    () => unpackFolder(treeOf(renamed((path) => 'a/' + path, wrapped))),
  ],
  [
    'reduced to its hidden folder',
    () => unpackFolder(treeOf(renamed((path) => path.replace('.fixthis/', '')))),
  ],
  ['left zipped in a folder', () => unpackFolder(treeOf({ 'Beta.fixthis.zip': zipSync(files) }))],
])('a bundle that was %s', (_, open) => {
  it('is the same', async () => {
    const { sessions, problems } = await open();
    const [original] = (await unpackBundle(zipSync(files))).sessions;
    expect(problems).toEqual([]);
    expect(sessions.map(({ session, events }) => [session, events])).toEqual([
      [original.session, original.events],
    ]);
    expect(sessions[0].artifacts.size).toBe(3);
  });
});

it('says when the hidden folder was left out', async () => {
  const visible = { 'Beta/handoff.md': files['handoff.md'] };
  await expect(unpackBundle(zipSync(visible))).rejects.toThrow(/not the hidden \.fixthis folder/);
  await expect(unpackFolder(treeOf(visible))).rejects.toThrow(/not the hidden \.fixthis folder/);
});

it('leaves out a picture that is too large, and keeps the requests', async () => {
  const picture = Object.keys(files).find((path) => path.endsWith('-full.png'));
  const { sessions, problems } = await unpackBundle(
    zipSync({ ...files, [picture]: pngHeader(30_000, 30_000) }),
  );
  expect(problems[0]).toMatch(/left out.*30000×30000.*more than 70,000,000 pixels/);
  expect([sessions[0].session.items.length, sessions[0].artifacts.size]).toEqual([2, 2]);
});

const many = (count, name, bytes) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), bytes]));

it.each([
  ['no zip', Buffer.from('hello, this is some text'), /not a whole zip/],
  ['half a zip', zipSync(files).slice(0, 2000), /not a whole zip/],
  ['another zip', zipSync({ 'a.txt': new Uint8Array(1) }), /no feedback session/],
  ['two bundles', zipSync({ ...files, ...wrapped }), /several bundles/],
  [
    'a zip three deep',
    zipSync({ 'a.zip': zipSync({ 'b.zip': zipSync(files) }) }),
    /no feedback session/,
  ],
  [
    'a size that is too small',
    zipStating(100, { [DIR + '/session.json']: deflatedRun(1) }),
    /stated size/,
  ],
  [
    'a size that is too large',
    zipStating(2 * MB, { [DIR + '/session.json']: deflatedRun(1) }),
    /stated size/,
  ],
  [
    'too many sessions',
    zipSync(many(201, (n) => `${DIR}${n}/web.json`, new Uint8Array(1))),
    /more than 200 sessions/,
  ],
  [
    'a session named as the list of them',
    zipSync({ '.fixthis/feedback-sessions/index.json/session.json': sessionFile }),
    /no feedback session/,
  ],
  ['broken JSON', withFile('session.json', '{'), /session\.json is not valid JSON/],
  ['a newer format', withFile('web.json', '{"version":3}'), /newer fixthis-web/],
  [
    'an id that is a path',
    withFile(
      'session.json',
      JSON.stringify(json('session.json')).replaceAll(review.items[0].screenId, '../x'),
    ),
    /screenId: not a usable id/,
  ],
])('refuses %s with the reason', async (_, bytes, reason) => {
  await expect(unpackBundle(bytes)).rejects.toThrow(reason);
});

it.each([['session.json'], ['-full.png']])('names a damaged %s', async (ending) => {
  const path = Object.keys(files).find((each) => each.endsWith(ending));
  const zip = Buffer.from(zipSync(files, { level: 0 }));
  zip[zip.indexOf(files[path], zip.indexOf(path)) + 40] ^= 1;
  await expect(unpackBundle(zip)).rejects.toThrow(
    `${path} is damaged: its checksum is wrong). Export or download it again.`,
  );
});

it('makes a file name that is safe in a shell', () => {
  expect(bundleName({ name: '../$(rm) 결제; v2' })).toBe('rm-결제-v2.fixthis.zip');
});
