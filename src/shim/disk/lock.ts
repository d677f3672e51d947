import { setTimeout as pause } from 'node:timers/promises';
import type { FileTree } from '../../core/files/file-tree';
import { FIXTHIS_DIR } from '../../core/session/layout';
import { decodeText, textBytes } from '../../core/text';
import { hasCode } from './disk-errors';

const LOCK_FILE = `${FIXTHIS_DIR}/shim.lock`;
/** Process ids are reused, so a lock expires. No import takes this long. */
const STALE_MS = 120_000;
const RETRY_MS = 20;

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

function isStale(holder: string): boolean {
  const [pid = 0, since = 0] = holder.split(' ').map(Number);
  return !(isRunning(pid) && Date.now() - since < STALE_MS);
}

/**
 * Runs `work` while this process holds the lock file. Waiters remove a stale lock under a second
 * lock, because otherwise one could remove the fresh lock that another has just put in its place.
 */
export async function withLock<T>(
  tree: FileTree,
  work: () => Promise<T>,
  file = LOCK_FILE,
): Promise<T> {
  const readHolder = (): Promise<string | undefined> =>
    tree.read(file).then((bytes) => bytes && decodeText(bytes));
  const release = async (holder: string): Promise<void> => {
    if ((await readHolder()) === holder) await tree.remove(file);
  };
  for (;;) {
    const own = `${process.pid} ${Date.now()}`;
    if (await tree.create(file, textBytes(own))) return work().finally(() => release(own));
    const holder = await readHolder();
    if (holder !== undefined && isStale(holder))
      await withLock(tree, () => release(holder), `${file}.stale`);
    else await pause(RETRY_MS);
  }
}
