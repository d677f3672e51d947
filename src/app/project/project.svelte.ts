import { proxy, type Remote } from 'comlink';
import { messageOf } from '../../core/errors';
import { queue } from '../../core/queue';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import type { SourceQuestion } from '../../core/source/item-source';
import type { ProjectFolder } from '../../storage/project-folder';
import { readSetting, removeSetting, writeSetting } from '../../storage/settings';
import type { IndexSummary, SourceAnswer, SourceWorker } from '../../workers/source';
import { phone } from '../connect/phone.svelte';
import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { connectWorker } from '../frame/worker';
import { sessions } from '../sessions/sessions.svelte';

function linksWithoutSource(name: string): Promise<boolean | undefined> {
  return asking.ask({
    title: `Link “${name}”?`,
    message:
      'It has no Kotlin, Java, Dart, React Native or Android XML source, so no pin would get a line. The right folder is usually the app’s repository.',
    choices: [{ label: 'Link anyway', answer: true }],
  });
}

/** The linked project and its index, which lives in the source worker. */
class Project {
  name = $state<string>();
  /** Set while the folder is being read. */
  progress = $state.raw<{ done: number; total: number }>();
  summary = $state.raw<IndexSummary>();
  /** Why the index may be behind the folder. */
  outdated = $state<string>();
  /** Rises whenever the answers may have changed. */
  revision = $state(0);
  /** The stamp of each source index that came from an app's sidekick, by package. */
  #appIndexes = $state.raw<Record<string, string>>({});
  /** Whether the session on show has a project to be looked up in. */
  readonly available = $derived(
    Boolean(sessions.current?.simulated || this.summary?.files) ||
      Object.hasOwn(this.#appIndexes, sessions.current?.packageName ?? ''),
  );

  /** False for a folder input's files, which can only be chosen again. */
  rereadable = $state(false);

  #folder?: ProjectFolder;
  #remote?: Remote<SourceWorker>;
  readonly #inTurn = queue();

  get #worker(): Remote<SourceWorker> {
    return (this.#remote ??= connectWorker(
      new Worker(new URL('../../workers/source.ts', import.meta.url), { type: 'module' }),
    ));
  }

  async restore(): Promise<void> {
    const { name, handle } = (await readSetting('project')) ?? {};
    if (!name) return;
    [this.name, this.#folder, this.rereadable] = [name, handle, handle !== undefined];
    await this.#inTurn(async () => this.#take(await this.#worker.restore()));
    await this.refresh();
  }

  async link(name: string, folder: ProjectFolder): Promise<void> {
    if (!(await this.#worker.hasSource(folder)) && !(await linksWithoutSource(name))) return;
    const same =
      name === this.name &&
      (folder instanceof Map ||
        (this.#folder instanceof FileSystemHandle && (await folder.isSameEntry(this.#folder))));
    if (!same) await this.unlink();
    await writeSetting('project', { name, handle: folder instanceof Map ? undefined : folder });
    [this.name, this.#folder, this.rereadable] = [name, folder, !(folder instanceof Map)];
    await this.refresh(true);
  }

  async unlink(): Promise<void> {
    this.cancel();
    await this.#inTurn(async () => {
      await Promise.all([removeSetting('project'), this.#worker.forget()]);
      this.name = this.#folder = this.outdated = undefined;
      this.#take(undefined);
    });
  }

  cancel(): void {
    void this.#worker.cancel();
  }

  /** Reads the files that changed. @param asked the reviewer asked, so the browser may ask them back */
  async refresh(asked = false): Promise<void> {
    const folder = this.#folder;
    if (!this.name || (this.progress && !asked)) return;
    // What a folder input gave is a snapshot, and cannot be read again.
    if (folder instanceof Map && !asked) return;
    if (!folder) return void (this.outdated = 'Choose the folder again to read what has changed.');
    if (
      !(folder instanceof Map) &&
      (await (asked ? folder.requestPermission() : folder.queryPermission())) !== 'granted'
    ) {
      return void (this.outdated = 'The browser needs your permission to read what has changed.');
    }
    await this.#inTurn(async () => {
      this.progress = { done: 0, total: 0 };
      try {
        const summary = await this.#worker.index(
          folder,
          proxy((done, total) => (this.progress &&= { done, total })),
        );
        this.outdated = summary ? undefined : 'Reading was cancelled.';
        if (summary) this.#take(summary);
      } catch (error) {
        const reason = messageOf(error);
        // A refusal of ours has its own next step, and the browser's errors have none.
        this.outdated =
          error instanceof Error && error.name === 'LimitError'
            ? reason
            : `The folder could not be read (${reason}). Link it again.`;
      } finally {
        this.progress = undefined;
      }
    });
  }

  /** Without a folder, the index that the app carries gives the source lines. */
  takeAppIndex(packageName: string): void {
    void this.#inTurn(async () => {
      if (this.summary?.files) return;
      const { stamp, json } =
        (await phone.worker.sourceIndex(packageName, this.#appIndexes[packageName])) ?? {};
      if (!stamp || !json) return;
      await this.#worker.useAppIndex(packageName, stamp, json);
      this.#appIndexes = { ...this.#appIndexes, [packageName]: stamp };
      this.revision++;
    }).catch((error: unknown) =>
      notices.problem(
        `The app’s source index could not be read (${messageOf(error).replace(/\.$/, '')}). Link the project’s folder to get source lines.`,
      ),
    );
  }

  /** Resolves once no reading is under way. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  /** The demo's screens are looked up in the demo's own project. */
  find(
    session: Session,
    screen: Screen,
    question: SourceQuestion,
  ): Promise<SourceAnswer | undefined> {
    const demoBase = session.simulated ? new URL('demo/', document.baseURI).href : undefined;
    return this.#worker.find(screen, session.packageName, question, demoBase);
  }

  #take(summary: IndexSummary | undefined): void {
    if (summary?.read || summary?.files !== this.summary?.files) this.revision++;
    this.summary = summary;
  }
}

export const project = new Project();
