import { messageOf } from '../../errors';
import { checkLimit, INDEX_LIMITS, MAX_SOURCE_BYTES, PROJECT_LIMITS } from '../../limits';
import { present } from '../../lists';
import { mapConcurrently } from '../../queue';
import { upstreamIndex, type Reader } from '../languages/readers';
import { emptyOutline, type Outline } from '../syntax/outline';
import { termsOf, type FileTerms } from './terms';
import {
  findSources,
  sourceText,
  type SkippedPath,
  type SourceFile,
  type SourceTree,
} from './walk';

/** A browser reads a folder twice as fast with this many reads under way, and no faster with more. */
const PARALLEL_READS = 8;

export interface OutlinedFile {
  path: string;
  stamp: string;
  outline: Outline;
  /** Set for a file that was read, so that it is cached with it. */
  terms?: FileTerms;
  /** Only for a file known from FixThis's index. */
  excerpts?: Record<number, string>;
}

export interface ReadOptions {
  /** Files read before. One whose stamp is unchanged is returned as the same object. */
  cache?: Map<string, OutlinedFile>;
  onRead?(file: OutlinedFile, text: string): void;
  onSkipped?(skipped: SkippedPath): void;
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Keeps `PARALLEL_READS` steps under way. A queued task for each file would cost more than its step. */
async function mapInLanes<From, To>(
  values: From[],
  step: (value: From) => Promise<To>,
  signal?: AbortSignal,
): Promise<To[]> {
  const results = new Array<To>(values.length);
  const lanes = Array.from({ length: PARALLEL_READS });
  let next = 0;
  await mapConcurrently(lanes, lanes.length, async () => {
    try {
      for (let at = next++; at < values.length; at = next++) {
        signal?.throwIfAborted();
        results[at] = await step(values[at] as From);
      }
    } finally {
      // A lane that fails ends the others.
      next = values.length;
    }
  });
  return results;
}

function skipped(problem: string): Outline {
  return { ...emptyOutline(), problem };
}

async function outlineOf(path: string, decoded: string, reader: Reader): Promise<Outline> {
  if (decoded.includes('\0')) return skipped('It is not text, so it was skipped.');
  const outline = await reader(decoded, path);
  if (decoded.includes('\ufffd')) {
    outline.problem ??= 'It is not UTF-8 or UTF-16, so its non-ASCII texts will not match.';
  }
  return outline;
}

function mostBytes(reader: Reader): number {
  return reader === upstreamIndex ? INDEX_LIMITS.bytes.most : MAX_SOURCE_BYTES;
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
  const sources = await findSources(tree, {
    onProblem: (path, error) => failures.push(failed(path, error)),
    onSkipped: options.onSkipped,
    signal,
  });

  // All sizes come first, so that too large a project is refused before any of it is read.
  let total = 0;
  const opened = await mapInLanes(
    sources,
    async ({ path, reader }) => {
      const file = (await tree.open(path).catch(messageOf)) ?? 'it is gone';
      if (typeof file !== 'string' && file.size <= mostBytes(reader))
        checkLimit((total += file.size), PROJECT_LIMITS.bytes, 'The project');
      return { path, reader, file };
    },
    signal,
  );

  async function read(path: string, reader: Reader, file: SourceFile): Promise<OutlinedFile> {
    const { stamp, size } = file;
    if (size > mostBytes(reader)) {
      const problem = `It is over ${mostBytes(reader) / 1024 ** 2} MB, so it was skipped.`;
      return { path, stamp, outline: skipped(problem) };
    }
    const text = sourceText(await file.bytes());
    const outline = await outlineOf(path, text, reader);
    const outlined = { path, stamp, outline, terms: termsOf(outline) };
    options.onRead?.(outlined, text);
    return outlined;
  }

  const files = new Map<string, OutlinedFile | undefined>();
  const changed = opened.filter(({ path, file }) => {
    const known = cache?.get(path);
    files.set(path, known);
    return typeof file === 'string' || known?.stamp !== file.stamp;
  });
  let done = opened.length - changed.length;
  await mapInLanes(
    changed,
    async ({ path, reader, file }) => {
      const outlined =
        typeof file === 'string'
          ? failed(path, file)
          : await read(path, reader, file).catch((error: unknown) => failed(path, error));
      files.set(path, outlined);
      onProgress?.(++done, sources.length);
    },
    signal,
  );
  return [...present([...files.values()]), ...failures];
}

export interface FileProblem {
  path: string;
  problem: string;
}

export function problemsOf(files: OutlinedFile[]): FileProblem[] {
  return files.flatMap(({ path, outline: { problem } }) => (problem ? [{ path, problem }] : []));
}
