import { setTimeout as pause } from 'node:timers/promises';
import { FIXTHIS_DIR } from '../core/session/layout';
import { textBytes } from '../core/text';
import { hasCode, type NodeTree } from './node-tree';

const LOCK_FILE = `${FIXTHIS_DIR}/shim.lock`;
/** A process id is reused in time, so no lock is believed for longer than any import takes. */
const STALE_MS = 120_000;

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** All shims together are one owner, so they take turns at the files that an owner writes. */
export async function asOnlyShim<T>(tree: NodeTree, work: () => Promise<T>): Promise<T> {
  while (!(await tree.create(LOCK_FILE, textBytes(`${process.pid} ${Date.now()}`)))) {
    const held = await tree.read(LOCK_FILE);
    const [pid = 0, since = 0] = String(held ?? '')
      .split(' ')
      .map(Number);
    if (held && !(isRunning(pid) && Date.now() - since < STALE_MS)) await tree.remove(LOCK_FILE);
    else await pause(20);
  }
  try {
    return await work();
  } finally {
    await tree.remove(LOCK_FILE);
  }
}
