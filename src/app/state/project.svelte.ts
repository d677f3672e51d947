import type { Remote } from 'comlink';
import { messageOf } from '../../core/errors';
import { queue } from '../../core/queue';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import type { SourceQuestion } from '../../core/source/item-source';
import type { ProjectFolder } from '../../storage/project-folder';
import { readSetting, removeSetting, writeSetting } from '../../storage/settings';
import type { DeviceWorker } from '../../workers/device';
import type { SourceWorker } from '../../workers/source';
import type { Ports } from '../../workflows/page/ports';
import type { IndexSummary } from '../../workflows/source-indexer';
import type { SourceAnswer } from '../../workflows/source-lookup';

interface Needs extends Pick<Ports, 'notices' | 'questions'> {
  device: Remote<DeviceWorker>;
  source: Remote<SourceWorker>;
}

/** The linked project and its index, which lives in the source worker. */
export class Project {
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
  #folder = $state.raw<ProjectFolder>();
  /** False for a folder input's files, which can only be chosen again. */
  readonly rereadable = $derived(this.#folder !== undefined && !(this.#folder instanceof Map));
  readonly #inTurn = queue();

  constructor(private readonly needs: Needs) {}

  /** Whether a session has a project to be looked up in. */
  covers({ simulated, packageName }: Session): boolean {
    return (
      Boolean(simulated || this.summary?.files) || Object.hasOwn(this.#appIndexes, packageName)
    );
  }

  async restore(): Promise<void> {
    const { name, handle } = (await readSetting('project')) ?? {};
    if (!name) return;
    this.name = name;
    this.#folder = handle;
    await this.#inTurn(async () => this.#take(await this.needs.source.restore()));
    await this.refresh();
  }

  /** False if the reviewer backed out. `refresh` then reads the folder. */
  async link(name: string, folder: ProjectFolder): Promise<boolean> {
    if (!(await this.needs.source.hasSource(folder)) && !(await this.#linksWithoutSource(name)))
      return false;
    const same =
      name === this.name &&
      (folder instanceof Map ||
        (this.#folder instanceof FileSystemHandle && (await folder.isSameEntry(this.#folder))));
    if (!same) await this.unlink();
    await writeSetting('project', { name, handle: folder instanceof Map ? undefined : folder });
    this.name = name;
    this.#folder = folder;
    return true;
  }

  async unlink(): Promise<void> {
    this.cancel();
    await this.#inTurn(async () => {
      await Promise.all([removeSetting('project'), this.needs.source.forget()]);
      this.name = this.#folder = this.outdated = undefined;
      this.#take(undefined);
    });
  }

  cancel(): void {
    void this.needs.source.cancel();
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
        const summary = await this.needs.source.index(
          folder,
          asked,
          (done, total) => (this.progress &&= { done, total }),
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
        (await this.needs.device.sourceIndex(packageName, this.#appIndexes[packageName])) ?? {};
      if (!stamp || !json) return;
      await this.needs.source.useAppIndex(packageName, stamp, json);
      this.#appIndexes = { ...this.#appIndexes, [packageName]: stamp };
      this.revision++;
    }).catch((error: unknown) =>
      this.needs.notices.problem(
        `The app’s source index could not be read (${messageOf(error).replace(/\.$/, '')}). Link the project’s folder to get source lines.`,
      ),
    );
  }

  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  async follow(
    { packageName, simulated }: Session,
    screen: Screen,
    item: Item,
  ): Promise<Item | undefined> {
    return this.summary && this.needs.source.follow(screen, { packageName, simulated }, item);
  }

  async otherApp(packageName: string): Promise<string | undefined> {
    const ids = this.summary && (await this.needs.source.otherApps(packageName));
    return ids && `“${this.name}” does not seem to build ${packageName}. It builds ${ids[0]}.`;
  }

  /** The demo's screens are looked up in the source that comes with the page, unless a copy is linked. */
  find(
    session: Session,
    screen: Screen,
    question: SourceQuestion,
  ): Promise<SourceAnswer | undefined> {
    const pageBase = session.simulated ? document.baseURI : undefined;
    return this.needs.source.find(screen, session.packageName, question, pageBase);
  }

  #linksWithoutSource(name: string): Promise<boolean | undefined> {
    return this.needs.questions.ask({
      title: `Link “${name}”?`,
      message:
        'It has no Kotlin, Java, Dart, React Native or Android XML source, so no pin would get a line. The right folder is usually the app’s repository.',
      choices: [{ label: 'Link anyway', answer: true }],
    });
  }

  #take(summary: IndexSummary | undefined): void {
    if (summary?.read || summary?.files !== this.summary?.files) this.revision++;
    this.summary = summary;
  }
}
