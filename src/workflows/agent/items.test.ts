import { expect, it, vi } from 'vitest';
import { FakeProject } from '../../../tests/support/fake-project';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { editChange } from '../../core/session/rounds';
import { decodeText } from '../../core/text';
import { claimOrSettle, readItems, takeItem, waitForItem } from './items';

const RECORDS = /\/agent\//;
const RESOLVE = { kind: 'outcome', status: 'resolved', text: 'Done' };
const sent = (...comments) =>
  new Review().write(...comments.map((text) => [NOTES.save, text])).send();
const next = async (call, waitSeconds = 0) =>
  (await waitForItem(call, { waitSeconds }, () => {}))?.result;
const reword = (review, comment) => review.apply([editChange(review.items[0], { comment })]).send();
const waitingUntil = ({ tree }) =>
  JSON.parse(decodeText(tree.files.get('.fixthis/shim.json'))).waitingUntilEpochMillis;

/** Runs `event` once, between the reading of an item and its claim. */
function beforeClaim(folder, event) {
  folder.ports.source.attach = vi
    .fn(async (session) => session)
    .mockImplementationOnce(async (session) => {
      await event();
      return session;
    });
}

it('gives calls at the same time different items', async () => {
  const folder = await new FakeProject().write(sent('One', 'Two'));
  const agent = folder.agent();
  const results = await Promise.all([next(agent), next(agent), next(folder.agent())]);
  expect(results.map((result) => result?.request).sort()).toEqual(['One', 'Two', undefined]);
});

it('claims an item that is sent while it waits, and tells the page when the wait is over', async () => {
  const folder = new FakeProject();
  folder.onPause = async () => {
    expect(waitingUntil(folder)).toBeGreaterThan(folder.time);
    await folder.write(sent('Late'));
  };
  expect(await next(folder.agent(), 30)).toMatchObject({ request: 'Late', status: 'in_progress' });
  expect(waitingUntil(folder)).toBeUndefined();
});

it.each([3_600_000, -3_600_000])(
  'waits its time when the clock is set by %d ms',
  async (change) => {
    const folder = new FakeProject();
    const start = folder.time;
    folder.onPause = () => (folder.clockChange = change);
    await next(folder.agent(), 12);
    expect(folder.time - start).toBe(12_000);
  },
);

it('reads no more files in a wait beside many closed sessions than beside few', async () => {
  async function readsBeside(count) {
    const folder = new FakeProject();
    for (let n = 0; n < count; n++) await folder.write(new Review(`old-${n}`).change('web.close'));
    const agent = folder.agent();
    await next(agent);
    const spies = ['read', 'stat', 'list'].map((method) => vi.spyOn(folder.tree, method));
    await next(agent, 10);
    return spies.map(({ mock }) => mock.calls.length);
  }
  expect(await readsBeside(40)).toEqual(await readsBeside(2));
});

it.each(['lists', 'has lost'])('finds a reopened session that the index %s', async (index) => {
  const review = sent('Again').change('web.close');
  const folder = await new FakeProject().write(review);
  const agent = folder.agent();
  expect(await next(agent, 1)).toBeUndefined();
  await folder.write(review.change('web.reopen'));
  if (index === 'has lost') await folder.tree.remove('.fixthis/feedback-sessions/index.json');
  expect(await next(agent, index === 'lists' ? 0 : 3)).toMatchObject({ request: 'Again' });
});

it('claims the item that is named, unless another agent holds it', async () => {
  const review = sent('One', 'Two');
  const folder = await new FakeProject().write(review);
  const ids = { itemId: review.items[1].itemId };
  expect((await takeItem(folder.agent(), ids)).result).toMatchObject({
    request: 'Two',
    status: 'in_progress',
  });
  await expect(takeItem(folder.agent(), ids)).rejects.toThrow('ITEM_HELD');
});

it('reports progress every five seconds until its time is up', async () => {
  const heartbeat = vi.fn();
  expect(
    await waitForItem(new FakeProject().agent(), { waitSeconds: 12 }, heartbeat),
  ).toBeUndefined();
  expect(heartbeat).toHaveBeenCalledTimes(3);
});

it('stops waiting when it is cancelled', async () => {
  const folder = new FakeProject();
  const agent = folder.agent();
  folder.onPause = agent.cancel;
  await expect(next(agent, 30)).rejects.toThrow('Cancelled');
  expect(waitingUntil(folder)).toBeUndefined();
});

it.each([
  ['is cancelled', (agent) => agent.cancel(), 'Cancelled'],
  ['fails halfway', () => Promise.reject(new Error('Unreadable')), 'Unreadable'],
])('leaves no claim when it %s', async (_, event, reason) => {
  const folder = await new FakeProject().write(sent('One'));
  const agent = folder.agent();
  beforeClaim(folder, () => event(agent));
  await expect(next(agent)).rejects.toThrow(reason);
  expect(folder.paths(RECORDS)).toEqual([]);
});

it.each([
  ['deleted', (review) => review.change('web.deleteItem', { itemId: review.items[0].itemId })],
  ['reworded', (review) => reword(review, 'Other')],
  ['closed', (review) => review.change('web.close')],
])('does not claim what the reviewer has just %s', async (_, change) => {
  const review = sent('One');
  const folder = await new FakeProject().write(review);
  beforeClaim(folder, () => folder.write(change(review)));
  expect(await next(folder.agent())).toBeUndefined();
  expect(folder.paths(RECORDS)).toEqual([]);
});

it('takes nothing from another app when it is kept to one', async () => {
  const folder = await new FakeProject().write(sent('One'));
  expect(await next(folder.agent('com.example.other'))).toBeUndefined();
});

it('settles a reworded request only after the agent has read it again', async () => {
  const review = sent('One');
  const folder = await new FakeProject().write(review);
  const agent = folder.agent();
  const { itemId } = await next(agent);
  await folder.write(reword(review, 'Other'));

  await expect(claimOrSettle(agent.project, { itemId }, RESOLVE)).rejects.toMatchObject({
    code: 'REQUEST_CHANGED',
  });
  const { items } = await readItems(agent.project, await agent.project.session());
  expect(items).toMatchObject([{ comment: 'Other', status: 'ready' }]);
  expect(await claimOrSettle(agent.project, { itemId }, RESOLVE)).toMatchObject({
    status: 'resolved',
  });
});
