import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SourceTree } from '../core/source/index/walk';

/**
 * A project on disk. Links are not followed, as in the browser. It reads synchronously, which is
 * several times faster for thousands of small files.
 */
export function sourceTree(root: string): SourceTree {
  return {
    async list(folder) {
      return readdirSync(join(root, folder), { withFileTypes: true })
        .filter((entry) => entry.isFile() || entry.isDirectory())
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    },
    async open(path) {
      const file = join(root, path);
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      const { size, mtimeMs } = stats;
      return { size, stamp: `${size} ${mtimeMs}`, bytes: async () => readFileSync(file) };
    },
  };
}
