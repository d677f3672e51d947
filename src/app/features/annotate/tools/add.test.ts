import { expect, it } from 'vitest';
import { NOTES } from '../../../../../tests/support/fixtures';
import { openStage } from '../../../../../tests/support/stage';
import { toggleTool } from './commands';

const SHIFT = { shift: true };

it('adds an element with its gap, and takes it out again', () => {
  const { click, pins, words } = openStage({ densityDpi: 160 });
  click(NOTES.save);
  click(NOTES.share, SHIFT);
  expect(words().slice(0, 2)).toEqual(['element B: Button “Share”', 'gap 12 dp']);
  click(NOTES.share, SHIFT);
  expect([pins.all.length, words()]).toEqual([1, []]);
});

it('starts a request when none is selected, and does not add a target to itself', () => {
  const { click, labels, words } = openStage();
  click(NOTES.save, SHIFT);
  click(NOTES.save, SHIFT);
  expect([labels(), words()]).toEqual([['Button “Save”'], []]);
});

it('measures between areas on a screen with no tree', () => {
  const { drag, words } = openStage({ xml: '' });
  drag([40, 100], [200, 140]);
  drag([40, 160], [200, 200], SHIFT);
  expect(words()).toContain('gap 20 px');
});

it('adds an element from the keyboard', () => {
  const { click, keys, pins, sketch, words } = openStage();
  click(NOTES.save);
  toggleTool(pins, 'add');
  keys('ArrowRight', 'Enter');
  expect([words()[0], sketch.tool]).toEqual(['element B: Button “Share”', 'select']);
});
