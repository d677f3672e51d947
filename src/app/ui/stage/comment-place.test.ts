import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encloses, overlapArea, rect } from '../../../core/screen/geometry';
import { pictureShift, placeComment } from './comment-place';

it('lies beside an upright picture and the numbers at its side, level with its target', () => {
  const place = placeComment(
    rect(0, 0, 900, 700),
    rect(300, 20, 600, 680),
    rect(320, 300, 400, 340),
    80,
  );
  expect(place).toMatchObject({ left: 626, top: 292, onPicture: false });
});

it('docks on a narrow or a low stage', () => {
  const target = rect(30, 30, 60, 60);
  expect(placeComment(rect(0, 0, 400, 700), rect(20, 20, 100, 200), target, 80)).toBeUndefined();
  expect(placeComment(rect(0, 0, 900, 300), rect(20, 20, 100, 200), target, 80)).toBeUndefined();
});

it('moves the picture aside only where that makes room', () => {
  const shifts = [900, 660, 500].map((width) => pictureShift({ width, height: 700 }, 300, 20));
  expect(shifts).toEqual([0, 87, 0]);
});

it('never hides its target, and never leaves the stage', () => {
  const length = (max) => fc.integer({ min: 1, max });
  const box = (max) =>
    fc
      .tuple(length(max), length(max), length(max), length(max))
      .map(([x, y, w, h]) => rect(x, y, x + w, y + h));
  fc.assert(
    fc.property(
      length(1400),
      length(1000),
      box(700),
      length(900),
      length(600),
      (width, height, target, around, tall) => {
        const stage = rect(0, 0, width, height);
        const picture = rect(
          target.left - around,
          0,
          target.right + around,
          target.bottom + around,
        );
        const place = placeComment(stage, picture, target, tall);
        if (!place || overlapArea(picture, stage) === 0) return;
        const { left, top } = place;
        const comment = rect(left, top, left + place.width, top + Math.min(tall, place.maxHeight));
        expect([overlapArea(comment, target), encloses(stage, comment)]).toEqual([0, true]);
      },
    ),
    { seed: 14, numRuns: 500 },
  );
});
