import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../core/errors';
import type { SourceTree } from '../../core/source/index/walk';

/** @param flag the option that named the folder */
export function projectRoot(directory = '.', flag = '--project-dir'): string {
  const root = resolve(directory);
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  throw new InputError(`${root} is not a folder. Pass your app's project as ${flag}.`);
}

/**
 * A project on disk. Links are not followed, as in the browser. It reads synchronously, which is
 * several times faster for thousands of small files.
 */
export function sourceTree(root: string): SourceTree {
  return {
    async list(folder) {
      return readdirSync(`${root}/${folder}`, { withFileTypes: true })
        .filter((entry) => entry.isFile() || entry.isDirectory())
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    },
    async open(path) {
      const file = `${root}/${path}`;
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      // A tool can keep a file's time of modification, but not its time of change.
      const { size, mtimeMs, ctimeMs } = stats;
      return {
        size,
        stamp: `${size} ${mtimeMs} ${ctimeMs}`,
        bytes: async () => readFileSync(file),
      };
    },
    bytesNow(path, mostBytes) {
      const file = `${root}/${path}`;
      try {
        const stats = lstatSync(file);
        return stats.isFile() && stats.size <= mostBytes ? readFileSync(file) : undefined;
      } catch {
        // The caller goes on to `open`, which says what is wrong.
        return undefined;
      }
    },
  };
}
