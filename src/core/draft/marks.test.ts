import { describe, expect, it } from 'vitest';
import {
  composeButton,
  draftWith,
  NOTES,
  NOTES_XML,
  Review,
  screenFrom,
  SIZE,
} from '../../../tests/support/fixtures';
import {
  arrow,
  colour,
  dpScreen,
  element,
  markedDraft,
  place,
  screenNote,
  wanted,
  withMarks,
} from '../../../tests/support/marks';
import { describeMarks } from '../marks/wording';
import { scrubEvents } from '../privacy/scrub';
import { rect } from '../screen/geometry';
import { findNode } from '../screen/screen';
import { onNode } from '../target/placement';
import { undo, updatePin } from './history';
import { carryPins, restorePins } from './recapture';
import { saveChanges } from './save';
import { coverDraft, withCapturePart } from './workspace';

const words = ({ screen, items: [pin] }) => describeMarks(screen, pin).map(({ text }) => text);
const carried = (draft, xml) => carryPins(draft, draftWith([], dpScreen(xml)));
const LOWER = NOTES_XML.replace(composeButton('Share', 460), composeButton('Share', 520)).replace(
  composeButton('Save', 400),
  composeButton('Save', 440),
);
const NO_SHARE = NOTES_XML.replace(composeButton('Share', 460), '');
const MARKS = [
  element(NOTES.share),
  arrow(NOTES.title, NOTES.share),
  colour(NOTES.share, '#2244AA'),
  place([16, 392, 344, 440]),
];

describe('a recapture', () => {
  it('takes each mark to where its element is now', () => {
    expect(words(carried(markedDraft(NOTES.save, MARKS), LOWER))).toEqual([
      'element B: Button “Share”',
      'gap 32 dp',
      expect.any(String),
      expect.stringContaining('to Button “Share” at (180, 544)'),
      'colour #2244AA, taken from Button “Share” at (180, 544)',
      'move 8 dp up',
    ]);
  });

  it('says which marks it lost, and measures nothing by them', () => {
    expect(words(carried(markedDraft(NOTES.save, MARKS), NO_SHARE))).toEqual([
      'element B: Button “Share”, not found after a recapture',
      expect.stringContaining('may be out of position'),
      'colour #2244AA, taken from an earlier capture',
      'move 8 dp up',
    ]);
  });

  it('is undone with the marks that it lost, and those that were added since', () => {
    const draft = markedDraft(NOTES.save, MARKS);
    const lost = carried(draft, NO_SHARE);
    const added = withMarks(lost, [
      ...lost.items[0].marks.map((mark) => () => mark),
      wanted('height', 56),
    ]);
    expect(words(restorePins(draft, carried(added, NOTES_XML)))).toEqual([
      ...words(draft),
      'height should be 56 dp (now 48 dp)',
    ]);
  });

  it('leaves a note on the screen on all of it', () => {
    const [pin] = carried(screenNote('Calmer'), LOWER).items;
    expect(pin).toMatchObject({
      wholeScreen: true,
      bounds: rect(0, 0, 360, 640),
      label: 'Whole screen',
    });
    expect(pin.unplaced).toBeFalsy();
  });
});

it('snaps a further point to its element when the tree comes late', () => {
  const early = () => ({ kind: 'element', bounds: rect(176, 480, 184, 488), label: 'Point' });
  const draft = markedDraft(NOTES.save, [early], dpScreen(''));
  expect(words(withCapturePart(draft, { roots: screenFrom().roots }))).toContain('gap 12 dp');
});

it('keeps the wanted move when a pin goes to another element, and undoes both at once', () => {
  const draft = markedDraft(NOTES.save, [element(NOTES.share), place([16, 392, 344, 440])]);
  const [{ draftItemId, marks }] = draft.items;
  const moved = updatePin(
    draft,
    draftItemId,
    onNode(findNode(draft.screen, marks[0].nodeUid), SIZE, 'TAP_SELECT'),
  );
  expect(words(moved)).toEqual(['move 8 dp up']);
  expect(undo(moved).items).toEqual(draft.items);
});

it('saves a pin that has a mark and no words, and not again once it has source lines', () => {
  const draft = markedDraft(NOTES.save, [element(NOTES.share)]);
  const review = new Review().save(draft);
  const elementSources = {
    [draft.items[0].marks[0].nodeUid]: [{ file: 'A.kt', line: 3, confidence: 'HIGH' }],
  };
  const findings = { sourceCandidates: [], editSurfaceCandidates: [], elementSources };
  review.change('web.sourceItem', { itemId: review.items[0].itemId, findings });
  expect(review.items[0].elementSources).toEqual(elementSources);
  expect(saveChanges(review.session, draft, { now: 1 })).toEqual([]);
});

describe('a cover', () => {
  const XML = NOTES_XML.replace('"Share"', '"Send to Ada Lovelace"');
  const BOX = rect(0, 455, 360, 515);
  const quoting = () =>
    markedDraft(
      NOTES.save,
      [
        ...MARKS,
        wanted('wording', 'Keep for Ada Lovelace, or send to Ada Lovelace'),
        wanted('background', '#2244AA'),
      ],
      dpScreen(XML),
    );

  it('takes its words and colours out of a draft and its undo history', () => {
    const covered = coverDraft(quoting(), BOX);
    expect(JSON.stringify(covered)).not.toMatch(/Ada|Lovelace|2244AA/);
    expect(words(covered)).toContain(
      'wording should be “Keep for [covered], or [covered]” (now “Save”)',
    );
  });

  it('takes them out of the saved item and its events, as it does in the draft', () => {
    const draft = quoting();
    const review = new Review().save(draft).send();
    review.change('web.coverScreen', { screenId: draft.screen.screenId, box: BOX });
    const { session, events } = review;
    expect(JSON.stringify([session, scrubEvents(events, session)])).not.toMatch(
      /Ada|Lovelace|2244AA/,
    );
    expect(saveChanges(session, coverDraft(draft, BOX), { now: 1 })).toEqual([]);
  });

  it('takes the old words out of a new wording of the covered element', () => {
    const draft = markedDraft(NOTES.share, [wanted('wording', 'Ask Ada')], dpScreen(XML));
    expect(coverDraft(draft, BOX).items[0].marks[0].wanted.text).toBe('Ask [covered]');
  });

  it('leaves a wording that only shares a word with what it hides', () => {
    const draft = markedDraft(NOTES.save, [wanted('wording', 'Go to notes')], dpScreen(XML));
    expect(coverDraft(draft, BOX).items[0].marks).toEqual(draft.items[0].marks);
  });
});
