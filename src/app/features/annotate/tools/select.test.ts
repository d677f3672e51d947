import { expect, it } from 'vitest';
import { NOTES } from '../../../../../tests/support/fixtures';
import { openStage } from '../../../../../tests/support/stage';
import { point, rect } from '../../../../core/screen/geometry';

it('selects a pin by its outline or its number, and makes no other', () => {
  const { click, drag, keys, pins, sketch, labels } = openStage();
  drag([40, 200], [200, 300]);
  keys('Escape');
  click([100, 201]);
  expect(pins.selected.label).toBe('Area');
  keys('Escape');
  sketch.drawn.badges.set('pin-1', point(29, 211));
  click([25, 215]);
  expect([pins.selected.label, labels()]).toEqual(['Area', ['Area']]);
});

it('drags a pin to another element with its comment, in one step', () => {
  const { click, drag, pins } = openStage();
  click(NOTES.save);
  pins.change({ comment: 'Bolder' });
  drag(NOTES.save, NOTES.share);
  expect(pins.all).toMatchObject([{ label: 'Button “Share”', comment: 'Bolder' }]);
  pins.undo();
  expect(pins.all).toMatchObject([{ label: 'Button “Save”', comment: 'Bolder' }]);
});

it('marks an area with a drag that stays within the selected element', () => {
  const { click, drag, labels } = openStage();
  click(NOTES.save);
  drag([100, 410], [200, 440]);
  expect(labels()).toEqual(['Button “Save”', 'Area']);
});

it('moves an area by its inside and resizes it by a handle, within the picture', () => {
  const { drag, pins } = openStage();
  drag([40, 200], [200, 300]);
  drag([100, 250], [0, 260]);
  expect(pins.selected.bounds).toEqual(rect(0, 210, 160, 310));
  drag([160, 310], [180, 350]);
  expect(pins.all).toMatchObject([{ bounds: rect(0, 210, 180, 350) }]);
});

it('makes one pin of two clicks on a bare point', () => {
  const { click, labels } = openStage();
  click(NOTES.blank);
  click(NOTES.blank);
  expect(labels()).toEqual(['Point']);
});

it('pins the deepest element with the command key', () => {
  const { click, labels } = openStage();
  click(NOTES.save);
  click(NOTES.save, { command: true });
  expect(labels()).toEqual(['Button “Save”', 'Text “Save”']);
});

it('undoes a run of nudges at once', () => {
  const { drag, keys, pins } = openStage();
  drag([40, 200], [200, 300]);
  keys('ArrowDown', 'ArrowDown', { key: 'ArrowRight', shiftKey: true });
  expect(pins.selected.bounds).toEqual(rect(40, 216, 208, 316));
  pins.undo();
  expect(pins.selected.bounds).toEqual(rect(40, 200, 200, 300));
});
