import type { Item } from '../core/schema/item';
import type { Screen } from '../core/schema/screen';
import type { Session } from '../core/schema/session';
import { linkProject } from '../core/source/index/link';
import { listedTree } from '../core/source/index/listed-tree';
import { readProject } from '../core/source/index/read-project';
import { findSources, mayChangeIndex } from '../core/source/index/walk';
import { readUpstreamIndex } from '../core/source/languages/upstream-index';
import type { SourceQuestion } from '../core/source/item-source';
import type { LinesOf } from '../core/source/lines';
import { applicationIds, builds, ownerOf } from '../core/source/ownership';
import { projectLines } from '../core/source/stale';
import { FolderWatch } from '../storage/folder-watch';
import { projectTree, type ProjectFolder } from '../storage/project-folder';
import { clearSourceCache, loadSourceText, sourceCache } from '../storage/source-cache';
import { followLines, type TodaysSource } from '../workflows/follow-lines';
import { SourceIndexer, type IndexSummary } from '../workflows/source-indexer';
import { SourceLookup, type SourceAnswer } from '../workflows/source-lookup';
import { exposeToPage } from './expose';

type SessionApp = Pick<Session, 'packageName' | 'simulated'>;

const PROGRESS_STEP = 20;

const watch = new FolderWatch(mayChangeIndex);
let indexer = new SourceIndexer(sourceCache);
let linked: SourceLookup | undefined;
let demo: Promise<SourceLookup> | undefined;
/** From the index that each app's sidekick carries, by package. */
const carried = new Map<string, SourceLookup>();
let indexing = new AbortController();

const NOT_FOUND = { reason: 'file not found on host' } as const;
const cachedLines: LinesOf = async (path) => (await loadSourceText(path))?.split('\n') ?? NOT_FOUND;

function linkedProject(): SourceLookup | undefined {
  const { index } = indexer;
  if (linked?.index !== index) linked = new SourceLookup(index, cachedLines);
  return index.files.length > 0 ? linked : undefined;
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
  restore: (): Promise<IndexSummary> => indexer.restore(),

  /**
   * Reads what has changed. Resolves to nothing if it is cancelled.
   * @param asked the reviewer asked, so every file is checked even if no change was seen
   */
  async index(
    folder: ProjectFolder,
    asked: boolean,
    onProgress: (done: number, total: number) => void,
  ): Promise<IndexSummary | undefined> {
    const { signal } = (indexing = new AbortController());
    if (folder instanceof Map) watch.stop();
    else if (!asked && (await watch.isUnchanged(folder))) return indexer.restore();
    else await watch.start(folder);
    try {
      return await indexer.refresh(projectTree(folder), {
        signal,
        onProgress: (done, total) => void (done % PROGRESS_STEP === 1 && onProgress(done, total)),
      });
    } catch (error) {
      watch.stop();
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
    const own = linkedProject() ?? carried.get(screen.app?.packageName ?? packageName);
    const bundled = pageBase && !(own && builds(own.index.files, packageName));
    const project = bundled ? await (demo ??= loadDemo(new URL('demo/', pageBase).href)) : own;
    if (!project) return undefined;
    const { findings, properties } = await project.find(screen, packageName, question);
    const snippets = await Promise.all(
      findings.sourceCandidates.map(({ file, line }) => project.snippet(file, line)),
    );
    return {
      findings,
      snippets,
      properties: await project.propertyRows(properties),
      explanation: project.explain(screen, packageName),
    };
  },

  /** What the linked project builds, if it does not seem to build this app. */
  otherApps(packageName: string): string[] | undefined {
    const { files } = indexer.index;
    return ownerOf(packageName, files) === 'other' ? applicationIds(files) : undefined;
  },

  /** An item's stored lines, brought up to date. Nothing unless this app's project is linked. */
  async follow(screen: Screen, session: SessionApp, item: Item): Promise<Item | undefined> {
    const { packageName, simulated } = session;
    const project = linkedProject();
    const { files } = indexer.index;
    const fits = simulated ? builds(files, packageName) : ownerOf(packageName, files) !== 'other';
    if (!project || !fits) return undefined;
    const today: TodaysSource = {
      linesOf: project.linesOf,
      allPaths: async () => files.map(({ path }) => path),
      find: async () => (await project.find(screen, packageName, item)).findings,
    };
    return followLines(today, screen, item);
  },

  async forget(): Promise<void> {
    watch.stop();
    await clearSourceCache();
    indexer = new SourceIndexer(sourceCache);
    linked = undefined;
  },
};

export type SourceWorker = typeof api;

exposeToPage(api);
