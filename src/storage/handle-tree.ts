import { InputError } from '../core/errors';
import { whileBusy } from '../core/files/busy-file';
import { bytesOf, type FileTree } from '../core/files/file-tree';

const PATH_TOO_LONG =
  'A file could not be made, most likely because its path is too long for Windows. Move the project nearer to the top of the drive and link it again, or press "Export bundle".';

function isNamed(error: unknown, ...names: string[]): boolean {
  return error instanceof DOMException && names.includes(error.name);
}

function isBusy(error: Error): boolean {
  return isNamed(error, 'InvalidStateError', 'NoModificationAllowedError');
}

function ifMissing(error: unknown): undefined {
  if (isNamed(error, 'NotFoundError', 'TypeMismatchError')) return undefined;
  throw error;
}

function split(path: string): [folder: string, name: string] {
  const cut = path.lastIndexOf('/');
  return [path.slice(0, Math.max(cut, 0)), path.slice(cut + 1)];
}

/** The linked project, through the File System Access API. */
export class HandleTree implements FileTree {
  /** A handle names a path, so it serves again once a deleted folder is back. */
  readonly #folders = new Map<string, FileSystemDirectoryHandle>();

  constructor(readonly root: FileSystemDirectoryHandle) {}

  async access(): Promise<'none' | 'read' | 'write'> {
    if ((await this.root.queryPermission({ mode: 'readwrite' })) === 'granted') return 'write';
    return (await this.root.queryPermission({ mode: 'read' })) === 'granted' ? 'read' : 'none';
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    for (let tries = 1; ; tries++) {
      try {
        const file = await this.#file(path);
        return file && (await bytesOf(file));
      } catch (error) {
        // A file that is replaced between the two steps cannot be read.
        if (tries === 3 || !isNamed(error, 'NotReadableError')) return ifMissing(error);
      }
    }
  }

  async stat(path: string): ReturnType<FileTree['stat']> {
    const file = await this.#file(path).catch(ifMissing);
    return file && { size: file.size, stamp: String(file.lastModified) };
  }

  async list(path: string): Promise<string[]> {
    const names: string[] = [];
    try {
      for await (const name of (await this.#folder(path)).keys()) names.push(name);
    } catch (error) {
      ifMissing(error);
    }
    return names;
  }

  async write(path: string, bytes: Uint8Array): Promise<void> {
    try {
      // A folder that is deleted in mid-write is made again by the next try.
      const passes = (error: Error): boolean => isBusy(error) || isNamed(error, 'NotFoundError');
      await whileBusy(passes, () => this.#replace(path, bytes));
    } catch (error) {
      if (!isNamed(error, 'NotFoundError')) throw error;
      // This throws if the project itself is gone. If it is there, Windows has refused the path.
      await this.root.keys().next();
      throw new InputError(PATH_TOO_LONG);
    }
  }

  /** Not atomic: the File System Access API has no exclusive create. */
  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    if ((await this.stat(path))?.size) return false;
    await this.write(path, bytes);
    return true;
  }

  async remove(path: string): Promise<void> {
    const [folder, name] = split(path);
    await this.#folder(folder)
      .then((handle) => whileBusy(isBusy, () => handle.removeEntry(name, { recursive: true })))
      .catch(ifMissing);
  }

  /** The browser fills a file beside it and swaps that in, so no reader sees half of one. */
  async #replace(path: string, bytes: Uint8Array): Promise<void> {
    const [folder, name] = split(path);
    const open = async (create: boolean): Promise<FileSystemFileHandle> =>
      (await this.#folder(folder, create)).getFileHandle(name, { create: true });
    const handle = (await open(false).catch(ifMissing)) ?? (await open(true));
    const writable = await handle.createWritable();
    await writable.write(bytes as Uint8Array<ArrayBuffer>);
    await writable.close();
  }

  async #file(path: string): Promise<File> {
    const [folder, name] = split(path);
    return (await (await this.#folder(folder)).getFileHandle(name)).getFile();
  }

  async #folder(path: string, create = false): Promise<FileSystemDirectoryHandle> {
    if (!path) return this.root;
    const [parent, name] = split(path);
    const handle =
      (!create && this.#folders.get(path)) ||
      (await (await this.#folder(parent, create)).getDirectoryHandle(name, { create }));
    this.#folders.set(path, handle);
    return handle;
  }
}
