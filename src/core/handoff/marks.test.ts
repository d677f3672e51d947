import { strFromU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { element, markedDraft, screenNote, wanted, withMarks } from '../../../tests/support/marks';
import { packBundle, unpackBundle } from '../files/bundle';
import { agentMarkdown } from './agent-markdown';
import { annotationOf } from './annotation';
import { itemBrief } from './brief';
import { pastedPrompt } from './handoffs';
import { detailedMarkdown } from './precise';
import { reportParts } from './report';

const FORMS = {
  prompt: pastedPrompt,
  lean: (session) => agentMarkdown(session, []),
  precise: (session) => detailedMarkdown(session, 'precise'),
  brief: async (session) =>
    JSON.stringify(await itemBrief(session, session.items[0], async () => [])),
  json: (session) => JSON.stringify(annotationOf(session, session.screens[0], session.items[0])),
  report: (session) => reportParts(session, new Map(), 'today').join(''),
};
const MARKS = [element(NOTES.share), wanted('gap', 16)];

it.each(Object.entries(FORMS))('gives marks as numbers in the %s', async (_, form) => {
  const { session } = new Review().save(markedDraft(NOTES.save, MARKS));
  expect(await form(session)).toMatch(
    /Button “Share”.*gap 12 dp.*gap should be 16 dp \(now 12 dp\)/s,
  );
});

it.each(Object.entries(FORMS))(
  'does not call a note on the screen an area in the %s',
  async (name, form) => {
    const text = await form(new Review().save(screenNote('Calmer')).session);
    expect(text).toContain('about the whole screen');
    expect(text).not.toMatch(name === 'json' ? /VISUAL_AREA_|An area/ : /\barea\b/i);
  },
);

it('keeps a wanted wording as text', async () => {
  const { session } = new Review().save(
    markedDraft(NOTES.save, [wanted('wording', '`<b>x\n# Title')]),
  );
  expect(FORMS.precise(session)).toContain("- `wording should be “'<b>x # Title”");
  expect(FORMS.report(session)).not.toContain('<b>');
});

const SESSION = '.fixthis/feedback-sessions/review-1/session.json';

it.each(['', 'Wider\n\nMarks: my own line'])(
  'tells FixThis the marks in the comment %j, and reads it back as it was',
  async (comment) => {
    const review = new Review().save(withMarks(markedDraft(NOTES.save, []), MARKS, { comment }));
    const files = unzipSync(await packBundle(review.contents, new Map(), 'db'));
    const [theirs] = JSON.parse(strFromU8(files[SESSION])).items;
    expect(theirs.comment).toMatch(
      /Marks: element B: Button “Share”; gap 12 dp;.*16 dp \(now 12 dp\)$/,
    );
    expect(theirs).not.toHaveProperty('marks');
    const [{ session }] = (await unpackBundle(zipSync(files))).sessions;
    expect(session.items[0]).toMatchObject({ comment, marks: review.items[0].marks });
  },
);

it('drops that line from an item that comes back in an event of FixThis', () => {
  const review = new Review().save(markedDraft(NOTES.save, MARKS));
  const items = [{ ...review.items[0], comment: 'Wider\n\nMarks: gap 12 dp\nAnd rounder' }];
  expect(review.change('updateDraftItem', { items }).items[0].comment).toBe('Wider\nAnd rounder');
});
