import { expect, it } from 'vitest';
import {
  composeButton,
  draftWith,
  hierarchy,
  NOTES,
  NOTES_XML,
  rootsFrom,
  screenFrom,
} from '../../../tests/support/fixtures';
import { DraftWorkspace } from '../schema/draft';
import { redo, undo } from './history';
import { carryPins } from './recapture';
import { compareFingerprints, withCapturePart, recoverDraft } from './workspace';

it('snaps an early pin to its element when the tree lands, in the history too', () => {
  const early = draftWith(
    [
      [NOTES.save, 'Bigger'],
      [[10, 10, 90, 90], 'Area'],
    ],
    screenFrom(''),
  );
  expect(early.items[0]).toMatchObject({ targetType: 'area', source: 'FALLBACK' });

  const landed = withCapturePart(early, { roots: rootsFrom(NOTES_XML) });
  expect(landed.items).toMatchObject([
    { targetType: 'node', label: 'Button “Save”', comment: 'Bigger' },
    { targetType: 'area' },
  ]);
  expect(redo(redo(undo(undo(landed)))).items).toEqual(landed.items);
  expect(DraftWorkspace.parse(landed)).toEqual(landed);
});

it('recovers pins without a comment, and says when the capture was cut off', () => {
  const draft = recoverDraft({
    ...draftWith([[NOTES.save, '']], screenFrom('')),
    lifecycle: 'capturing',
  });
  expect(draft).toMatchObject({ lifecycle: 'editing', items: [{ comment: '' }] });
  expect(draft.screen.errors).toMatchObject([{ code: 'SEMANTICS_UNMERGED_INSPECTION_FAILED' }]);
});

it('compares fingerprints only when both are known', () => {
  const draft = withCapturePart(draftWith([]), { fingerprint: 'aa' });
  expect(compareFingerprints(draft, 'aa')).toBe('matched');
  expect(compareFingerprints(draft, undefined)).toBe('unavailable');
  expect(compareFingerprints(draft, 'bb')).toEqual({
    error: 'screen_fingerprint_mismatch',
    frozenFingerprint: 'aa',
    currentFingerprint: 'bb',
  });
});

it('carries every pin to a new capture, and marks those whose element is gone', () => {
  const old = draftWith([
    [NOTES.save, 'Bigger'],
    [NOTES.share, 'Remove'],
  ]);
  const fresh = draftWith([], screenFrom(hierarchy(composeButton('Save', 200))));
  expect(carryPins(old, fresh).items).toMatchObject([
    { comment: 'Bigger', targetType: 'node', bounds: { top: 200 }, unplaced: undefined },
    { comment: 'Remove', targetType: 'area', bounds: { top: 460 }, unplaced: true },
  ]);
});
