import type { Screen } from '../core/schema/screen';
import type { SourceFindings } from '../core/target/reliability';
import { linkProject, type ProjectIndex } from '../core/source/index/link';
import { listedTree } from '../core/source/index/listed-tree';
import {
  problemsOf,
  readProject,
  type FileProblem,
  type OutlinedFile,
} from '../core/source/index/read-project';
import { findSources } from '../core/source/index/walk';
import { readUpstreamIndex } from '../core/source/languages/upstream-index';
import { findSource, type SourceQuestion } from '../core/source/item-source';
import type { LinesOf } from '../core/source/lines';
import { Locator } from '../core/source/locator';
import { projectLines } from '../core/source/stale';
import { projectTree, type ProjectFolder } from '../storage/project-folder';
import {
  clearSourceCache,
  loadOutlines,
  loadSourceText,
  updateSourceCache,
  type ReadFile,
} from '../storage/source-cache';
import { exposeToPage } from './expose';

export interface IndexSummary {
  files: number;
  /** How many of them had changed, and were read. */
  read: number;
  problems: FileProblem[];
}

/** A few lines around a candidate. */
export interface Snippet {
  firstLine: number;
  lines: string[];
}

export interface SourceAnswer {
  findings: SourceFindings;
  snippets: Snippet[];
}

interface Project {
  index: ProjectIndex;
  linesOf: LinesOf;
}

const CONTEXT_LINES = 2;
const PROGRESS_STEP = 20;

let files: OutlinedFile[] = [];
let linked: Project | undefined;
let demo: Promise<Project> | undefined;
/** From the index that each app's sidekick carries, by package. */
const carried = new Map<string, Project>();
let indexing = new AbortController();
/** Matching a screen is the costly step, and questions come screen by screen. */
let matched: { project: Project; screen: string; locator: Locator } | undefined;

const cachedLines: LinesOf = async (path) =>
  (await loadSourceText(path))?.split('\n') ?? { reason: 'file not found on host' };

function use(outlined: OutlinedFile[], read: number): IndexSummary {
  if (!linked || read > 0 || outlined.length !== files.length)
    linked = { index: linkProject(outlined), linesOf: cachedLines };
  files = outlined;
  return { files: files.length, read, problems: problemsOf(files) };
}

async function loadDemo(base: string): Promise<Project> {
  const bytesOf = async (path: string): Promise<Uint8Array> =>
    new Uint8Array(await (await fetch(base + path)).arrayBuffer());
  const paths = (await (await fetch(`${base}files.json`)).json()) as string[];
  const tree = listedTree(
    new Map(paths.map((path) => [path, { size: 0, stamp: '', bytes: () => bytesOf(path) }])),
  );
  return { index: linkProject(await readProject(tree)), linesOf: projectLines(tree) };
}

async function snippetOf({ index, linesOf }: Project, path: string, line = 1): Promise<Snippet> {
  // FixThis's index has single lines, and no files.
  const excerpt = index.files.find((file) => file.path === path)?.excerpts?.[line];
  if (excerpt) return { firstLine: line, lines: [excerpt.slice(0, 200)] };
  const all = await linesOf(path);
  const firstLine = Math.max(1, line - CONTEXT_LINES);
  const lines = Array.isArray(all) ? all.slice(firstLine - 1, line + CONTEXT_LINES) : [];
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  return { firstLine, lines: lines.map((text) => text.slice(indent, indent + 200).trimEnd()) };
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
    (await findSources(projectTree(folder), () => {}, undefined, 1)).length > 0,

  /** Takes the source index of an app, for as long as no folder is linked. */
  useAppIndex(packageName: string, stamp: string, json: string): void {
    const outline = readUpstreamIndex(json);
    carried.set(packageName, {
      index: linkProject([{ path: 'fixthis-source-index.json', stamp, outline }]),
      linesOf: async () => ({ reason: 'file not found on host' }),
    });
  },

  cancel: (): void => indexing.abort(),

  /** @param demoBase where the demo's project is served, if the screen is the demo's */
  async find(
    screen: Screen,
    packageName: string,
    question: SourceQuestion,
    demoBase?: string,
  ): Promise<SourceAnswer | undefined> {
    const own = files.length > 0 ? linked : carried.get(screen.app?.packageName ?? packageName);
    const project = demoBase ? await (demo ??= loadDemo(demoBase)) : own;
    if (!project) return undefined;
    const key = `${screen.screenId} ${screen.contentSignature}`;
    if (matched?.project !== project || matched.screen !== key) {
      matched = { project, screen: key, locator: new Locator(project.index, screen, packageName) };
    }
    const findings = await findSource(matched.locator, question, project.linesOf);
    const snippets = await Promise.all(
      findings.sourceCandidates.map(({ file, line }) => snippetOf(project, file, line)),
    );
    return { findings, snippets };
  },

  forget(): Promise<void> {
    [files, linked] = [[], undefined];
    return clearSourceCache();
  },
};

export type SourceWorker = typeof api;

exposeToPage(api);
