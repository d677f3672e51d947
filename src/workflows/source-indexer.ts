import type { SourceCache } from '../core/source/index/cache';
import { linkProject, type ProjectIndex } from '../core/source/index/link';
import {
  problemsOf,
  readProject,
  type FileProblem,
  type OutlinedFile,
  type ReadOptions,
} from '../core/source/index/read-project';
import type { SkippedPath, SourceTree } from '../core/source/index/walk';

export interface IndexSummary {
  files: number;
  /** How many of them had changed, and were read. */
  read: number;
  problems: FileProblem[];
}

/** Keeps one project's index in line with its files, and reads only those that changed. */
export class SourceIndexer {
  #files?: OutlinedFile[];
  #skipped: SkippedPath[] = [];
  #index?: ProjectIndex;

  constructor(readonly cache: SourceCache) {}

  get index(): ProjectIndex {
    return (this.#index ??= linkProject(this.#files ?? [], this.#skipped));
  }

  /** Takes up the cached index, without touching the project. */
  async restore(): Promise<IndexSummary> {
    if (!this.#files) this.#take(await this.cache.load());
    return this.#summary(0);
  }

  async refresh(
    tree: SourceTree,
    options: Pick<ReadOptions, 'signal' | 'onProgress'> = {},
  ): Promise<IndexSummary> {
    await this.restore();
    const known = new Map(this.#files?.map((file) => [file.path, file]));
    const texts = new Map<OutlinedFile, string>();
    const skipped: SkippedPath[] = [];
    const files = await readProject(tree, {
      ...options,
      cache: known,
      onRead: this.cache.keepsText ? (file, text) => texts.set(file, text) : undefined,
      onSkipped: (path) => skipped.push(path),
    });
    const changed = files
      .filter((file) => file !== known.get(file.path))
      .map((file) => ({ file, text: texts.get(file) }));
    for (const { path } of files) known.delete(path);
    const removed = [...known.keys()];
    const hasChanged = changed.length + removed.length > 0;
    if (hasChanged) await this.cache.save({ files, changed, removed });
    if (hasChanged || skipped.length !== this.#skipped.length) this.#take(files, skipped);
    return this.#summary(changed.length);
  }

  #take(files: OutlinedFile[], skipped: SkippedPath[] = []): void {
    this.#files = files;
    this.#skipped = skipped;
    this.#index = undefined;
  }

  #summary(read: number): IndexSummary {
    const files = this.#files ?? [];
    return { files: files.length, read, problems: problemsOf(files) };
  }
}
