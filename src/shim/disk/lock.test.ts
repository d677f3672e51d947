import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { textBytes } from '../../core/text';
import { withLock } from './lock';
import { NodeTree } from './node-tree';

const LOCK = '.fixthis/shim.lock';
const deadHolder = () => textBytes(`${spawnSync(process.execPath, ['-v']).pid} ${Date.now()}`);

function project() {
  const root = mkdtempSync(join(tmpdir(), 'lock-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return new NodeTree(root);
}

it('lets one waiter at a time take over a stale lock', async () => {
  const tree = project();
  await tree.write(LOCK, deadHolder());
  let holders = 0;
  let most = 0;
  const waiters = [0, 15, 30].map((delay) => {
    // Each has seen the stale lock before the first removes it.
    const slow = new NodeTree(tree.root);
    slow.remove = (path) => sleep(10 + delay).then(() => tree.remove(path));
    return withLock(slow, async () => {
      most = Math.max(most, ++holders);
      await sleep(60);
      holders--;
    });
  });
  await Promise.all(waiters);
  expect(most).toBe(1);
  expect(await tree.list('.fixthis')).toEqual([]);
});

it('recovers from a shim that died while it took over', async () => {
  const tree = project();
  await tree.write(LOCK, deadHolder());
  await tree.write(`${LOCK}.stale`, deadHolder());
  expect(await withLock(tree, async () => 'done')).toBe('done');
  expect(await tree.list('.fixthis')).toEqual([]);
});

it('releases the lock when the work fails', async () => {
  const tree = project();
  await expect(withLock(tree, () => Promise.reject(new Error('Disk full')))).rejects.toThrow(
    'Disk full',
  );
  expect(await tree.list('.fixthis')).toEqual([]);
});

it('leaves the lock of a shim that took over from it', async () => {
  const tree = project();
  await withLock(tree, () => tree.write(LOCK, textBytes('1 1')));
  expect(await tree.list('.fixthis')).toEqual(['shim.lock']);
});
