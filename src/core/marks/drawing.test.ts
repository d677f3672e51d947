import { expect, it } from 'vitest';
import { NOTES, SIZE } from '../../../tests/support/fixtures';
import { colour, element, markedDraft, place } from '../../../tests/support/marks';
import { encloses, frameOf, grow, overlapArea, spanning } from '../screen/geometry';
import { drawingOf } from './drawing';

it('keeps numbers and measurements on the picture, off each other and off the elements’ content', () => {
  const marks = [element(NOTES.share), colour([355, 5], '#2244AA'), place([16, 300, 344, 348])];
  const {
    screen,
    items: [target],
  } = markedDraft(NOTES.save, marks);
  const { badges, tags } = drawingOf(screen, [{ target, number: 7 }], 12);
  expect([...badges, ...tags].map(({ text }) => text)).toEqual([
    '7',
    '7B',
    '#2244AA',
    '100 dp up',
    '12 dp',
  ]);
  const labels = [
    ...badges.map(({ at }) => grow(spanning(at, at), 12)),
    ...tags.map(({ box }) => box),
  ];
  for (const label of labels) {
    expect(encloses(frameOf(SIZE), label)).toBe(true);
    const others = [
      grow(target.bounds, -4),
      grow(target.marks[0].bounds, -4),
      ...labels.filter((each) => each !== label),
    ];
    expect(others.filter((other) => overlapArea(label, other) > 0)).toEqual([]);
  }
});
