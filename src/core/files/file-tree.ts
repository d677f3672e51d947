import type * as z from 'zod';
import { InputError, messageOf } from '../errors';
import { firstProblem } from '../schema/fields';
import { decodeText } from '../text';

/** A folder of files. Paths are relative to it, with forward slashes. */
export interface FileTree {
  read(path: string): Promise<Uint8Array | undefined>;
  /** The stamp changes whenever the file is written. */
  stat(path: string): Promise<{ size: number; stamp: string } | undefined>;
  /** The names in a folder, or none if it does not exist. */
  list(path: string): Promise<string[]>;
  /** Replaces the file whole, and makes its folders. */
  write(path: string, bytes: Uint8Array): Promise<void>;
  /** Creates the file atomically, unless it exists. Returns whether it did. */
  create(path: string, bytes: Uint8Array): Promise<boolean>;
  /** Removes a file, or a folder with all in it. */
  remove(path: string): Promise<void>;
}

export class MemoryTree implements FileTree {
  readonly #writes = new Map<string, number>();
  #count = 0;

  constructor(readonly files = new Map<string, Uint8Array>()) {}

  async read(path: string): Promise<Uint8Array | undefined> {
    return this.files.get(path);
  }

  async stat(path: string): ReturnType<FileTree['stat']> {
    const file = this.files.get(path);
    return file && { size: file.length, stamp: String(this.#writes.get(path)) };
  }

  async list(path: string): Promise<string[]> {
    const names = this.#under(path).map((file) => file.slice(path.length + 1).replace(/\/.*/s, ''));
    return [...new Set(names)];
  }

  async write(path: string, bytes: Uint8Array): Promise<void> {
    this.#writes.set(path, ++this.#count);
    this.files.set(path, bytes);
  }

  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    if (this.files.has(path)) return false;
    await this.write(path, bytes);
    return true;
  }

  async remove(path: string): Promise<void> {
    for (const file of [path, ...this.#under(path)]) this.files.delete(file);
  }

  #under(path: string): string[] {
    return [...this.files.keys()].filter((file) => file.startsWith(`${path}/`));
  }
}

/** Skips the write if the file already has these bytes, so that no file watcher fires. */
export async function writeIfChanged(
  tree: FileTree,
  path: string,
  bytes: Uint8Array,
): Promise<void> {
  const old = (await tree.stat(path))?.size === bytes.length ? await tree.read(path) : undefined;
  if (!old?.every((byte, index) => byte === bytes[index]) || old.length !== bytes.length)
    await tree.write(path, bytes);
}

export function blobOf(bytes: Uint8Array, key: string): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], {
    type: key.endsWith('.png') ? 'image/png' : 'text/plain',
  });
}

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** For a file that is only a cache or a hint: a damaged one counts as missing. */
export function unlessDamaged(error: unknown): undefined {
  if (error instanceof InputError) return undefined;
  throw error;
}

/** Nothing for a missing file, or an empty one: a browser creates a file before it fills it. */
export async function readJson<T>(
  tree: FileTree,
  path: string,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  const bytes = await tree.read(path);
  if (!bytes?.length) return undefined;
  const name = path.split('/').at(-1);
  let value: unknown;
  try {
    value = JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new InputError(`${name} is not valid JSON (${messageOf(error)}).`);
  }
  const result = schema.safeParse(value);
  if (!result.success) throw new InputError(`${name} is not valid: ${firstProblem(result.error)}.`);
  return result.data;
}
