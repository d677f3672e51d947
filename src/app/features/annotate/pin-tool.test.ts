import { expect, it } from 'vitest';
import { NOTES } from '../../../../tests/support/fixtures';
import { openStage } from '../../../../tests/support/stage';

it('leaves letters to the comment while a pin is selected', () => {
  const { click, comment, keys, labels, attempt } = openStage();
  click(NOTES.save);
  expect(keys('a', 'c', 'ж')).toEqual([false, false, false]);
  expect(comment.focus).toHaveBeenCalledTimes(3);
  expect([labels(), attempt.mock.calls]).toEqual([['Button “Save”'], []]);
});

it('knows its keys on a Cyrillic layout', () => {
  const { keys, labels } = openStage();
  keys({ key: 'т', code: 'KeyN' }, 'Escape', { key: 'ф', code: 'KeyA' });
  expect(labels()).toEqual(['Whole screen', 'Area']);
});

it('deletes the pin under the keyboard’s cursor, but not one under the pointer', () => {
  const { click, hover, keys, labels } = openStage();
  click(NOTES.save);
  click(NOTES.share);
  keys('Escape');
  hover(NOTES.share);
  keys('Delete', 'ArrowLeft', 'Delete');
  expect(labels()).toEqual(['Button “Share”']);
});

it('keeps one empty note on the screen, which leaves the elements free to pin', () => {
  const { click, keys, labels } = openStage();
  keys('n', 'Escape', 'n', 'ArrowDown');
  click(NOTES.save);
  expect(labels()).toEqual(['Whole screen', 'Button “Save”']);
});

it('covers the area that was just left', () => {
  const { attempt, keys, sketch } = openStage({ xml: '' });
  keys('a', 'Escape', 'c');
  expect([attempt.mock.calls.length, sketch.tool]).toEqual([1, 'select']);
});
