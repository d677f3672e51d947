import { expect, it } from 'vitest';
import { showsAnotherScreen } from './pixels';

const blank = () => new Uint8ClampedArray(4 * 10_000).fill(255);

it('ignores the status bar and a blinking cursor, and notices a moved row', () => {
  expect(showsAnotherScreen(blank(), blank().fill(0, 0, 4 * 400))).toBe(false);
  expect(showsAnotherScreen(blank(), blank().fill(0, 20_000, 20_040))).toBe(false);
  expect(showsAnotherScreen(blank(), blank().fill(0, 20_000, 22_000))).toBe(true);
});
