import { expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { markedDraft, wanted } from '../../../tests/support/marks';
import { searchItems } from './search';

const { session } = new Review().write([NOTES.save, 'Bigger'], [NOTES.share, 'Say Café']).contents;

it.each([
  [' ', ['Bigger', 'Say Café']],
  ['CAFE', ['Say Café']],
  ['save big', ['Bigger']],
  ['#2', ['Say Café']],
  ['bigger café', []],
])('searches the requests for "%s"', (query, comments) => {
  expect(searchItems(session, query).map(({ comment }) => comment)).toEqual(comments);
});

it('finds a request by what its marks ask for', () => {
  const marked = new Review().save(markedDraft(NOTES.save, [wanted('wording', 'Keep it')])).session;
  expect(searchItems(marked, 'keep')).toEqual(marked.items);
  expect(searchItems(marked, 'drop')).toEqual([]);
});
