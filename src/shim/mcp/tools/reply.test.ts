import { encode } from 'fast-png';
import { expect, it } from 'vitest';
import { seeded } from '../../../../tests/support/screen-changes';
import { pagesOf } from '../../../core/handoff/reply-size';
import { markedPicture } from '../../../core/picture/raster';
import { errorResult, illustrated, toResult } from './reply';

const textOf = ({ content }) => content.map(({ text = '' }) => text).join('');

it('keeps two pictures of noise and a huge text under 1 MB, and states the scale', () => {
  const random = seeded(1);
  const size = { width: 540, height: 1200 };
  const data = new Uint8Array(540 * 1200 * 3).map(() => random() * 256);
  const picture = markedPicture(encode({ ...size, data, channels: 3 }));
  const reply = illustrated({
    result: { request: '메"'.repeat(500_000) },
    pictures: [picture, picture],
  });
  const result = toResult(reply, false);
  expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(1_000_000);
  const { truncated, pictureScales } = JSON.parse(result.content[0].text);
  expect(truncated).toContain('cut');
  expect(pictureScales[1]).toMatch(`${picture.size.width}×${picture.size.height}, at scale 0.`);
  expect(pictureScales[1]).toMatch('of the 540×1200 screen');
});

it('keeps JSON, Markdown and errors within 25,000 characters under --lean only', () => {
  const long = 'word\n'.repeat(20_000);
  const json = { itemId: 'a', thread: Array(3000).fill({ text: 'Done so far' }), long };
  for (const result of [
    toResult({ json }, true),
    toResult({ markdown: long }, true),
    errorResult(long, true),
  ]) {
    expect(textOf(result).length).toBeLessThanOrEqual(25_000);
    expect(textOf(result)).toContain('cut');
  }
  expect(JSON.parse(textOf(toResult({ json }, true))).itemId).toBe('a');
  expect(JSON.parse(textOf(toResult({ json }, false)))).toEqual(json);
});

it('pages a text without losing or halving a character', () => {
  const text = `${'line\n'.repeat(30)}a${'😀'.repeat(200)}`;
  const pages = pagesOf(text, 100);
  expect(pages.join('')).toBe(text);
  expect(pages.filter((page) => page.length > 100 || !page.isWellFormed())).toEqual([]);
});
