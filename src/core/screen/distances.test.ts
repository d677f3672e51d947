import { expect, it } from 'vitest';
import { alignmentOf, distancesBetween, gapsBetween } from './distances';
import { rect } from './geometry';

const lengths = (rulers) => rulers.map(({ axis, pixels }) => `${axis} ${pixels}`);

it.each([
  ['stacked', rect(0, 34, 80, 60), ['vertical 24']],
  ['side by side', rect(108, 0, 150, 10), ['horizontal 8']],
  ['diagonal', rect(110, 30, 150, 50), ['horizontal 10', 'vertical 20']],
  ['touching', rect(0, 10, 100, 20), ['vertical 0']],
  ['overlapping', rect(50, 5, 150, 20), []],
])('measures the gap between %s boxes, in either order', (_, other, expected) => {
  expect(lengths(gapsBetween(rect(0, 0, 100, 10), other))).toEqual(expected);
  expect(lengths(gapsBetween(other, rect(0, 0, 100, 10)))).toEqual(expected);
});

it('gives the margins of a box inside another', () => {
  expect(lengths(distancesBetween(rect(16, 0, 90, 40), rect(0, 0, 100, 48)))).toEqual([
    'horizontal 16',
    'horizontal 10',
    'vertical 8',
  ]);
});

it('aligns a column by its sides, however wide its boxes are', () => {
  expect(alignmentOf([rect(16, 0, 900, 10), rect(20, 12, 40, 20)])).toEqual([
    { line: 'left', spreadPixels: 4 },
    { line: 'centre', spreadPixels: 428 },
    { line: 'right', spreadPixels: 860 },
  ]);
});

it('aligns a row by its tops, middles and bottoms', () => {
  const row = [rect(0, 0, 10, 20), rect(20, 2, 30, 18), rect(40, 0, 50, 20)];
  expect(alignmentOf(row).map(Object.values)).toEqual([
    ['top', 2],
    ['middle', 0],
    ['bottom', 2],
  ]);
});
