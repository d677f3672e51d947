import { InputError, messageOf } from '../../core/errors';
import { readJson, unlessDamaged, type FileTree } from '../../core/files/file-tree';
import { SESSIONS_DIR, SHIM_FILE } from '../../core/session/layout';
import { syncFolder, takeOver } from '../../core/files/page-folder';
import {
  folderStamp,
  readContents,
  readFolder,
  readOwner,
  type SessionContents,
} from '../../core/files/read-folder';
import { readRecords, type RecordCache } from '../../core/files/record-files';
import { acceptRequests, type AcceptedRequest, type Clock } from '../../core/files/requests';
import { liveServers } from '../../core/files/server-files';
import { removeFolder, type Writer } from '../../core/files/write-folder';
import { queue } from '../../core/queue';
import type { PageAction } from '../../core/schema/request';
import {
  SHIM_OWNER,
  ShimFile,
  UPSTREAM_OWNER,
  type AgentRecord,
  type Ownership,
} from '../../core/schema/web';

export interface FolderState {
  access: 'none' | 'read' | 'write';
  /** Why the folder is behind, if that is not its permission. */
  problem?: string;
  shim?: ShimFile;
  /** The ids of the MCP servers whose heartbeat goes on. Absent if the folder cannot be read. */
  liveServers?: string[];
}

/** Sessions are written to the database by the page alone, so all that is read here goes through it. */
export interface FolderListener {
  state(state: FolderState): Promise<void>;
  ownership(sessions: Record<string, Ownership>): Promise<void>;
  records(sessionId: string, records: AgentRecord[]): Promise<void>;
  /** The folder's session has changes that the page lacks. */
  advance(later: SessionContents): Promise<void>;
  /** The folder's session is merged with the page's. */
  adopt(theirs: SessionContents): Promise<void>;
  /** A session's folder was deleted, and has been written again. */
  rewritten(): Promise<void>;
  perform(action: PageAction): Promise<unknown>;
}

export interface FolderPorts {
  tree: FileTree;
  access(): Promise<FolderState['access']>;
  /** The page's sessions. A stamp changes whenever its session does. */
  local: {
    stamp(sessionId: string): Promise<string | undefined>;
    load(sessionId: string): Promise<SessionContents | undefined>;
  };
  page: FolderListener;
  clock: Clock;
}

/** FileSystemObserver stops for good when its folder is deleted, so the folder is polled. */
const POLL_MS = 250;
/** Sessions that are not on show are looked at in every so many rounds. */
const OTHERS_EVERY = 12;
const DELETION_MS = 700;

/** Keeps the shared sessions in step with one project's `.fixthis/`, and takes the agents' requests. */
export class FolderSync {
  #state: FolderState = { access: 'none' };
  #shown = '';
  readonly #shared: Map<string, Ownership>;
  readonly #writes = queue();
  readonly #phoneWork = queue();
  readonly #stamps = new Map<string, string>();
  readonly #problems = new Map<string, string>();
  /** Sessions whose folder was found deleted, until it is whole again. */
  readonly #deleted = new Set<string>();
  readonly #cache: RecordCache = new Map();
  readonly #delivered = new WeakSet<AgentRecord>();
  readonly #seenRequests = new Set<string>();
  readonly #requests = new Set<AcceptedRequest>();
  #inHand?: AcceptedRequest;

  /** @param owner the id of this browser's database */
  constructor(
    readonly ports: FolderPorts,
    readonly owner: string,
    shared: Record<string, Ownership>,
  ) {
    this.#shared = new Map(Object.entries(shared));
  }

  /** Resolves once the page knows the folder's state, and goes on until `stopped`. */
  async start(stopped?: AbortSignal): Promise<void> {
    await this.#refreshState().catch(() => {});
    await this.ports.page.state(this.#state);
    const repeat = async (step: (round: number) => Promise<void>): Promise<void> => {
      for (let round = 0; !stopped?.aborted; round++) {
        // Whatever fails here also fails a sync, which reports it.
        await step(round).catch(() => {});
        await this.ports.clock.pause(POLL_MS);
      }
    };
    void repeat((round) => this.#syncRound(round));
    void repeat(() => this.#serveRequests());
    void repeat(() => this.#pullRecords(this.#shown));
  }

  /** The session on show is looked at most often. */
  follow(sessionId = ''): void {
    this.#shown = sessionId;
  }

  /** Shares again the sessions that this browser wrote when the folder was last linked. */
  async reclaim(): Promise<void> {
    const { tree, local } = this.ports;
    for (const sessionId of this.#state.access === 'none' ? [] : await tree.list(SESSIONS_DIR)) {
      const owner = await readOwner(tree, sessionId).catch(unlessDamaged);
      if (owner === this.owner && (await local.stamp(sessionId)))
        await this.#set(sessionId, 'owned');
    }
  }

  /** Resolves once the folder holds the session as it is stored now, or is known to be another's. */
  async share(sessionId: string): Promise<void> {
    if (!this.#shared.has(sessionId)) {
      // What a shim unpacked from a bundle gives way to the page that made the bundle.
      if ((await readOwner(this.ports.tree, sessionId)) === SHIM_OWNER)
        await this.takeOver(sessionId);
      else await this.#set(sessionId, 'new');
    }
    await this.#writes(async () => {
      await this.#refreshState();
      if (this.#state.access !== 'write')
        throw new InputError('The browser has no permission to write there.');
      this.#stamps.delete(sessionId);
      await this.#sync(sessionId);
    });
  }

  /** Brings one of the folder's sessions into the page. False if the folder has none such. */
  async load(sessionId: string): Promise<boolean> {
    const { tree, page } = this.ports;
    const ownership = this.#shared.get(sessionId);
    if (ownership && ownership !== 'foreign') return true;
    const folder = await readFolder(tree, sessionId);
    if (!folder) return ownership !== undefined;
    if (!ownership) {
      await page.adopt(await readContents(tree, folder));
      await this.#set(sessionId, folder.owner === this.owner ? 'owned' : 'foreign');
    }
    // An agent opens an empty session for the reviewer to fill.
    const empty = folder.owner === SHIM_OWNER && folder.session.screens.length === 0;
    if (empty && this.#state.access === 'write') await this.takeOver(sessionId);
    return true;
  }

  async takeOver(sessionId: string): Promise<void> {
    const { tree, page, local } = this.ports;
    await this.#writes(() =>
      takeOver(tree, sessionId, this.#writer(), async (theirs) => {
        await page.adopt(theirs);
        return (await local.load(sessionId)) ?? theirs;
      }),
    );
    await this.#set(sessionId, 'owned');
  }

  /** Stops keeping a session in step. */
  async forget(sessionId: string, removesFolder: boolean): Promise<void> {
    await this.#set(sessionId, undefined);
    if (removesFolder)
      await this.#writes(() => removeFolder(this.ports.tree, sessionId, this.owner));
  }

  /** Whether the agent still waits for the request that the page is carrying out. */
  async agentWaits(progress?: string): Promise<boolean> {
    return (await this.#inHand?.shimWaits(progress)) ?? false;
  }

  #writer(): Writer {
    return { owner: this.owner, root: this.#state.shim?.projectRoot, cache: this.#cache };
  }

  async #set(sessionId: string, ownership: Ownership | undefined): Promise<void> {
    if (this.#shared.get(sessionId) === ownership) return;
    if (ownership) this.#shared.set(sessionId, ownership);
    else this.#shared.delete(sessionId);
    await this.ports.page.ownership(Object.fromEntries(this.#shared));
  }

  async #report(changes: Partial<FolderState>): Promise<void> {
    const next = { ...this.#state, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.#state)) return;
    this.#state = next;
    await this.ports.page.state(next);
  }

  async #refreshState(): Promise<void> {
    const { tree, clock } = this.ports;
    const access = await this.ports.access();
    if (access === 'none') return this.#report({ access, liveServers: undefined });
    // An agent whose file went with a deleted folder is still there.
    const shim =
      (await readJson(tree, SHIM_FILE, ShimFile).catch(unlessDamaged)) ?? this.#state.shim;
    await this.#report({ access, shim, liveServers: await liveServers(tree, clock.now()) });
  }

  async #deliver(sessionId: string, records: AgentRecord[]): Promise<void> {
    if (records.length === 0) return;
    // The page must know of a claim's server before the claim, or it would show it as gone.
    await this.#refreshState();
    await this.ports.page.records(sessionId, records);
  }

  async #sync(sessionId: string): Promise<void> {
    const { tree, local, page, clock } = this.ports;
    const before = await local.stamp(sessionId);
    const stamp = `${before} ${this.#writer().root} ${await folderStamp(tree, sessionId)}`;
    const ownership = this.#shared.get(sessionId);
    const { access } = this.#state;
    const allowed = access === 'write' || (access === 'read' && ownership === 'foreign');
    if (!ownership || !allowed || this.#stamps.get(sessionId) === stamp) return;
    if (ownership !== 'new' && !(await readOwner(tree, sessionId))) {
      if (ownership === 'foreign') return this.#set(sessionId, undefined);
      // Whoever is deleting the folder would fail on files that come back meanwhile.
      await clock.pause(DELETION_MS);
    }
    const contents = await local.load(sessionId);
    if (!contents) return;
    let missing = false;
    const { owner, ahead, records, created } = await syncFolder(tree, contents, {
      ...this.#writer(),
      // A deletion can take web.json first, and what is left then looks like FixThis's own.
      replaces: ownership === 'owned' ? UPSTREAM_OWNER : undefined,
      onMissing: () => {
        missing = ownership === 'owned';
        if (missing) this.#deleted.add(sessionId);
      },
    });
    // What lands while a folder is being written is found by one more look, which then writes nothing.
    // The stamp from before a first write would match the folder again once it is deleted.
    this.#stamps.set(sessionId, created || missing ? '' : stamp);
    if (!this.#shared.has(sessionId)) return;
    if (ahead) await page.advance(ahead);
    await this.#deliver(sessionId, records);
    // The deletion may have gone on during this write, so only the next look knows that the folder is whole.
    if (!missing && this.#deleted.delete(sessionId)) await page.rewritten();
    if (this.#shared.has(sessionId))
      await this.#set(sessionId, owner === this.owner ? 'owned' : 'foreign');
    if (ahead && owner === this.owner && before !== (await local.stamp(sessionId)))
      await this.#sync(sessionId);
  }

  async #syncRound(round: number): Promise<void> {
    for (const sessionId of [...this.#shared.keys()]) {
      if (sessionId !== this.#shown && round % OTHERS_EVERY !== 0) continue;
      await this.#writes(() => this.#sync(sessionId)).then(
        () => this.#problems.delete(sessionId),
        (error: unknown) => this.#problems.set(sessionId, messageOf(error)),
      );
    }
    const problems = [...this.#shared.keys()].map((sessionId) => this.#problems.get(sessionId));
    await this.#report({ problem: problems.find(Boolean) });
  }

  /** Far quicker than a whole sync, which may be busy writing. */
  async #pullRecords(sessionId: string): Promise<void> {
    if (!this.#shared.has(sessionId) || this.#state.access === 'none') return;
    const all = await readRecords(this.ports.tree, sessionId, [], this.#cache);
    const records = all.filter((record) => !this.#delivered.has(record));
    await this.#deliver(sessionId, records);
    for (const record of records) this.#delivered.add(record);
  }

  async #serveRequests(): Promise<void> {
    const { tree, page, clock } = this.ports;
    await this.#refreshState();
    if (this.#state.access !== 'write') return;
    for (const request of await acceptRequests(tree, this.owner, this.#seenRequests, clock)) {
      this.#requests.add(request);
      this.#phoneWork(() => {
        this.#inHand = request;
        return request.carryOut((action) => page.perform(action));
      }).catch(() => {});
    }
    for (const request of this.#requests)
      if (!(await request.tend(POLL_MS))) this.#requests.delete(request);
  }
}
