import { expect, it } from 'vitest';
import { NOTES } from '../../../../../tests/support/fixtures';
import { openStage } from '../../../../../tests/support/stage';
import { measurementOf } from './measure';

const distances = (pins) => measurementOf(pins).rulers.map(({ pixels }) => pixels);

it('measures to the parent when no pin is selected', () => {
  const { hover, pins } = openStage();
  hover(NOTES.save, { alt: true });
  expect(distances(pins)).toEqual([16, 400, 16, 192]);
});

it('measures from the selected pin', () => {
  const { click, hover, pins } = openStage();
  click(NOTES.save);
  hover(NOTES.share, { alt: true });
  expect(distances(pins)).toEqual([12]);
});
