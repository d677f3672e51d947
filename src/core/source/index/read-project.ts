import { messageOf } from '../../errors';
import type { Reader } from '../languages/readers';
import { readUpstreamIndex } from '../languages/upstream-index';
import { emptyOutline, type Outline } from '../outline';
import { findSources, sourceText, type SourceTree } from './walk';

/** Larger files are generated or data. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** A browser reads a folder twice as fast with this many reads under way, and no faster with more. */
const PARALLEL_READS = 8;

export interface OutlinedFile {
  path: string;
  stamp: string;
  outline: Outline;
  /** Only for a file known from FixThis's index. */
  excerpts?: Record<number, string>;
}

export interface ReadOptions {
  /** Files read before. One whose stamp is unchanged is returned as the same object. */
  cache?: Map<string, OutlinedFile>;
  onRead?(file: OutlinedFile, text: string): void;
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

function skipped(problem: string): Outline {
  return { ...emptyOutline(), problem };
}

function outlineOf(path: string, decoded: string, reader: Reader): Outline {
  if (decoded.includes('\0')) return skipped('It is not text, so it was skipped.');
  const outline = reader(decoded, path);
  if (decoded.includes('\ufffd')) {
    outline.problem ??= 'It is not UTF-8 or UTF-16, so its non-ASCII texts will not match.';
  }
  return outline;
}

/** Outlines every source file. One that cannot be read gets an empty outline that says why. */
export async function readProject(
  tree: SourceTree,
  options: ReadOptions = {},
): Promise<OutlinedFile[]> {
  const { cache, onProgress, signal } = options;
  const failures: OutlinedFile[] = [];
  const failed = (path: string, error: unknown): OutlinedFile => ({
    path,
    stamp: '',
    outline: skipped(`It could not be read (${messageOf(error)}).`),
  });
  const sources = await findSources(
    tree,
    (path, error) => failures.push(failed(path, error)),
    signal,
  );

  async function read(path: string, reader: Reader): Promise<OutlinedFile> {
    const file = await tree.open(path);
    if (!file) throw new Error('it is gone');
    const { stamp, size } = file;
    const known = cache?.get(path);
    if (known?.stamp === stamp) return known;
    if (size > MAX_FILE_BYTES && reader !== readUpstreamIndex)
      return { path, stamp, outline: skipped('It is over 2 MB, so it was skipped.') };
    const text = sourceText(await file.bytes());
    const outlined = { path, stamp, outline: outlineOf(path, text, reader) };
    options.onRead?.(outlined, text);
    return outlined;
  }

  const files = new Array<OutlinedFile>(sources.length);
  const pending = sources.entries();
  let done = 0;
  async function readOn(): Promise<void> {
    for (const [index, { path, reader }] of pending) {
      signal?.throwIfAborted();
      files[index] = await read(path, reader).catch((error: unknown) => failed(path, error));
      onProgress?.(++done, sources.length);
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_READS }, readOn));
  return [...files, ...failures];
}

export interface FileProblem {
  path: string;
  problem: string;
}

export function problemsOf(files: OutlinedFile[]): FileProblem[] {
  return files.flatMap(({ path, outline: { problem } }) => (problem ? [{ path, problem }] : []));
}
