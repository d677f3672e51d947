import { expect, it } from 'vitest';
import {
  composeButton,
  draftWith,
  hierarchy,
  NOTES,
  Review,
  screenFrom,
} from '../../../tests/support/fixtures';
import { Session } from '../schema/session';
import { deletePin, updatePin } from './history';
import { coverDraft } from './workspace';

it('saves written pins once, however often it is asked', () => {
  const draft = draftWith([
    [NOTES.save, 'Bigger'],
    [NOTES.share, ' '],
  ]);
  const review = new Review().save(draft);
  const { events } = review;
  expect(review.save(draft).events).toEqual(events);
  expect(review.items).toMatchObject([
    { clientWorkspaceId: draft.workspaceId, clientDraftItemId: draft.items[0].draftItemId },
  ]);
  expect(Session.parse(review.session)).toEqual(review.session);
});

it('follows later edits to the draft on the same screen, and never repeats a number', () => {
  let draft = draftWith([
    [NOTES.title, 'One'],
    [NOTES.save, 'Two'],
    [NOTES.share, ''],
  ]);
  const [one, two, three] = draft.items.map((pin) => pin.draftItemId);
  const review = new Review().save(draft);
  draft = updatePin(deletePin(draft, two), one, { comment: 'Uno' });
  review.save(draft).save(updatePin(draft, three, { comment: 'Three' }));
  expect(review.items.map((item) => [item.sequenceNumber, item.comment])).toEqual([
    [1, 'Uno'],
    [3, 'Three'],
  ]);
  expect(review.session.screens).toHaveLength(1);
});

it('brings a saved screen up to the draft’s covers', () => {
  const draft = draftWith([[NOTES.save, 'Bigger']]);
  const review = new Review().save(draft);
  const covered = coverDraft(draft, draft.items[0].bounds);
  const { session, events } = review.save(covered);
  expect(JSON.stringify(session)).not.toMatch(/Save/);
  expect(review.save(covered).events).toEqual(events);
});

it('describes an element, an area and a bare point', () => {
  const { items } = new Review().write(
    [NOTES.save, 'a'],
    [[10, 30, 210, 80], 'b'],
    [NOTES.blank, 'c'],
  );
  expect(items[0]).toMatchObject({
    target: { type: 'semantics_node' },
    selection: { kind: 'SEMANTICS_NODE', confidence: 'HIGH', source: 'TAP_SELECT' },
    screenshotCrop: { width: 352, height: 72 },
    targetEvidence: {
      identityHint: { stableLabel: 'Button Save' },
      screenshotKinds: ['full', 'crop'],
    },
    targetReliability: { confidence: 'MEDIUM', warnings: [] },
  });
  expect(items[0].nearbyNodes[0].text).toEqual(['Share']);
  expect(items[1].nearbyNodes[0].testTag).toBe('title');
  expect(items[1].targetReliability).toMatchObject({
    confidence: 'LOW',
    warnings: ['VISUAL_AREA_ONLY'],
  });
  expect(items[2]).toMatchObject({
    target: { type: 'visual_area' },
    selection: { kind: 'TAP_POINT' },
  });
});

it('says which of several look-alikes was meant', () => {
  const screen = screenFrom(hierarchy(...[200, 100, 0].map((top) => composeButton('Add', top))));
  const [item] = new Review().save(draftWith([[[99, 220], 'x']], screen)).items;
  expect(item.targetEvidence.occurrence).toMatchObject({ count: 3, selectedOrdinal: 3 });
});

it('lowers the confidence of a forced save', () => {
  const [item] = new Review().save(draftWith([[NOTES.save, 'x']]), 'forced').items;
  expect(item.targetReliability).toMatchObject({
    confidence: 'LOW',
    warnings: ['SCREEN_FINGERPRINT_MISMATCH_FORCED'],
  });
});
