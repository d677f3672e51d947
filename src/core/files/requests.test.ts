import { expect, it, vi } from 'vitest';
import { jsonBytes } from '../text';
import { MemoryTree } from './file-tree';
import { acceptRequests, askPage } from './requests';

/** Time passes only in the shim's pauses, in each of which the page gets a turn. */
function ask(pageTurn, to) {
  const tree = new MemoryTree();
  let time = 0;
  const now = () => time;
  const pause = async (ms) => void ((time += ms), await pageTurn(tree, now));
  return {
    tree,
    now,
    asked: askPage(tree, { id: 'r', to, action: { kind: 'inspect' } }, { now, pause }),
  };
}

it('carries out a request once, even across a reload, and leaves no file', async () => {
  const perform = vi.fn(async () => 'seen');
  const { tree, asked } = ask(async (tree, now) => {
    const accepted = [
      ...(await acceptRequests(tree, 'a', new Set(), now)),
      ...(await acceptRequests(tree, 'a', new Set(), now)),
    ];
    for (const carryOut of accepted) await carryOut(perform);
  });
  expect([await asked, perform.mock.calls.length, tree.files.size]).toEqual(['seen', 1, 0]);
});

it('gives up on silence within 3 s, as on a page that is not the owner', async () => {
  const { asked, now } = ask((tree, now) => acceptRequests(tree, 'a', new Set(), now), 'b');
  await expect(asked).rejects.toThrow(/closed.*frozen.*permission/);
  expect(now()).toBeLessThan(3000);
});

it('does not act on what it accepted before it was frozen', async () => {
  const accepted = [];
  const { asked } = ask(async (tree, now) =>
    accepted.push(...(await acceptRequests(tree, 'a', new Set(), now))),
  );
  await expect(asked).rejects.toThrow(/did not finish/);
  const perform = vi.fn();
  await accepted[0](perform);
  expect(perform).not.toHaveBeenCalled();
});

it.each([999, 9e12])('ignores a request whose deadline is %d', async (deadlineEpochMillis) => {
  const tree = new MemoryTree();
  await tree.write(
    '.fixthis/requests/r.json',
    jsonBytes({ version: 1, deadlineEpochMillis, action: { kind: 'inspect' } }),
  );
  expect(await acceptRequests(tree, 'a', new Set(), () => 1000)).toEqual([]);
});
