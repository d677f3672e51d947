import { expect, it } from 'vitest';
import { draftWith, NOTES, screenFrom } from '../../../tests/support/fixtures';
import { deleteAt, listXml, PANTRY } from '../../../tests/support/list-screens';
import { captureError } from '../schema/screen';
import { carryPins } from './recapture';

const pantry = (scrolledBy) => screenFrom(listXml(PANTRY, scrolledBy));
const carry = (draft, screen) => carryPins(draft, draftWith([], screen));

it('moves pins and areas with their rows, and marks those that scrolled away', () => {
  const pins = [deleteAt(3), [4, 404, 356, 476], deleteAt(0), [4, 84, 356, 156]];
  const draft = draftWith(
    pins.map((at, index) => [at, `Comment ${index}`]),
    pantry(),
  );
  expect(carry(draft, pantry(160)).items).toMatchObject([
    { targetType: 'node', bounds: { top: 176 }, tap: { yInWindow: 200 }, unplaced: undefined },
    { targetType: 'area', bounds: { top: 244, bottom: 316 }, unplaced: undefined },
    { targetType: 'area', bounds: { top: 96 }, comment: 'Comment 2', unplaced: true },
    { targetType: 'area', bounds: { top: 84 }, unplaced: true },
  ]);
});

it('keeps the mark through a second recapture', () => {
  const once = carry(draftWith([[deleteAt(0), 'Red']], pantry()), pantry(160));
  expect(carry(once, pantry(160)).items).toMatchObject([{ bounds: { top: 96 }, unplaced: true }]);
});

it('places nothing on another screen', () => {
  const draft = draftWith([[NOTES.save, 'Bigger']]);
  expect(carry(draft, pantry()).items).toMatchObject([{ targetType: 'area', unplaced: true }]);
});

it('snaps a pin that was placed without a tree, and marks it', () => {
  const draft = draftWith([[NOTES.save, 'Bigger']], screenFrom(''));
  expect(carry(draft, screenFrom()).items).toMatchObject([
    { label: 'Button “Save”', unplaced: true },
  ]);
});

it('goes by the tap when the tree did not belong to the picture', () => {
  const errors = [captureError('SCREEN_CHANGED_DURING_CAPTURE', 'It changed.')];
  const draft = draftWith([[deleteAt(3), 'Red']], { ...pantry(), errors });
  expect(carry(draft, pantry(160)).items).toMatchObject([
    { targetType: 'node', bounds: { top: 336 }, unplaced: true },
  ]);
});
