import { expect, it } from 'vitest';
import { NOTES, Review, screenFrom } from '../../../tests/support/fixtures';
import { element, markedDraft, wanted, withMarks } from '../../../tests/support/marks';
import { scrubEvents } from '../privacy/scrub';
import { replay } from '../session/events';
import { markChanges } from '../session/rounds';
import { emptySession } from '../session/session';
import { mergeHistories } from './merge-session';
import { recordMerge } from './record-merge';

const draft = markedDraft(NOTES.save, [element(NOTES.share)], screenFrom());
const start = new Review().save(draft);
const { itemId, screenId, marks } = start.items[0];
const reworded = start.fork().change('web.editItem', { itemId, comment: 'Wider' });

/** The merged session for each side, as its events replay. */
function merged(a, b) {
  return [
    [a, b],
    [b, a],
  ].map(([ours, theirs]) => {
    const { events } = recordMerge(ours, mergeHistories(ours, theirs));
    return replay(emptySession('review-1', 'com.example.notes', 0), events);
  });
}

it('takes new marks from one side and new words from the other', () => {
  const marked = start
    .fork()
    .save(withMarks(draft, [element(NOTES.share), wanted('gap', 16, 'px')]));
  for (const { items } of merged(marked, reworded))
    expect(items[0]).toMatchObject({ comment: 'Wider', marks: marked.items[0].marks });
});

it('keeps the lines that one side found for a further element', () => {
  const elementSources = { [marks[0].nodeUid]: [{ file: 'A.kt', line: 3, confidence: 'HIGH' }] };
  const findings = { sourceCandidates: [], editSurfaceCandidates: [], elementSources };
  const sourced = start.fork().change('web.sourceItem', { itemId, findings });
  for (const { items } of merged(sourced, reworded))
    expect(items[0].elementSources).toEqual(elementSources);
});

it('keeps the density that one side gave a screen', () => {
  const measured = start.fork().change('web.setDensity', { screenId, densityDpi: 320 });
  for (const { screens } of merged(measured, reworded)) expect(screens[0].densityDpi).toBe(320);
});

it('takes marks that were changed after saving, and keeps no earlier ones in the history', () => {
  const edited = start.fork();
  for (const text of ['First try', 'Second try'])
    edited.apply(markChanges(edited.items[0], [wanted('wording', text)()]));
  for (const { items } of merged(edited, reworded))
    expect(items[0]).toMatchObject({
      comment: 'Wider',
      marks: [wanted('wording', 'Second try')()],
    });
  const events = scrubEvents(edited.events, edited.session);
  expect(JSON.stringify(events)).not.toContain('First try');
  expect(replay(emptySession('review-1', 'com.example.notes', 0), events).items).toEqual(
    edited.items,
  );
});
