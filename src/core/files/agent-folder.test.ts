import { describe, expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { textBytes } from '../text';
import { importIntoProject, recordAgentAction } from './agent-folder';
import { MemoryTree } from './file-tree';
import { readFolder, readFolders } from './read-folder';
import { writeFolder } from './write-folder';

const DIR = '.fixthis/feedback-sessions/review-1';
const RESOLVE = { kind: 'outcome', status: 'resolved', text: 'Done' };

async function project() {
  const tree = new MemoryTree();
  const review = new Review().write([NOTES.save, 'Bigger']).send();
  const load = (from) => importIntoProject(tree, from.contents);
  const ids = { sessionId: 'review-1', itemId: review.items[0].itemId };
  const items = async () => (await readFolder(tree, 'review-1')).session.items;
  await load(review);
  return { tree, review, load, items, act: (action) => recordAgentAction(tree, ids, action, 5000) };
}

describe('importing', () => {
  it('fast-forwards, ignores an older bundle, and keeps the outcomes through both', async () => {
    const { review, load, act, items } = await project();
    await act(RESOLVE);
    const newer = review.fork().write([NOTES.share, 'Smaller']).send();
    expect((await load(newer)).outcome).toBe('fast-forwarded');
    expect((await load(review)).outcome).toBe('unchanged');
    expect((await items()).map((item) => item.status)).toEqual(['resolved', 'ready']);
  });

  it('merges a diverging history into the one session, however often it comes', async () => {
    const { tree, review, load, items } = await project();
    await load(review.fork().write([NOTES.share, 'Mine']));
    const theirs = review.fork().write([NOTES.share, 'Theirs']);
    expect(await load(theirs)).toMatchObject({ sessionId: 'review-1', outcome: 'merged' });
    expect(await load(theirs)).toMatchObject({ sessionId: 'review-1', outcome: 'unchanged' });
    expect((await readFolders(tree)).folders).toHaveLength(1);
    expect((await items()).map(({ comment }) => comment)).toEqual(['Bigger', 'Mine', 'Theirs']);
  });

  it('keeps a request that one reviewer reworded while another deleted it', async () => {
    const { review, load, items } = await project();
    const { itemId } = review.items[0];
    await load(review.fork().change('web.editItem', { itemId, comment: 'Huge' }));
    await load(review.fork().change('web.deleteItem', { itemId }));
    expect(await items()).toMatchObject([{ comment: 'Huge' }]);
  });

  it('collects all bundles of a page’s session in one copy, with the page’s own changes', async () => {
    const { tree, review, load } = await project();
    const page = review.fork().write([NOTES.title, 'In the page']);
    await writeFolder(tree, page.contents, { owner: 'a-browser', replaces: 'shim' });
    const { sessionId } = await load(review.fork().write([NOTES.share, 'From Ann']));
    const second = await load(review.fork().write([NOTES.share, 'From Ben']));
    expect(second).toMatchObject({ sessionId, outcome: 'merged' });
    const { session } = await readFolder(tree, sessionId);
    expect([session.copyOf, ...session.items.map(({ comment }) => comment)]).toEqual([
      ...['review-1', 'Bigger', 'In the page', 'From Ann', 'From Ben'],
    ]);
  });

  it('never writes over a session that a page owns', async () => {
    const { tree, review, load, items } = await project();
    await writeFolder(tree, review.contents, { owner: 'a-browser', replaces: 'shim' });
    expect((await load(review.fork().write([NOTES.share, 'More']))).outcome).toBe('copied');
    expect(await items()).toHaveLength(1);
  });

  it('removes what the reviewer has since deleted', async () => {
    const { tree, review, load } = await project();
    await load(review.change('web.deleteScreen', { screenId: review.items[0].screenId }));
    expect([...tree.files.keys()].filter((path) => /png|handoff/.test(path))).toEqual([]);
    expect(Buffer.concat([...tree.files.values()]).includes('Bigger')).toBe(false);
  });
});

describe('an agent’s actions', () => {
  it('follow the contract’s transitions', async () => {
    const { act } = await project();
    expect(await act({ kind: 'claim', text: 'On it' })).toMatchObject({
      status: 'in_progress',
      agentSummary: 'On it',
    });
    expect((await act({ kind: 'claim', text: ' ' })).agentSummary).toBe('On it');
    expect((await act({ kind: 'outcome', status: 'wont_fix' })).agentSummary).toBeUndefined();
    await expect(act({ kind: 'claim' })).rejects.toThrow(/^ITEM_ALREADY_RESOLVED:/);
  });

  it('are refused on a closed session', async () => {
    const { review, load, act } = await project();
    await load(review.change('web.close'));
    await expect(act(RESOLVE)).rejects.toThrow(/^SESSION_CLOSED:/);
  });

  it('are decided again by the one that loses a race', async () => {
    const { act, items } = await project();
    const [resolved, claimed] = await Promise.allSettled([act(RESOLVE), act({ kind: 'claim' })]);
    expect([resolved.status, claimed.reason.code]).toEqual(['fulfilled', 'ITEM_ALREADY_RESOLVED']);
    expect((await items())[0].status).toBe('resolved');
  });

  it('go past a damaged record, which is reported', async () => {
    const { tree, review, act, items } = await project();
    const { itemId, handoffBatchId } = review.items[0];
    await tree.write(
      DIR + '/agent/' + [itemId, handoffBatchId, 1, 'json'].join('.'),
      textBytes('{'),
    );
    await act(RESOLVE);
    expect((await items())[0].status).toBe('resolved');
    expect((await readFolders(tree)).skipped[0].message).toMatch(/record .* not valid JSON/);
  });
});

it('lists a broken folder as skipped, beside the others', async () => {
  const { tree } = await project();
  await tree.write('.fixthis/feedback-sessions/bad/session.json', textBytes('{"sessionId":"bad"}'));
  const { folders, skipped } = await readFolders(tree);
  expect(folders).toHaveLength(1);
  expect(skipped).toMatchObject([{ path: '.fixthis/feedback-sessions/bad' }]);
});

it('leaves a readable folder wherever a write is cut off', async () => {
  const { tree, review } = await project();
  const before = new Map(tree.files);
  review.write([NOTES.share, 'Smaller']).send();
  for (let writes = 0, finished = false; !finished; writes++) {
    const cut = new MemoryTree(new Map(before));
    let left = writes;
    cut.write = async (path, bytes) =>
      left-- ? cut.files.set(path, bytes) : Promise.reject(new Error('cut'));
    finished = await writeFolder(cut, review.contents, { owner: 'shim' }).then(
      () => true,
      () => false,
    );
    const { session, problems } = await readFolder(cut, 'review-1');
    expect(problems).toEqual([]);
    expect(session.items.map((item) => item.comment).join()).toMatch(
      finished ? /^Bigger,Smaller$/ : /^Bigger(,Smaller)?$/,
    );
  }
});
