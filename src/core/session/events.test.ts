import { scrubEvents } from '../privacy/scrub';
import { expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { withAgentRecords } from './agent-records';
import { replay } from './events';
import { emptySession } from './session';

function busyReview() {
  const review = new Review()
    .write([NOTES.save, 'old-wording'], [NOTES.share, 'regretted'])
    .write([NOTES.title, 'whole-screen']);
  const [kept, regretted, other] = review.send().items;
  return review
    .change('web.editItem', { itemId: kept.itemId, comment: 'new wording' })
    .change('web.deleteItem', { itemId: regretted.itemId })
    .change('web.deleteScreen', { screenId: other.screenId });
}

const rebuilt = (events) =>
  replay(emptySession('review-1', 'x', 1000), events, (event) => expect.fail(event.type));

it('chains events from zero', () => {
  const { events } = busyReview();
  expect(events.map((event) => event.sequenceNumber)).toEqual(events.map((_, index) => index));
  expect(events.slice(1).map((event) => event.parentEventId)).toEqual(
    events.slice(0, -1).map((event) => event.eventId),
  );
});

it('replays to the same session, and to that again over itself', () => {
  const { events, session } = busyReview();
  expect(rebuilt(events)).toEqual(session);
  expect(replay(session, events, () => {})).toEqual(session);
});

it('scrubs what was deleted or reworded, and keeps the chain and the result', () => {
  const { events, session } = busyReview();
  const scrubbed = scrubEvents(events, session);
  expect(JSON.stringify([scrubbed, session])).not.toMatch(/old-wording|regretted|whole-screen/);
  expect(scrubbed.map((event) => event.eventId)).toEqual(events.map((event) => event.eventId));
  expect(rebuilt(scrubbed).items).toEqual(session.items);
});

it('drops the Markdown of a batch whose item was reworded', () => {
  const review = new Review().write([NOTES.save, 'old-wording']).send();
  review.change('web.editItem', { itemId: review.items[0].itemId, comment: 'new' });
  expect(JSON.stringify(scrubEvents(review.events, review.session))).not.toContain('old-wording');
});

it('refuses changes to a closed session until it is reopened', () => {
  const review = new Review().change('web.close');
  expect(() => review.write([NOTES.save, 'x'])).toThrow(/^SESSION_CLOSED:/);
  expect(review.change('web.reopen').write([NOTES.save, 'x']).items).toHaveLength(1);
});

it('sends an edited item in a new batch, where the old records no longer count', () => {
  const review = new Review().write([NOTES.save, 'Bigger'], [NOTES.share, 'Smaller']).send();
  const { itemId, handoffBatchId: batchId } = review.items[0];
  const records = [
    {
      itemId,
      batchId,
      n: 1,
      kind: 'outcome',
      status: 'needs_clarification',
      createdAtEpochMillis: 0,
    },
  ];
  const status = () => withAgentRecords(review.session, records).items[0].status;
  expect(status()).toBe('needs_clarification');

  review.change('web.editItem', { itemId, comment: '56 dp high' }).send().send();
  expect(status()).toBe('ready');
  expect(review.session.handoffBatches.map((batch) => batch.itemIds.length)).toEqual([2, 1]);
});
