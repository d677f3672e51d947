import { expect, it } from 'vitest';
import { png } from '../../../tests/support/fixtures';
import { jpegHeader, overfullPng, pngHeader, webpHeaders } from '../../../tests/support/oversized';
import { checkPicture, withoutLeadingText } from './header';
import { decodePng } from './raster';

const headers = (...size) => [pngHeader(...size), jpegHeader(...size), ...webpHeaders(...size)];

it('reads the size of a PNG, a JPEG and each kind of WebP', () => {
  for (const header of headers(7680, 4320))
    expect(checkPicture(header, 'a')).toEqual({ width: 7680, height: 4320 });
  expect(checkPicture(Buffer.from('GIF89a'), 'a')).toBeUndefined();
});

it('refuses too many pixels in each of them', () => {
  for (const header of headers(16_000, 9000)) {
    expect(() => checkPicture(header, 'a')).toThrow(
      'a, at 16000×9000, has more than 70,000,000 pixels. Crop it or scale it down.',
    );
  }
  expect(() => checkPicture(pngHeader(1, 70_000), 'a')).toThrow(/65,535 pixels on one side/);
});

it('decodes no PNG whose data is more or less than its header says', () => {
  expect(() => decodePng(overfullPng(1))).toThrow(/damaged/);
  expect(() => decodePng(pngHeader(8000, 8000))).toThrow(/damaged/);
});

it('finds a PNG behind the warning that a phone with two displays prints', () => {
  const saved = Buffer.concat([Buffer.from('[Warning] Multiple displays\r\n'), png()]);
  expect(withoutLeadingText(saved)).toEqual(png());
  expect(withoutLeadingText(png())).toEqual(png());
  expect(withoutLeadingText(Buffer.from('only text'))).toEqual(Buffer.from('only text'));
});
