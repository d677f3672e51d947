import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf } from '../../core/handoff/format';
import { LimitError } from '../../core/limits';
import { distinct } from '../../core/lists';
import type { Item } from '../../core/schema/item';
import type { Properties } from '../../core/schema/property';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import { findScreen } from '../../core/session/session';
import type { ScreenExplanation } from '../../core/source/explanation';
import { withExplanation } from '../../core/source/explanation-text';
import { linkProject, type ProjectIndex } from '../../core/source/index/link';
import type { OutlinedFile } from '../../core/source/index/read-project';
import type { SourceTree } from '../../core/source/index/walk';
import type { ItemSource } from '../../core/source/item-source';
import { applicationIds } from '../../core/source/ownership';
import { projectLines } from '../../core/source/stale';
import { lookUpItems } from '../../workflows/attach-sources';
import { followLines, type TodaysSource } from '../../workflows/follow-lines';
import { SourceIndexer } from '../../workflows/source-indexer';
import { SourceLookup } from '../../workflows/source-lookup';
import { withFindings } from '../../core/target/reliability';
import { CacheFile } from './cache-file';
import { AnswerCache, outlineCache } from './source-cache';
import { sourceTree } from './source-tree';

type Answer = ItemSource & { explanation: ScreenExplanation };

/** The source of the project that the shim serves. It is indexed on first need, and kept up to date. */
export class ProjectSource {
  readonly tree: SourceTree;
  readonly #indexer: SourceIndexer;
  readonly #answers: AnswerCache<Answer>;
  /** The project as the latest `attach` saw it. */
  #lookup?: Promise<SourceLookup>;
  #tooLarge = false;

  constructor(root: string) {
    this.tree = sourceTree(root);
    this.#indexer = new SourceIndexer(outlineCache(new CacheFile('index', root)));
    this.#answers = new AnswerCache(new CacheFile('answers', root));
  }

  /** Items without candidates get them, and stored ones are checked against today's files. */
  async attach(session: Session): Promise<Session> {
    this.#lookup = undefined;
    const linesOf = projectLines(this.tree);
    const allPaths = async (): Promise<string[]> =>
      (await this.#current()).index.files.map(({ path }) => path);
    const unexplained = new Map<Item, ScreenExplanation>();
    const find: TodaysSource['find'] = async (screen, item) => {
      const answer = await this.#answer(session, screen, item);
      if (answer?.findings.sourceCandidates.length === 0) unexplained.set(item, answer.explanation);
      return answer?.findings;
    };
    const bare = session.items.filter((item) => item.sourceCandidates.length === 0);
    const found = await lookUpItems(session, bare, find);

    const items: Item[] = [];
    for (const item of session.items) {
      const screen = findScreen(session, item.screenId);
      const findings = found.get(item);
      const sourced = findings ? withFindings(item, findings, screen) : item;
      const checked = await followLines({ linesOf, allPaths, find }, screen, sourced);
      const explanation = findings && unexplained.get(item);
      items.push(explanation ? withExplanation(checked, explanation) : checked);
    }
    const indexed = new Set([...found.keys()].map(({ screenId }) => screenId));
    const screens = session.screens.map((screen) =>
      indexed.has(screen.screenId) ? { ...screen, sourceIndexAvailable: true } : screen,
    );
    return { ...session, screens, items };
  }

  /** For an item that `attach` returned. They are not stored, so they are always those of today's files. */
  async properties(session: Session, item: Item): Promise<Properties | undefined> {
    const screen = findScreen(session, item.screenId);
    const [first] = item.sourceCandidates;
    if (!screen || !first || first.stale) return undefined;
    const answer = await this.#answer(session, screen, item);
    // If the screen now fits another file best, those are the properties of another element.
    const [now] = answer?.findings.sourceCandidates ?? [];
    return now && pathOf(now) === pathOf(first) ? answer?.properties : undefined;
  }

  #current(): Promise<SourceLookup> {
    return (this.#lookup ??= this.#indexWithinLimits().then(
      (index) => new SourceLookup(index, projectLines(this.tree)),
    ));
  }

  async #answer({ packageName }: Session, screen: Screen, item: Item): Promise<Answer | undefined> {
    const lookup = await this.#current();
    if (lookup.index.files.length === 0) return undefined;
    const { target, selectedNode, selection, tap, comment, confirmedSource, marks, wholeScreen } =
      item;
    const question = {
      target,
      selectedNode,
      selection,
      tap,
      comment,
      confirmedSource,
      marks,
      wholeScreen,
    };
    const asked = [
      packageName,
      { ...screen, screenshot: undefined, sourceIndexAvailable: undefined },
      question,
    ];
    return this.#answers.get(lookup.index, asked, async () => ({
      ...(await lookup.find(screen, packageName, question)),
      explanation: lookup.explain(screen, packageName),
    }));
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
