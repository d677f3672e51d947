import { proxy, type Remote } from 'comlink';
import { InputError, messageOf } from '../../core/errors';
import type { Synced } from '../../core/files/page-folder';
import type { SessionContents } from '../../core/files/read-folder';
import type { PageAction } from '../../core/schema/request';
import { SHIM_OWNER } from '../../core/schema/web';
import { adoptSession, fastForwardSession } from '../../core/files/intake';
import type { Sharing, Standing } from '../../storage/database';
import { sessionStamp } from '../../storage/sessions';
import { ensureSetting, readSetting, removeSetting, writeSetting } from '../../storage/settings';
import { shelf } from '../../storage/shelf';
import type { FolderListener, FolderState, FolderWorker } from '../../workers/folder';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { connectWorker, stopWorker } from '../frame/worker';
import { sessions } from '../sessions/sessions.svelte';

/** The linked project's `.fixthis/`, through which the page and the agents meet. */
class Folder {
  /** Absent without a link, and for a folder that the browser can only read. */
  sharing = $state.raw<Sharing>();
  state = $state.raw<FolderState>();
  /** How the session on show stands with the folder. */
  readonly standing = $derived(this.sharing?.sessions[sessions.current?.sessionId ?? '']);
  /** Carries out an agent's request. */
  perform?: (action: PageAction) => Promise<unknown>;

  #owner = '';
  #thread?: Worker;
  #remote?: Remote<FolderWorker>;

  get worker(): Remote<FolderWorker> {
    if (this.#remote) return this.#remote;
    throw new InputError('No project folder is linked. Press "Link project" first.');
  }

  /** Takes up the project that is linked now. */
  async attach(): Promise<void> {
    const [{ handle } = {}, stored] = await Promise.all([
      readSetting('project'),
      readSetting('sharing'),
    ]);
    const same = handle && stored && (await stored.handle.isSameEntry(handle).catch(() => false));
    if (this.#thread) stopWorker(this.#thread);
    this.#thread = this.#remote = this.state = undefined;
    await this.#store(
      handle && { ...(same ? stored : { sessions: {}, agentMayUsePhone: false }), handle },
    );
    if (!handle) return;
    this.#owner = await ensureSetting('databaseId', newId);
    this.#thread = new Worker(new URL('../../workers/folder.ts', import.meta.url), {
      type: 'module',
    });
    this.#remote = connectWorker(this.#thread);
    this.follow();
    const state = await this.#remote.start(handle, this.#owner, proxy(this.#listener()));
    this.state ??= state;
    if (same || state.access === 'none') return;
    // A folder that was linked before still holds this browser's sessions.
    for (const sessionId of await this.#remote.owned())
      if (await sessionStamp(sessionId)) await this.#stand(sessionId, 'owned');
  }

  follow(): void {
    const [shared = {}, shown] = [this.sharing?.sessions, sessions.current?.sessionId];
    void this.#remote?.follow(shared, shown);
  }

  /** The browser asks only straight after a click. */
  async allow(mode: FileSystemPermissionMode = 'readwrite'): Promise<boolean> {
    return (await this.sharing?.handle.requestPermission({ mode })) === 'granted';
  }

  async letAgentUsePhone(agentMayUsePhone: boolean): Promise<void> {
    if (!this.sharing || (agentMayUsePhone && !(await this.allow()))) return;
    await this.#store({ ...this.sharing, agentMayUsePhone });
  }

  /** Writes a session, and keeps it in step from then on. What a shim unpacked gives way to its page. */
  async share(sessionId: string): Promise<void> {
    try {
      if (!this.sharing?.sessions[sessionId]) {
        if ((await this.worker.ownerOf(sessionId)) === SHIM_OWNER)
          await this.worker.takeOver(sessionId);
        await this.#stand(sessionId, 'new');
      }
      await this.worker.flush(sessionId);
    } catch (error) {
      const message = `The project folder could not be written. ${messageOf(error)} Your work is kept in this browser.`;
      throw new InputError(message, { cause: error });
    }
  }

  /** Brings one of the folder's sessions into the page. False if the folder has none such. */
  async load(sessionId: string): Promise<boolean> {
    if (this.sharing?.sessions[sessionId]) return true;
    const owner = await this.worker.load(sessionId);
    if (owner) await this.#stand(sessionId, owner === this.#owner ? 'owned' : 'foreign');
    return owner !== undefined;
  }

  async takeOver(sessionId: string): Promise<void> {
    if (!(await this.allow())) return;
    await this.worker.takeOver(sessionId);
    await this.#stand(sessionId, 'owned');
  }

  /** Stops keeping a session in step, and removes the folder's copy if that is this page's. */
  async forget(sessionId: string): Promise<void> {
    const standing = this.sharing?.sessions[sessionId];
    if (!standing) return;
    const removes = standing !== 'foreign' && (await this.allow());
    await this.#stand(sessionId, undefined);
    if (removes) await this.worker.remove(sessionId);
  }

  #listener(): FolderListener {
    return {
      state: (state) => (this.state = state),
      records: (sessionId, records) => sessions.addRecords(sessionId, records),
      synced: (sessionId, synced) => this.#synced(sessionId, synced),
      adopt: (contents) => this.#adopt(contents),
      perform: async (action) => this.perform?.(action),
    };
  }

  async #synced(sessionId: string, synced?: Synced): Promise<void> {
    const before = this.sharing?.sessions[sessionId];
    if (!before || !synced) return this.#stand(sessionId, undefined);
    const { ahead, records, created, owner } = synced;
    if (ahead) await sessions.takeIn(() => fastForwardSession(shelf, ahead));
    if (records.length > 0) await sessions.addRecords(sessionId, records);
    if (created && before === 'owned')
      notices.note(
        'The feedback was gone from the project’s .fixthis folder, so it was written again.',
      );
    await this.#stand(sessionId, owner === this.#owner ? 'owned' : 'foreign');
  }

  async #adopt(contents: SessionContents): Promise<void> {
    if (await sessions.takeIn(() => adoptSession(shelf, contents))) {
      notices.note(
        'This session had been changed both here and in the folder. This browser’s version is now a copy in History.',
      );
    }
  }

  async #stand(sessionId: string, standing: Standing | undefined): Promise<void> {
    if (!this.sharing || this.sharing.sessions[sessionId] === standing) return;
    const others = Object.entries(this.sharing.sessions).filter(([id]) => id !== sessionId);
    await this.#store({
      ...this.sharing,
      sessions: { ...Object.fromEntries(others), ...(standing && { [sessionId]: standing }) },
    });
  }

  async #store(sharing: Sharing | undefined): Promise<void> {
    this.sharing = sharing;
    const standings = sharing?.sessions ?? {};
    sessions.foreign = Object.keys(standings).filter((id) => standings[id] === 'foreign');
    this.follow();
    await (sharing ? writeSetting('sharing', sharing) : removeSetting('sharing'));
  }
}

export const folder = new Folder();
