import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LimitError } from '../../core/limits';
import { distinct } from '../../core/lists';
import type { Item } from '../../core/schema/item';
import type { Properties } from '../../core/schema/property';
import type { Session } from '../../core/schema/session';
import { findScreen } from '../../core/session/session';
import type { SourceCache } from '../../core/source/index/cache';
import { withExplanation } from '../../core/source/explanation-text';
import { linkProject, type ProjectIndex } from '../../core/source/index/link';
import type { OutlinedFile } from '../../core/source/index/read-project';
import type { SourceTree } from '../../core/source/index/walk';
import { applicationIds } from '../../core/source/ownership';
import { projectLines } from '../../core/source/stale';
import { lookUpItems } from '../../workflows/attach-sources';
import { followLines, type TodaysSource } from '../../workflows/follow-lines';
import { SourceIndexer } from '../../workflows/source-indexer';
import { SourceLookup } from '../../workflows/source-lookup';
import { withFindings } from '../../core/target/reliability';

/** The source of the project that the shim serves. It is indexed on first need, and kept up to date. */
export class ProjectSource {
  readonly #indexer: SourceIndexer;
  #tooLarge = false;

  constructor(
    readonly tree: SourceTree,
    cache: SourceCache,
  ) {
    this.#indexer = new SourceIndexer(cache);
  }

  /** Items without candidates get them, and stored ones are checked against today's files. */
  async attach(session: Session): Promise<Session> {
    const linesOf = projectLines(this.tree);
    let indexing: Promise<ProjectIndex> | undefined;
    const index = (): Promise<ProjectIndex> => (indexing ??= this.#indexWithinLimits());
    const allPaths = async (): Promise<string[]> => (await index()).files.map(({ path }) => path);
    let lookup: SourceLookup | undefined;
    const find: TodaysSource['find'] = async (screen, item) => {
      lookup ??= new SourceLookup(await index(), linesOf);
      return lookup.index.files.length > 0
        ? (await lookup.find(screen, session.packageName, item)).findings
        : undefined;
    };
    const bare = session.items.filter((item) => item.sourceCandidates.length === 0);
    const found = await lookUpItems(session, bare, find);

    const items: Item[] = [];
    for (const item of session.items) {
      const screen = findScreen(session, item.screenId);
      const findings = found.get(item);
      const sourced = findings ? withFindings(item, findings, screen) : item;
      const checked = await followLines({ linesOf, allPaths, find }, screen, sourced);
      const isLost = screen && findings?.sourceCandidates.length === 0;
      const explanation = isLost && lookup?.explain(screen, session.packageName);
      items.push(explanation ? withExplanation(checked, explanation) : checked);
    }
    const indexed = new Set([...found.keys()].map(({ screenId }) => screenId));
    const screens = session.screens.map((screen) =>
      indexed.has(screen.screenId) ? { ...screen, sourceIndexAvailable: true } : screen,
    );
    return { ...session, screens, items };
  }

  /** They are not stored with an item, so they are always those of today's files. */
  async properties(session: Session, item: Item): Promise<Properties | undefined> {
    const screen = findScreen(session, item.screenId);
    if (!screen || item.sourceCandidates.length === 0) return undefined;
    const lookup = new SourceLookup(await this.#indexWithinLimits(), projectLines(this.tree));
    return (await lookup.find(screen, session.packageName, item)).properties;
  }

  async files(): Promise<OutlinedFile[]> {
    return (await this.#refresh()).files;
  }

  async applicationIds(): Promise<string[]> {
    return distinct(applicationIds(await this.files()));
  }

  /** The source files under `root` that were written after a time, the newest first. */
  async changedSince(epochMillis: number, root: string): Promise<string[]> {
    return (await this.files())
      .map(({ path }) => ({
        path,
        at: statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0,
      }))
      .filter(({ at }) => at > epochMillis)
      .sort((a, b) => b.at - a.at)
      .map(({ path }) => path);
  }

  /** Feedback stays readable, without candidates, in a project that is too large to index. */
  async #indexWithinLimits(): Promise<ProjectIndex> {
    try {
      if (!this.#tooLarge) return await this.#refresh();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.#tooLarge = true;
      console.error(`No source lines are looked up. ${error.message}`);
    }
    return linkProject([]);
  }

  async #refresh(): Promise<ProjectIndex> {
    await this.#indexer.refresh(this.tree);
    return this.#indexer.index;
  }
}
