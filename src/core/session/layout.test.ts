import { expect, it } from 'vitest';
import { fileStem } from './layout';

it.each([
  ['हिंदी समीक्षा', 'हिंदी-समीक्षा'],
  ['รีวิวหน้าร้าน', 'รีวิวหน้าร้าน'],
  ['❤️ Shop: $(v2)', 'Shop-v2'],
  ['../', 'feedback'],
])('names the download of “%s” %s', (name, stem) => {
  expect(fileStem({ name })).toBe(stem);
});
