import { listedTree } from '../core/source/index/listed-tree';
import type { SourceFile, SourceTree } from '../core/source/index/walk';

/** A directory handle, or what a folder input gave, by path within the folder. */
export type ProjectFolder = FileSystemDirectoryHandle | Map<string, File>;

function sourceFile(file: File): SourceFile {
  const { size, lastModified } = file;
  return {
    size,
    stamp: `${size} ${lastModified}`,
    bytes: async () => new Uint8Array(await file.arrayBuffer()),
  };
}

/** Keeps the handles that listing gives, because looking one up by name is a round trip each. */
function handleTree(root: FileSystemDirectoryHandle): SourceTree {
  const handles = new Map<string, FileSystemDirectoryHandle | FileSystemFileHandle>([['', root]]);
  return {
    async list(folder) {
      const handle = handles.get(folder);
      const entries = [];
      for await (const child of handle?.kind === 'directory' ? handle.values() : []) {
        handles.set(folder ? `${folder}/${child.name}` : child.name, child);
        entries.push({ name: child.name, isFolder: child.kind === 'directory' });
      }
      return entries;
    },
    async open(path) {
      const handle = handles.get(path);
      return handle?.kind === 'file' ? sourceFile(await handle.getFile()) : undefined;
    },
  };
}

export function projectTree(folder: ProjectFolder): SourceTree {
  if (!(folder instanceof Map)) return handleTree(folder);
  return listedTree(new Map([...folder].map(([path, file]) => [path, sourceFile(file)])));
}
