import { expect, it } from 'vitest';
import { letterOf } from './keys';

it.each([
  ['AZERTY', 'a', 'KeyQ', 'A'],
  ['Russian', 'ф', 'KeyA', 'A'],
  ['Hindi, where the key gives a vowel sign', 'ो', 'KeyA', 'A'],
  ['Arabic, where the key gives two letters', 'لا', 'KeyB', 'B'],
  ['Dvorak, where the key gives no letter', ',', 'KeyW', undefined],
])('reads a key on %s', (_, key, code, letter) => {
  expect(letterOf({ key, code })).toBe(letter);
});
