import { expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { element, markedDraft, wanted } from '../../../tests/support/marks';
import { marksInBrief } from './request-text';

function brief(...marks) {
  const { items, session } = new Review().save(markedDraft(NOTES.save, marks));
  return marksInBrief(items[0], session.screens[0]);
}

it('puts what is asked for before the further elements', () => {
  expect(brief(element(NOTES.share), wanted('gap', 16))).toBe(
    'gap should be 16 dp (now 12 dp); with Button “Share”',
  );
});

it('counts several elements, and says how they lie if nothing else is asked', () => {
  expect(brief(element(NOTES.share), element(NOTES.field))).toMatch(
    /^with 2 more elements; .*gap.*left edges aligned/,
  );
});

it('tells a size that was asked for in px in dp too, once there is a density', () => {
  expect(brief(wanted('height', 56, 'px'))).toBe(
    'height should be 56 px, which is 56 dp (now 48 px)',
  );
});
