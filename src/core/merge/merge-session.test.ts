import { describe, expect, it } from 'vitest';
import { Colleague, expectCovered, throughZip } from '../../../tests/support/colleagues';
import { combine } from '../files/combine';
import { screenPicture } from '../session/layout';
import { describeArrivals } from './summary';

/** Ann has exported requests 1 and 2, and Ben has imported them. His clock is behind hers. */
async function colleagues() {
  const ann = await Colleague.starting('One', 'Two');
  const ben = new Colleague(100);
  await ben.import(await throughZip(await ann.export()));
  const send = async (from, to, answer) => to.import(await throughZip(await from.export()), answer);
  return { ann, ben, send };
}

describe('changes on both sides', () => {
  it('takes from each side what only it changed, also within one request', async () => {
    const { ann, ben, send } = await colleagues();
    await ann.edit(ann.item(1), { severity: 'high' });
    await ben.edit(ben.item(1), { comment: 'One, by Ben' });
    await ann.edit(ann.item(2), { comment: 'Two, by Ann' });
    await send(ben, ann);
    expect(ann.requests).toEqual(['1 One, by Ben', '2 Two, by Ann']);
    expect(ann.item(1).severity).toBe('high');
  });

  it('keeps both wordings until one is chosen, and passes the choice on', async () => {
    const { ann, ben, send } = await colleagues();
    await ann.edit(ann.item(1), { comment: 'Ann’s' });
    await ben.edit(ben.item(1), { comment: 'Ben’s' });
    expect((await send(ben, ann)).arrivals.conflicts).toEqual([1]);
    await send(ann, ben);
    expect([ann.requests[0], ben.requests[0]]).toEqual(Array(2).fill('1 Ann’s / Ben’s'));
    await ben.change('web.keepComment', { itemId: ben.item(1).itemId });
    await send(ben, ann);
    expect(ann.requests[0]).toBe('1 Ann’s');
    expect(JSON.stringify(ann.contents.events)).not.toContain('Ben’s');
  });

  it('sees no conflict in the same new wording', async () => {
    const { ann, ben, send } = await colleagues();
    for (const who of [ann, ben]) await who.edit(who.item(1), { comment: 'Same' });
    await send(ben, ann);
    expect(ann.requests[0]).toBe('1 Same');
  });

  it('does not show a new wording as done by an outcome for the old one', async () => {
    const { ann, ben, send } = await colleagues();
    const { itemId, handoffBatchId: batchId } = ann.item(1);
    const outcome = { version: 1, itemId, batchId, n: 1, kind: 'outcome', status: 'resolved' };
    await ann.store.addRecords('review-1', [{ ...outcome, createdAtEpochMillis: 1 }]);
    await ann.change('web.accept', { itemId, roundId: batchId });
    await ben.edit(ben.item(1), { comment: 'Also this' });
    await send(ben, ann);
    expect(ann.item(1)).toMatchObject({ comment: 'Also this', status: 'ready' });
  });
});

describe('numbers', () => {
  it('gives an arriving request the next one, says so, and the other side follows', async () => {
    const { ann, ben, send } = await colleagues();
    await ann.add(['Ann’s']);
    await ben.add(['Ben’s']);
    expect(describeArrivals((await send(ben, ann)).arrivals)).toEqual([
      '1 new request and 1 new screen arrived.',
      'Both sides had used the same number, so request 3 is now 4.',
    ]);
    await send(ann, ben);
    expect([ann.requests, ben.requests]).toEqual(
      Array(2).fill(['1 One', '2 Two', '3 Ann’s', '4 Ben’s']),
    );
  });

  it('agrees on them after two bundles have crossed', async () => {
    const { ann, ben, send } = await colleagues();
    await ann.add(['Ann’s']);
    await ben.add(['Ben’s']);
    const [hers, his] = [await ann.export(), await ben.export()];
    await Promise.all([ann.import(his), ben.import(hers)]);
    await send(ben, ann);
    await send(ann, ben);
    expect(ben.requests).toEqual(ann.requests);
    expect(ann.session.nextItemSequenceNumber).toBe(5);
  });

  it('never gives out the number of a deleted request', async () => {
    const { ann, ben, send } = await colleagues();
    await ann.add(['Ann’s']);
    await ann.change('web.deleteItem', { itemId: ann.item(3).itemId });
    await ben.add(['Ben’s']);
    await send(ben, ann);
    expect(ann.requests.at(-1)).toBe('4 Ben’s');
  });
});

describe('covers', () => {
  it('add up in trees, pictures and crops, also for a request that arrives under one', async () => {
    const { ann, ben, send } = await colleagues();
    const [screen] = ann.session.screens;
    await ann.cover(screen, 0);
    await ben.add(['Under Ann’s cover'], screen);
    await ben.cover(screen, 1);
    await send(ben, ann);
    expect(ann.session.screens[0].covers).toHaveLength(2);
    await expectCovered(await throughZip(await ann.export()));
  });

  it('are painted on our picture when the bundle lacks its own', async () => {
    const { ann, ben } = await colleagues();
    await ben.cover(ben.session.screens[0], 0);
    const imported = await ann.import({ ...ben.contents, artifacts: new Map() });
    expect([imported.outcome, imported.arrivals.covers]).toEqual(['fast-forwarded', 1]);
    await expectCovered(ann.contents);
  });

  it('are painted on a missing picture that an older backup restores', async () => {
    const { ann } = await colleagues();
    const backup = ann.contents;
    const [screen] = ann.session.screens;
    await ann.cover(screen, 0);
    ann.contents.artifacts.delete(screenPicture(screen.screenId));
    expect(describeArrivals((await ann.import(backup)).arrivals)).toEqual([
      'Restored 1 missing picture.',
    ]);
    await expectCovered(ann.contents);
  });

  it('take away a comparison that the other side made without them', async () => {
    const { ann, ben, send } = await colleagues();
    const [screen] = ann.session.screens;
    await ann.cover(screen, 0);
    await verify(ben, 1, 'later');
    await send(ben, ann);
    expect([ann.session.screens.length, ann.item(1).verifications]).toEqual([1, undefined]);
  });
});

async function verify(who, number, id) {
  const { itemId, handoffBatchId: roundId } = who.item(number);
  const screen = { ...who.session.screens[0], screenId: id, purpose: 'verification' };
  const verification = {
    verificationId: id,
    screenId: id,
    roundId,
    by: 'reviewer',
    verdict: 'found',
  };
  Object.assign(verification, { createdAtEpochMillis: who.now, reasons: [], changes: [] });
  await who.change('web.addScreen', { screen });
  await who.change('web.verifyItem', { itemId, verification });
}

it('keeps the comparison that one side accepted while the other made a new one', async () => {
  const { ann, ben, send } = await colleagues();
  await verify(ann, 1, 'first');
  await send(ann, ben);
  const { itemId, handoffBatchId: roundId } = ben.item(1);
  await ben.change('web.accept', { itemId, roundId, verificationId: 'first' });
  await verify(ann, 1, 'second');
  expect((await send(ben, ann)).shown).toEqual([]);
  expect(ann.item(1).verifications.map(({ screenId }) => screenId)).toEqual(['first', 'second']);
  await expectCovered(ann.contents);
});

describe('deletions', () => {
  it('leaves out a request deleted here that the other side reworded, and offers it', async () => {
    const { ann, ben, send } = await colleagues();
    await ann.change('web.deleteItem', { itemId: ann.item(1).itemId });
    await ben.edit(ben.item(1), { comment: 'Reworded' });
    expect((await send(ben, ann)).leftOut.items).toMatchObject([{ comment: 'Reworded' }]);
    expect(JSON.stringify(ann.contents)).not.toContain('Reworded');
  });

  it('asks only once about a request that is kept, and does not force it on the other side', async () => {
    const { ann, ben, send } = await colleagues();
    await ben.change('web.deleteItem', { itemId: ben.item(1).itemId });
    expect((await send(ben, ann, 'keep')).shown).toHaveLength(1);
    await send(ann, ben);
    expect((await send(ben, ann)).shown).toEqual([]);
    expect([ann.requests, ben.requests]).toEqual([['1 One', '2 Two'], ['2 Two']]);
  });

  it('shows a deletion that a shim has seen and could not ask about', async () => {
    const { ann, ben, send } = await colleagues();
    const [screen] = ann.session.screens;
    await ann.add(['New'], screen);
    await ben.change('web.deleteScreen', { screenId: screen.screenId });
    await ann.import((await combine(ann.contents, ben.contents)).contents);
    expect((await send(ben, ann)).shown).toContain(screen.screenId);
  });

  it('shows our new request on a screen that the other side deleted', async () => {
    const { ann, ben, send } = await colleagues();
    const [screen] = ann.session.screens;
    await ann.add(['New'], screen);
    await ben.change('web.deleteScreen', { screenId: screen.screenId });
    const { itemId } = ann.item(3);
    expect((await send(ben, ann)).shown).toContain(itemId);
  });

  it('never brings back evidence deleted here, and shows evidence deleted there', async () => {
    const { ann, ben, send } = await colleagues();
    const note = {
      evidenceId: 'log',
      type: 'trace_artifact',
      capturedAtEpochMillis: 1,
      packageName: 'a',
      summary: 'Private',
      warnings: [],
    };
    await ann.change('web.attachEvidence', { itemIds: [ann.item(1).itemId], attachments: [note] });
    await send(ann, ben);
    await ann.change('web.deleteEvidence', {});
    await ben.edit(ben.item(1), { comment: 'Reworded' });
    await send(ben, ann);
    expect(JSON.stringify(ann.contents)).not.toContain('Private');
    expect((await send(ann, ben)).shown).toEqual(['log']);
    expect(ben.session.runtimeEvidence).toEqual([]);
  });
});
