import { expect, it } from 'vitest';
import { NOTES } from '../../../../../tests/support/fixtures';
import { openStage } from '../../../../../tests/support/stage';
import { toggleTool } from './commands';

it('pins the dragged element, and keeps a drag that hardly strays on its axis', () => {
  const { drag, keys, labels, words } = openStage({ densityDpi: 320 });
  keys('m');
  drag(NOTES.save, [182, 324]);
  expect([labels(), words()]).toEqual([['Button “Save”'], ['move 50 dp up']]);
});

it('lets the ghost be dragged again, and forgets it once it is back', () => {
  const { drag, keys, pins, words } = openStage();
  keys('m');
  drag(NOTES.save, [180, 324]);
  drag([180, 324], [180, 304]);
  expect(words()).toEqual(['move 120 px up']);
  drag([180, 304], NOTES.save);
  expect([pins.all.length, words()]).toEqual([1, []]);
});

it('resizes by a handle', () => {
  const { click, drag, pins, words } = openStage();
  click(NOTES.save);
  toggleTool(pins, 'move');
  drag([344, 424], [244, 430]);
  expect(words()).toEqual(['resize to 228 × 48 px (width -100 px)']);
});

it('moves in whole dp from the keyboard, and undoes the run at once', () => {
  const { click, keys, pins, words } = openStage({ densityDpi: 420 });
  click(NOTES.save);
  keys('Escape', 'm', ...Array(6).fill('ArrowUp'), { key: 'ArrowUp', altKey: true }, 'Enter');
  expect(words()).toEqual(['move 25 dp up']);
  pins.undo();
  expect(words()).toEqual([]);
});

it('asks for an area where there is no element, and moves that', () => {
  const { drag, keys, labels, pins, sketch, words } = openStage({ xml: '' });
  keys('m');
  drag([100, 100], [100, 200]);
  expect([labels(), sketch.refusal]).toEqual([[], expect.stringContaining('Mark an area')]);
  keys('Escape');
  drag([40, 100], [200, 140]);
  toggleTool(pins, 'move');
  drag([100, 120], [130, 120]);
  expect(words()).toEqual(['move 30 px right']);
});
