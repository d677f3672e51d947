import { expect, it } from 'vitest';
import { NOTES } from '../../../../../tests/support/fixtures';
import { openStage } from '../../../../../tests/support/stage';
import { point } from '../../../../core/screen/geometry';
import { toggleTool } from './commands';

it('starts a request on what lies under the tail, in one step', () => {
  const { drag, keys, labels, pins, words } = openStage();
  keys('r');
  drag(NOTES.save, NOTES.title);
  expect([labels(), words()]).toEqual([['Button “Save”'], [expect.stringMatching(/^arrow/)]]);
  pins.undo();
  expect(labels()).toEqual([]);
});

it('draws with two clicks for the selected request, level while Shift is held', () => {
  const { click, pins } = openStage();
  click(NOTES.title);
  toggleTool(pins, 'arrow');
  click([50, 300]);
  click([200, 320], { shift: true });
  expect(pins.all).toMatchObject([{ marks: [{ from: point(50, 300), to: point(200, 300) }] }]);
});

it('draws from the keyboard, and Escape gives up half an arrow', () => {
  const { keys, labels, pins } = openStage({ xml: '' });
  keys('r', 'Enter', 'ArrowDown', 'Escape');
  expect(labels()).toEqual([]);
  keys('r', 'Enter', 'ArrowDown', 'ArrowDown', 'Enter');
  expect(pins.selected.marks).toMatchObject([{ from: point(180, 320), to: point(180, 336) }]);
});

it('keeps an arrow that was drawn before the tree came', () => {
  const { drag, keys, pins, treeArrives } = openStage({ xml: '' });
  keys('r');
  drag(NOTES.save, NOTES.title);
  treeArrives();
  expect(pins.all).toMatchObject([{ label: 'Button “Save”', marks: [{ kind: 'arrow' }] }]);
});
