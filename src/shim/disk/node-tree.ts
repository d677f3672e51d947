import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { InputError } from '../../core/errors';
import { whileBusy } from '../../core/files/busy-file';
import type { FileTree } from '../../core/files/file-tree';
import { FIXTHIS_DIR } from '../../core/session/layout';
import { hasCode } from './disk-errors';
import { makeFolders } from './make-folders';

function ifMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR')) return fallback;
    throw error;
  };
}

const isBusy = (error: Error): boolean => hasCode(error, 'EPERM', 'EBUSY');

/** A project folder on disk, of which only `.fixthis` can be reached. */
export class NodeTree implements FileTree {
  constructor(readonly root: string) {}

  absolute(path: string): string {
    return join(this.root, path);
  }

  exists(path: string): boolean {
    return existsSync(this.absolute(path));
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    return fs.readFile(await this.#inside(path)).catch(ifMissing(undefined));
  }

  async stat(path: string): ReturnType<FileTree['stat']> {
    const stats = await fs.stat(await this.#inside(path)).catch(ifMissing(undefined));
    return stats && { size: stats.size, stamp: `${stats.ino} ${stats.mtimeMs}` };
  }

  async list(path: string): Promise<string[]> {
    return fs.readdir(await this.#inside(path)).catch(ifMissing([]));
  }

  async write(path: string, bytes: Uint8Array): Promise<void> {
    await this.#viaTemporary(path, bytes, (from, to) =>
      whileBusy(isBusy, () => fs.rename(from, to)),
    );
  }

  /** A hard link appears whole or not at all, and fails if its name is taken. */
  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    const link = (from: string, to: string): Promise<void> =>
      fs.link(from, to).catch((error: unknown) => {
        // FAT and some network drives have no hard links.
        if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS')) throw error;
        return fs.copyFile(from, to, fs.constants.COPYFILE_EXCL);
      });
    try {
      await this.#viaTemporary(path, bytes, link);
      return true;
    } catch (error) {
      // A file in the place of one of its folders gives the same code.
      if (hasCode(error, 'EEXIST') && (error as NodeJS.ErrnoException).syscall !== 'mkdir')
        return false;
      throw error;
    }
  }

  async remove(path: string): Promise<void> {
    const target = await this.#inside(path);
    await whileBusy(isBusy, () => fs.rm(target, { recursive: true, force: true }));
  }

  async #viaTemporary(
    path: string,
    bytes: Uint8Array,
    place: (from: string, to: string) => Promise<void>,
  ): Promise<void> {
    const target = await this.#inside(path);
    const temporary = join(dirname(target), `${crypto.randomUUID()}.tmp`);
    await makeFolders(dirname(target));
    try {
      await fs.writeFile(temporary, bytes, { flush: true });
      await place(temporary, target);
    } finally {
      await fs.rm(temporary, { force: true });
    }
  }

  /** A checked-out project can hold symbolic links that lead anywhere, so none is followed. */
  async #inside(path: string): Promise<string> {
    const segments = path.split(sep === '/' ? '/' : /[\\/]/);
    if (segments[0] !== FIXTHIS_DIR || segments.includes('..'))
      throw new InputError(`${path} is outside ${FIXTHIS_DIR}, so it was not touched.`);
    let current = this.root;
    for (const segment of segments) {
      current = join(current, segment);
      const stats = await fs.lstat(current).catch(ifMissing(undefined));
      if (stats?.isSymbolicLink()) {
        throw new InputError(`${current} is a link. Replace it with a real file or folder.`);
      }
    }
    return current;
  }
}
