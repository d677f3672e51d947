import * as fs from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { hasCode } from './disk-errors';

/** Where the links at `path` lead, though no file may be there yet. */
async function linkTarget(path: string): Promise<string> {
  const link = await fs.readlink(path).catch(() => undefined);
  return link === undefined ? path : linkTarget(resolve(await fs.realpath(dirname(path)), link));
}

/** Writes a user's file beside its place and renames it, so that a failure leaves the old one whole. */
export async function replaceFile(path: string, content: Uint8Array | string): Promise<void> {
  const old = await fs.stat(path).catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT')) throw error;
  });
  // A device or a pipe, such as /dev/stdout, must not be replaced.
  if (old && !old.isFile()) return fs.writeFile(path, content);
  // A rename would get round the file's write protection.
  if (old) await fs.access(path, fs.constants.W_OK);
  const target = await linkTarget(path);
  const temporary = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
  try {
    await fs.writeFile(temporary, content, { flush: true, mode: old?.mode });
    if (old) {
      // Only root may give a file away, and some file systems have no modes.
      await fs.chown(temporary, old.uid, old.gid).catch(() => {});
      await fs.chmod(temporary, old.mode).catch(() => {});
    }
    await fs.rename(temporary, target);
  } finally {
    await fs.rm(temporary, { force: true });
  }
}
