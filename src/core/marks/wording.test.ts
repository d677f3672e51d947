import { expect, it } from 'vitest';
import { NOTES, screenFrom } from '../../../tests/support/fixtures';
import { arrow, colour, element, markedDraft, place, wanted } from '../../../tests/support/marks';
import { describeMarks } from './wording';

function words(at, marks, screen) {
  const draft = markedDraft(at, marks, screen);
  return describeMarks(draft.screen, draft.items[0], { background: '#112233' }).map(
    ({ text }) => text,
  );
}

it('gives two elements their gap and alignment', () => {
  expect(words(NOTES.save, [element(NOTES.share)])).toEqual([
    'element B: Button “Share”',
    'gap 12 dp',
    'left edges aligned, centres aligned, right edges aligned',
  ]);
});

it('gives three elements their gaps in order, and how far they are from one line', () => {
  expect(words(NOTES.share, [element(NOTES.title), element(NOTES.save)]).slice(2)).toEqual([
    'gaps from the top 328, 12 dp',
    'left edges aligned, centres 72 dp apart, right edges 144 dp apart',
  ]);
});

it('speaks of pixels when the density is unknown', () => {
  expect(words(NOTES.save, [element(NOTES.share)], screenFrom())).toContain('gap 12 px');
});

it.each([
  [place([4, 404, 332, 452]), 'move 12 dp left, 4 dp down'],
  [place([16, 400, 344, 456]), 'resize to 328 × 56 dp (height +8 dp)'],
  [place([24, 400, 344, 448]), 'resize to 320 × 48 dp (width -8 dp), top left corner 8 dp right'],
  [
    arrow(NOTES.save, NOTES.blank),
    'arrow from Button “Save” at (180, 424) to (180, 280): 144 dp up',
  ],
  [colour(NOTES.share, '#2244AA'), 'colour #2244AA, taken from Button “Share” at (180, 484)'],
  [wanted('height', 56), 'height should be 56 dp (now 48 dp)'],
  [wanted('wording', 'Keep'), 'wording should be “Keep” (now “Save”)'],
  [wanted('background', '#2244AA'), 'background should be #2244AA (now #112233)'],
  [wanted('text-colour', '#2244AA'), 'text colour should be #2244AA'],
])('says what mark %# asks for', (mark, line) => {
  expect(words(NOTES.save, [mark])).toEqual([line]);
});
