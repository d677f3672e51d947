import { expect, it } from 'vitest';
import { draftWith, hierarchy, node, Review, screenFrom } from '../../../tests/support/fixtures';
import { targetSummary } from './surroundings';

const ROW = hierarchy(
  node(
    'View',
    [0, 100, 360, 200],
    { clickable: true },
    node('TextView', [16, 110, 200, 140], { text: 'Monstera' }),
    node('TextView', [16, 160, 80, 190], { text: '€34' }),
  ),
);

function pinnedAt(at) {
  const review = new Review().save(draftWith([[at, 'Bolder']], screenFrom(ROW)));
  const summary = () => targetSummary(review.items[0], review.session.screens[0]);
  return { review, summary };
}

it('names the label that was clicked in a row with several', () => {
  const { review, summary } = pinnedAt([40, 170]);
  expect(review.items[0].label).toBe('“€34” in Row “Monstera”');
  expect(summary()).toBe('text="Monstera"; clicked="€34"');
});

it.each([
  ['its first label', [40, 120]],
  ['the space beside the labels', [300, 170]],
])('names only the row for a click on %s', (_, at) => {
  expect(pinnedAt(at).summary()).toBe('text="Monstera"');
});

it('forgets a clicked label that is covered later', () => {
  const { review, summary } = pinnedAt([40, 170]);
  const box = { left: 10, top: 155, right: 90, bottom: 195 };
  review.change('web.coverScreen', { screenId: review.items[0].screenId, box });
  expect(JSON.stringify([review.session, summary()])).not.toContain('€34');
});
