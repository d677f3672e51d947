import type { Screen } from '../core/schema/screen';
import { linkProject } from '../core/source/index/link';
import { listedTree } from '../core/source/index/listed-tree';
import {
  problemsOf,
  readProject,
  type FileProblem,
  type OutlinedFile,
} from '../core/source/index/read-project';
import { findSources } from '../core/source/index/walk';
import { readUpstreamIndex } from '../core/source/languages/upstream-index';
import type { SourceQuestion } from '../core/source/item-source';
import type { LinesOf } from '../core/source/lines';
import { projectLines } from '../core/source/stale';
import { projectTree, type ProjectFolder } from '../storage/project-folder';
import {
  clearSourceCache,
  loadOutlines,
  loadSourceText,
  updateSourceCache,
  type ReadFile,
} from '../storage/source-cache';
import { SourceLookup, type SourceAnswer } from '../workflows/source-lookup';
import { exposeToPage } from './expose';

export interface IndexSummary {
  files: number;
  /** How many of them had changed, and were read. */
  read: number;
  problems: FileProblem[];
}

const PROGRESS_STEP = 20;

let files: OutlinedFile[] = [];
let linked: SourceLookup | undefined;
let demo: Promise<SourceLookup> | undefined;
/** From the index that each app's sidekick carries, by package. */
const carried = new Map<string, SourceLookup>();
let indexing = new AbortController();

const NOT_FOUND = { reason: 'file not found on host' } as const;
const cachedLines: LinesOf = async (path) => (await loadSourceText(path))?.split('\n') ?? NOT_FOUND;

function use(outlined: OutlinedFile[], read: number): IndexSummary {
  if (!linked || read > 0 || outlined.length !== files.length)
    linked = new SourceLookup(linkProject(outlined), cachedLines);
  files = outlined;
  return { files: files.length, read, problems: problemsOf(files) };
}

async function loadDemo(base: string): Promise<SourceLookup> {
  const bytesOf = async (path: string): Promise<Uint8Array> =>
    new Uint8Array(await (await fetch(base + path)).arrayBuffer());
  const paths = (await (await fetch(`${base}files.json`)).json()) as string[];
  const tree = listedTree(
    new Map(paths.map((path) => [path, { size: 0, stamp: '', bytes: () => bytesOf(path) }])),
  );
  return new SourceLookup(linkProject(await readProject(tree)), projectLines(tree));
}

const api = {
  /** Takes up the index of the last visit, without touching the folder. */
  restore: async (): Promise<IndexSummary> => use(await loadOutlines(), 0),

  /** Reads what has changed. Resolves to nothing if it is cancelled. */
  async index(
    folder: ProjectFolder,
    onProgress: (done: number, total: number) => void,
  ): Promise<IndexSummary | undefined> {
    const { signal } = (indexing = new AbortController());
    const cache = new Map(files.map((file) => [file.path, file]));
    const texts = new Map<OutlinedFile, string>();
    try {
      const outlined = await readProject(projectTree(folder), {
        cache,
        signal,
        onRead: (file, text) => texts.set(file, text),
        onProgress: (done, total) => void (done % PROGRESS_STEP === 1 && onProgress(done, total)),
      });
      const changed = outlined.filter((file) => file !== cache.get(file.path));
      const read = changed.map((file): ReadFile => ({ file, text: texts.get(file) }));
      const kept = new Set(outlined.map(({ path }) => path));
      await updateSourceCache(
        read,
        [...cache.keys()].filter((path) => !kept.has(path)),
      );
      return use(outlined, changed.length);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  },

  hasSource: async (folder: ProjectFolder): Promise<boolean> =>
    (await findSources(projectTree(folder), { enough: 1 })).length > 0,

  /** Takes the source index of an app, for as long as no folder is linked. */
  useAppIndex(packageName: string, stamp: string, json: string): void {
    const outline = readUpstreamIndex(json);
    const index = linkProject([{ path: 'fixthis-source-index.json', stamp, outline }]);
    carried.set(packageName, new SourceLookup(index, async () => NOT_FOUND));
  },

  cancel: (): void => indexing.abort(),

  /** @param pageBase where the page is served, if the screen is the demo's */
  async find(
    screen: Screen,
    packageName: string,
    question: SourceQuestion,
    pageBase?: string,
  ): Promise<SourceAnswer | undefined> {
    const own = files.length > 0 ? linked : carried.get(screen.app?.packageName ?? packageName);
    const project = pageBase ? await (demo ??= loadDemo(new URL('demo/', pageBase).href)) : own;
    if (!project) return undefined;
    const findings = await project.find(screen, packageName, question);
    const snippets = await Promise.all(
      findings.sourceCandidates.map(({ file, line }) => project.snippet(file, line)),
    );
    return { findings, snippets };
  },

  forget(): Promise<void> {
    files = [];
    linked = undefined;
    return clearSourceCache();
  },
};

export type SourceWorker = typeof api;

exposeToPage(api);
