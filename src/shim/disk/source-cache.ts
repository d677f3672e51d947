import { createHash, randomUUID } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { version } from '../../../package.json';
import { messageOf } from '../../core/errors';
import { pack, unpack, type PackedFile, type SourceCache } from '../../core/source/index/cache';
import { OUTLINE_VERSION } from '../../core/source/syntax/outline';

const FORMAT = `${version} ${OUTLINE_VERSION}`;
const MAX_AGE_MILLIS = 30 * 24 * 3600 * 1000;
const CHECKSUM_BYTES = 4;

export function cacheFolder(
  { XDG_CACHE_HOME, LOCALAPPDATA } = process.env,
  platform = process.platform,
): string {
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, 'fixthis-web');
  if (platform === 'win32')
    return join(LOCALAPPDATA ?? join(homedir(), 'AppData/Local'), 'fixthis-web/Cache');
  return join(homedir(), platform === 'darwin' ? 'Library/Caches' : '.cache', 'fixthis-web');
}

function removeOld(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.startsWith('index-'))) {
    const written = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - written > MAX_AGE_MILLIS) rmSync(join(folder, name), { force: true });
  }
}

/** One project's outlines in the user's cache folder. Whatever is wrong with it, the project is read again. */
export function diskCache(root: string, folder = cacheFolder()): SourceCache {
  const path = join(
    folder,
    `index-${createHash('sha256').update(root).digest('hex').slice(0, 32)}`,
  );
  return {
    keepsText: false,
    async load() {
      try {
        const bytes = readFileSync(path);
        const body = bytes.subarray(0, -CHECKSUM_BYTES);
        if (bytes.readUInt32BE(body.length) !== crc32(body)) return [];
        const { format, files } = deserialize(body) as { format: string; files: PackedFile[] };
        return format === FORMAT ? files.map(unpack) : [];
      } catch {
        return [];
      }
    },
    async save({ files }) {
      const body = serialize({ format: FORMAT, files: files.map(pack) });
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32BE(crc32(body));
      // Servers may share a project, so each writes a file of its own and renames it into place.
      const draft = `${path}.${randomUUID()}`;
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(draft, Buffer.concat([body, checksum]), { mode: 0o600 });
        renameSync(draft, path);
        removeOld(folder);
      } catch (error) {
        console.error(
          `The source index is not kept for the next start (${messageOf(error)}). Set XDG_CACHE_HOME to a folder that can be written.`,
        );
      }
    },
  };
}
