import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode } from './disk-errors';

/** Node's recursive `mkdir` reports a read-only or full disk as ENOENT. A plain one gives the true cause. */
export async function makeFolders(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (error) {
    if (!hasCode(error, 'ENOENT') || dirname(path) === path) throw error;
    await makeFolders(dirname(path));
    await mkdir(path);
  }
}
