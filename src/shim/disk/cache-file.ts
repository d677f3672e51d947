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
import { basename, isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { version } from '../../../package.json';
import { messageOf } from '../../core/errors';

/** The name of a built file holds a hash of its code and of all that it imports. */
const BUILD = `${version} ${basename(import.meta.url)}`;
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

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

/** One value about a project, in the user's cache folder. It is gone if it is damaged or another build's. */
export class CacheFile<T> {
  readonly #path: string;

  constructor(
    kind: string,
    root: string,
    readonly folder = cacheFolder(),
    readonly build = BUILD,
  ) {
    this.#path = join(folder, `${digest(root)}.${kind}`);
  }

  read(): T | undefined {
    try {
      const bytes = readFileSync(this.#path);
      const body = bytes.subarray(0, -CHECKSUM_BYTES);
      if (bytes.readUInt32BE(body.length) !== crc32(body)) return undefined;
      const { build, value } = deserialize(body) as { build: string; value: T };
      return build === this.build ? value : undefined;
    } catch {
      return undefined;
    }
  }

  write(value: T): void {
    const body = serialize({ build: this.build, value });
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32BE(crc32(body));
    // Servers may share a project, so each writes a file of its own and renames it into place.
    const draft = `${this.#path}.${randomUUID()}`;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, Buffer.concat([body, checksum]), { mode: 0o600 });
      renameSync(draft, this.#path);
      this.#removeOld();
    } catch (error) {
      console.error(
        `The source index is not kept for the next start (${messageOf(error)}). Set XDG_CACHE_HOME to a folder that can be written.`,
      );
    }
  }

  #removeOld(): void {
    for (const name of readdirSync(this.folder).filter((each) => /^[\da-f]{32}\./.test(each))) {
      const path = join(this.folder, name);
      const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - written > MAX_AGE_MILLIS) rmSync(path, { force: true });
    }
  }
}
