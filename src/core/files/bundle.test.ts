import { strFromU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { bundleName, packBundle, unpackBundle } from './bundle';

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
  expect(json('web.json')).toMatchObject({ version: 1, owner: 'db-1', session: { name: 'Beta' } });
  expect(json('events/checkpoint.json').compactedThroughSequenceNumber).toBe(
    review.events.length - 1,
  );
});

it('opens after it was unzipped and zipped again inside a folder', async () => {
  const wrapped = Object.entries(files).map(([path, bytes]) => ['Beta/' + path, bytes]);
  const windows = wrapped.map(([path, bytes]) => [path.replaceAll('/', '\\'), bytes]);
  for (const entries of [wrapped, windows]) {
    const { sessions } = await unpackBundle(zipSync(Object.fromEntries(entries)));
    expect(sessions[0].session.items).toHaveLength(2);
  }
});

it.each([
  ['no zip', Buffer.from('hello, this is some text'), /not a whole zip/],
  ['half a zip', zipSync(files).slice(0, 2000), /not a whole zip/],
  ['another zip', zipSync({ 'a.txt': new Uint8Array(1) }), /no feedback session/],
  ['broken JSON', withFile('session.json', '{'), /session\.json is not valid JSON/],
  ['a newer format', withFile('web.json', '{"version":2}'), /newer fixthis-web/],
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

it('makes a file name that is safe in a shell', () => {
  expect(bundleName({ name: '../$(rm) 결제; v2' })).toBe('rm-결제-v2.fixthis.zip');
});
