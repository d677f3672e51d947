import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeBadges } from './badges';
import { distance, encloses, frameOf, grow, overlapArea, rect, spanning } from './geometry';

const SIZE = { width: 1080, height: 2400 };
const RADIUS = 30;
const box = fc
  .tuple(fc.nat(1000), fc.nat(2300), fc.integer({ min: 20, max: 1080 }), fc.nat(400))
  .map(([x, y, across, down]) =>
    rect(x, y, Math.min(1080, x + across), Math.min(2400, y + 20 + down)),
  );

it('keeps each number on the picture, off its target and off the others', () => {
  const property = fc.property(fc.array(box, { maxLength: 8 }), (boxes) => {
    const centres = placeBadges(boxes, SIZE, RADIUS);
    for (const [at, centre] of centres.entries()) {
      const square = grow(spanning(centre, centre), RADIUS);
      expect(encloses(frameOf(SIZE), square)).toBe(true);
      expect(overlapArea(square, boxes[at])).toBe(0);
      for (const other of centres.slice(0, at))
        expect(distance(other, centre)).toBeGreaterThan(2 * RADIUS - 1);
    }
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});

it('keeps apart the numbers of boxes that fill the picture', () => {
  const [first, second] = placeBadges([frameOf(SIZE), frameOf(SIZE)], SIZE, RADIUS);
  expect(distance(first, second)).toBeGreaterThanOrEqual(2 * RADIUS);
});

it('keeps a number off the place that its element should move to', () => {
  const ghost = rect(380, 500, 520, 640);
  const [centre] = placeBadges([rect(500, 500, 640, 640)], SIZE, RADIUS, [ghost]);
  expect(overlapArea(grow(spanning(centre, centre), RADIUS), ghost)).toBe(0);
});
