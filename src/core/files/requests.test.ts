import { expect, it, vi } from 'vitest';
import { jsonBytes } from '../text';
import { MemoryTree } from './file-tree';
import { acceptRequests, askPage } from './requests';

/** Time passes only in the shim's pauses, in each of which the page gets a turn. */
function ask(pageTurn, { to, ...options } = {}) {
  const tree = new MemoryTree();
  let time = 0;
  const now = () => time;
  const page = { now, pause: () => new Promise(setImmediate) };
  const accept = (seen = new Set()) => acceptRequests(tree, 'a', seen, page);
  async function pause(ms) {
    time += ms;
    await pageTurn(accept, ms);
    await page.pause();
  }
  const request = { id: 'r', to, action: { kind: 'inspect' } };
  return { tree, now, asked: askPage(tree, request, { now, uptime: now, pause }, options) };
}

/** A page that works on the request with `perform`, and sends its beats meanwhile. */
function working(perform) {
  const page = {};
  page.turn = async (accept, ms) => {
    page.request ??= (await accept())[0];
    page.finished ??= page.request.carryOut(() => perform(page.request));
    await page.request.tend(ms);
  };
  return page;
}

it('carries out a request once, even across a reload, and leaves no file', async () => {
  const perform = vi.fn(async () => 'seen');
  const { tree, asked } = ask(async (accept) => {
    for (const request of [...(await accept()), ...(await accept())])
      await request.carryOut(perform);
  });
  expect([await asked, perform.mock.calls.length, tree.files.size]).toEqual(['seen', 1, 0]);
});

it('gives up on silence within 3 s, as on a page that is not the owner', async () => {
  const { asked, now } = ask((accept) => accept(), { to: 'b' });
  await expect(asked).rejects.toThrow(/closed.*frozen.*permission/);
  expect(now()).toBeLessThan(3000);
});

it('does not act on what it accepted before it was frozen', async () => {
  const accepted = [];
  const { asked } = ask(async (accept) => accepted.push(...(await accept())));
  await expect(asked).rejects.toThrow(/did not finish/);
  const perform = vi.fn();
  await accepted[0].carryOut(perform);
  expect(perform).not.toHaveBeenCalled();
});

it('waits for minutes while the page is at work, and passes on its progress', async () => {
  const progress = vi.fn();
  const page = working(async (request) => {
    const wanted = await request.shimWaits('Step 2 of 5');
    while (now() < 180_000) await new Promise(setImmediate);
    return wanted;
  });
  const { asked, now } = ask(page.turn, { progress });
  expect(await asked).toBe(true);
  expect(progress).toHaveBeenLastCalledWith('Step 2 of 5');
  expect(progress.mock.calls.length).toBeGreaterThan(80);
});

it('tells the page that a cancelled request is no longer wanted, and leaves no file', async () => {
  const cancel = new AbortController();
  const answers = [];
  const page = working(async (request) => {
    answers.push(await request.shimWaits());
    cancel.abort(new Error('Cancelled'));
    answers.push(await request.shimWaits());
  });
  const { tree, asked } = ask(page.turn, { signal: cancel.signal });
  await expect(asked).rejects.toThrow('Cancelled');
  await page.finished;
  expect([answers, tree.files.size]).toEqual([[true, false], 0]);
});

it('does not take the file of a killed shim for an agent that waits, and removes it', async () => {
  const tree = new MemoryTree();
  const file = { version: 1, deadlineEpochMillis: 2000, action: { kind: 'inspect' }, beat: 0 };
  await tree.write('.fixthis/requests/r.json', jsonBytes(file));
  const [request] = await acceptRequests(tree, 'a', new Set(), {
    now: () => 1000,
    pause: async () => {},
  });
  let wanted;
  await request.carryOut(async () => (wanted = await request.shimWaits()));
  await request.tend(60_000);
  expect([wanted, tree.files.size]).toEqual([false, 0]);
});

it.each([999, 9e12])('ignores a request whose deadline is %d', async (deadlineEpochMillis) => {
  const tree = new MemoryTree();
  await tree.write(
    '.fixthis/requests/r.json',
    jsonBytes({ version: 1, deadlineEpochMillis, action: { kind: 'inspect' } }),
  );
  expect(await acceptRequests(tree, 'a', new Set(), { now: () => 1000 })).toEqual([]);
});
