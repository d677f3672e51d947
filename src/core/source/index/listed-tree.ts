import { append } from './graph';
import type { SourceFile, SourceTree } from './walk';

/** A project that is known as a flat list of files, such as a folder input gives. */
export function listedTree(files: Map<string, SourceFile>): SourceTree {
  const folders = new Map<string, { name: string; isFolder: boolean }[]>();
  const seen = new Set<string>();
  for (const path of files.keys()) {
    const segments = path.split('/');
    segments.forEach((name, depth) => {
      const own = segments.slice(0, depth + 1).join('/');
      if (!seen.has(own))
        append(folders, segments.slice(0, depth).join('/'), { name, isFolder: own !== path });
      seen.add(own);
    });
  }
  return {
    list: async (folder) => folders.get(folder) ?? [],
    open: async (path) => files.get(path),
  };
}
