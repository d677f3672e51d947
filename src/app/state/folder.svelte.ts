import { proxy, type Remote } from 'comlink';
import { InputError, messageOf } from '../../core/errors';
import { followSession } from '../../core/files/intake';
import type { Item } from '../../core/schema/item';
import type { PageAction } from '../../core/schema/request';
import { isAbandoned } from '../../core/session/claims';
import { databaseId } from '../../storage/settings';
import type { FolderWorker } from '../../workers/folder';
import type { AgentWaits } from '../../workflows/page/agent-job';
import { phoneNotAllowed } from '../../workflows/page/lend-phone';
import type { FolderListener, FolderState } from '../../workflows/page/folder-sync';
import type { Ports } from '../../workflows/page/ports';
import { newId } from '../browser/ids';
import type { Notices } from './notices.svelte';
import type { Sessions } from './sessions.svelte';
import type { Sharing } from './sharing.svelte';

interface Needs {
  notices: Notices;
  questions: Ports['questions'];
  sessions: Sessions;
  sharing: Sharing;
  /** A worker serves one folder, and ends with the link. */
  connect(unlinked: AbortSignal): Remote<FolderWorker>;
  answer(action: PageAction, withdrawn: AbortSignal, waits: AgentWaits): Promise<unknown>;
}

/** The page's end of the folder worker, which keeps the linked project's `.fixthis/` in step. */
export class Folder {
  state = $state.raw<FolderState>();
  /** Set while an agent's request is carried out. Aborting it withdraws the permission. */
  #request = $state.raw<AbortController>();
  #link?: { worker: Remote<FolderWorker>; unlinked: AbortController };

  constructor(private readonly needs: Needs) {}

  get agentMayUsePhone(): boolean {
    return this.needs.sharing.agreed?.agentMayUsePhone ?? false;
  }

  get agentBusy(): boolean {
    return this.#request !== undefined;
  }

  get worker(): Remote<FolderWorker> {
    if (this.#link) return this.#link.worker;
    throw new InputError('No project folder is linked. Press "Link project" first.');
  }

  /** Takes up the project that is linked now. */
  async attach(): Promise<void> {
    const { sharing, connect } = this.needs;
    const owner = await databaseId(newId);
    this.#link?.unlinked.abort();
    this.#link = this.state = undefined;
    const same = await sharing.restore();
    if (!sharing.agreed) return;
    const unlinked = new AbortController();
    const worker = connect(unlinked.signal);
    this.#link = { worker, unlinked };
    const started = worker.start(sharing.agreed, owner, proxy(this.#listener()));
    this.follow();
    await started;
    if (!same) await worker.reclaim();
  }

  /** Tells the worker which session is on show. For an effect. */
  follow(): void {
    const { sessionId } = this.needs.sessions.current ?? {};
    void this.#link?.worker.follow(sessionId);
  }

  /** The browser asks only straight after a click. */
  async allow(mode: FileSystemPermissionMode = 'readwrite'): Promise<boolean> {
    return (await this.needs.sharing.agreed?.handle.requestPermission({ mode })) === 'granted';
  }

  async letAgentUsePhone(agentMayUsePhone: boolean): Promise<void> {
    if (!agentMayUsePhone) this.#request?.abort(phoneNotAllowed());
    else if (!(await this.allow())) return;
    await this.needs.sharing.update({ agentMayUsePhone });
  }

  async share(sessionId: string): Promise<void> {
    try {
      await this.worker.share(sessionId);
    } catch (error) {
      const message = `The project folder could not be written. ${messageOf(error)} Your work is kept in this browser.`;
      throw new InputError(message, { cause: error });
    }
  }

  shares(sessionId: string): boolean {
    return this.needs.sharing.ownershipOf(sessionId) !== undefined;
  }

  /** Only the linked folder shows which agents are alive. */
  agentIsGone(sessionId: string, item: Item): boolean {
    const live = this.state?.liveServers;
    return live !== undefined && this.shares(sessionId) && isAbandoned(item, live);
  }

  load(sessionId: string): Promise<boolean> {
    return this.worker.load(sessionId);
  }

  async takeOver(sessionId: string): Promise<void> {
    if (await this.allow()) await this.worker.takeOver(sessionId);
  }

  /** Stops keeping a session in step, and removes the folder's copy if that is this page's. */
  async forget(sessionId: string): Promise<void> {
    const ownership = this.needs.sharing.ownershipOf(sessionId);
    if (ownership)
      await this.worker.forget(sessionId, ownership !== 'foreign' && (await this.allow()));
  }

  async evidenceBytes(): Promise<number> {
    return this.state?.access === 'write' ? this.worker.evidenceBytes().catch(() => 0) : 0;
  }

  #listener(): FolderListener {
    const { notices, sessions, sharing, answer } = this.needs;
    return {
      state: async (state) => void (this.state = state),
      ownership: (all) => sharing.update({ sessions: all }),
      records: (sessionId, records) => sessions.addRecords(sessionId, records),
      advance: (later) => sessions.takeIn((store) => followSession(store, later)),
      adopt: async (theirs) =>
        (await import('../../workflows/page/merge')).adoptFromFolder(this.needs, theirs),
      rewritten: async () =>
        notices.note(
          'The feedback was gone from the project’s .fixthis folder, so it was written again.',
        ),
      perform: (action) => {
        this.#request = new AbortController();
        const waits: AgentWaits = (progress) => this.worker.agentWaits(progress);
        return answer(action, this.#request.signal, waits).finally(
          () => (this.#request = undefined),
        );
      },
    };
  }
}
