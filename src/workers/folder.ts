import { pause } from '../adb/deadline';
import { InputError, messageOf } from '../core/errors';
import { readJson, unlessDamaged } from '../core/files/file-tree';
import { EVIDENCE_ROOT, SESSIONS_DIR, SHIM_FILE } from '../core/session/layout';
import { syncFolder, takeOver, type Synced } from '../core/files/page-folder';
import {
  folderStamp,
  readContents,
  readFolder,
  readFolders,
  readOwner,
  type SessionContents,
  type SkippedSession,
} from '../core/files/read-folder';
import { readRecords, type RecordCache } from '../core/files/record-files';
import { acceptRequests } from '../core/files/requests';
import { removeFolder, type Writer } from '../core/files/write-folder';
import { queue } from '../core/queue';
import type { PageAction } from '../core/schema/request';
import { EvidenceManifest } from '../core/schema/runtime-evidence';
import type { SessionSummary } from '../core/schema/session';
import { ShimFile, type AgentRecord } from '../core/schema/web';
import { summarize } from '../core/session/session';
import type { Standing } from '../storage/database';
import { HandleTree } from '../storage/handle-tree';
import { sessionStamp } from '../storage/sessions';
import { shelf } from '../storage/shelf';
import { exposeToPage } from './expose';

export interface FolderState {
  access: 'none' | 'read' | 'write';
  /** Why the folder is behind, if that is not its permission. */
  problem?: string;
  shim?: ShimFile;
}

/** The page is the one writer of its database, so all that is read here goes through it. */
export interface FolderListener {
  state(state: FolderState): void;
  records(sessionId: string, records: AgentRecord[]): Promise<void>;
  /** Without `synced`, the folder that the page was reading is gone. */
  synced(sessionId: string, synced?: Synced): Promise<void>;
  adopt(contents: SessionContents): Promise<void>;
  perform(action: PageAction): Promise<unknown>;
}

// A worker's timers keep their pace in a hidden tab. FileSystemObserver dies with a deleted folder.
const POLL_MS = 250;
/** Sessions that are not on show are looked at in every so many rounds. */
const OTHERS_EVERY = 12;
const DELETION_MS = 700;

let tree: HandleTree;
let owner: string;
let page: FolderListener;
let state: FolderState = { access: 'none' };
let shared: Record<string, Standing> = {};
let shown: string | undefined;

const writes = queue();
const phoneWork = queue();
const stamps = new Map<string, string>();
const problems = new Map<string, string>();
const cache: RecordCache = new Map();
const delivered = new WeakSet<AgentRecord>();
const seenRequests = new Set<string>();

function report(changes: Partial<FolderState>): void {
  const next = { ...state, ...changes };
  if (JSON.stringify(next) !== JSON.stringify(state)) page.state((state = next));
}

function writer(): Writer {
  return { owner, root: state.shim?.projectRoot, cache };
}

async function refreshState(): Promise<void> {
  const allows = async (mode: FileSystemPermissionMode): Promise<boolean> =>
    (await tree.root.queryPermission({ mode })) === 'granted';
  const access = (await allows('readwrite')) ? 'write' : (await allows('read')) ? 'read' : 'none';
  const shim =
    access === 'none' ? undefined : await readJson(tree, SHIM_FILE, ShimFile).catch(unlessDamaged);
  // An agent whose file went with a deleted folder is still there.
  report({ access, shim: shim ?? state.shim });
}

async function sync(sessionId: string): Promise<void> {
  const local = await sessionStamp(sessionId);
  const stamp = `${local} ${writer().root} ${await folderStamp(tree, sessionId)}`;
  const reads = shared[sessionId] === 'foreign';
  if (!shared[sessionId] || stamps.get(sessionId) === stamp || state.access === 'none') return;
  if (state.access === 'read' && !reads) return;
  if (shared[sessionId] !== 'new' && !(await readOwner(tree, sessionId))) {
    if (reads) return page.synced(sessionId);
    // Whoever is deleting the folder would fail on files that come back meanwhile.
    await pause(DELETION_MS);
  }
  const contents = await shelf.load(sessionId);
  if (!contents) return;
  const synced = await syncFolder(tree, contents, writer());
  // What lands while a folder is being written is found by one more look, which then writes nothing.
  stamps.set(sessionId, stamp);
  await page.synced(sessionId, synced);
  if (synced.ahead && synced.owner === owner && local !== (await sessionStamp(sessionId)))
    await sync(sessionId);
}

/** Far quicker than a whole sync, which may be busy writing. */
async function pullRecords(sessionId: string): Promise<void> {
  const records = (await readRecords(tree, sessionId, [], cache)).filter(
    (each) => !delivered.has(each),
  );
  if (records.length > 0) await page.records(sessionId, records);
  for (const record of records) delivered.add(record);
}

async function serveRequests(): Promise<void> {
  for (const carryOut of await acceptRequests(tree, owner, seenRequests, Date.now)) {
    phoneWork(() => carryOut((action) => page.perform(action))).catch(() => {});
  }
}

async function repeat(step: (round: number) => Promise<unknown>): Promise<never> {
  for (let round = 0; ; round++) {
    // Whatever fails here also fails a sync, which reports it.
    await step(round).catch(() => {});
    await pause(POLL_MS);
  }
}

async function syncRound(round: number): Promise<void> {
  for (const sessionId of Object.keys(shared)) {
    if (sessionId !== shown && round % OTHERS_EVERY !== 0) continue;
    await writes(() => sync(sessionId)).then(
      () => problems.delete(sessionId),
      (error: unknown) => problems.set(sessionId, messageOf(error)),
    );
  }
  report({
    problem: Object.keys(shared)
      .map((id) => problems.get(id))
      .find(Boolean),
  });
}

const api = {
  /** A worker serves one folder, and ends with the link. */
  async start(
    handle: FileSystemDirectoryHandle,
    databaseId: string,
    listener: FolderListener,
  ): Promise<FolderState> {
    [tree, owner, page] = [new HandleTree(handle), databaseId, listener];
    await refreshState().catch(() => {});
    void repeat(syncRound);
    void repeat(() =>
      refreshState().then(() => (state.access === 'write' ? serveRequests() : undefined)),
    );
    void repeat(
      async () => shown && shared[shown] && state.access !== 'none' && pullRecords(shown),
    );
    return state;
  },

  follow(sessions: Record<string, Standing>, onShow?: string): void {
    [shared, shown] = [sessions, onShow];
  },

  /** Resolves once the folder holds the session as it is stored now, or is known to be another's. */
  flush: (sessionId: string): Promise<void> =>
    writes(async () => {
      await refreshState();
      if (state.access !== 'write')
        throw new InputError('The browser has no permission to write there.');
      stamps.delete(sessionId);
      await sync(sessionId);
    }),

  ownerOf: (sessionId: string): Promise<string | undefined> => readOwner(tree, sessionId),

  async owned(): Promise<string[]> {
    const names = await tree.list(SESSIONS_DIR);
    const owners = await Promise.all(
      names.map((name) => readOwner(tree, name).catch(unlessDamaged)),
    );
    return names.filter((_, at) => owners[at] === owner);
  },

  async list(): Promise<{ summaries: SessionSummary[]; skipped: SkippedSession[] }> {
    const { folders, skipped } = await readFolders(tree);
    return { summaries: folders.map(({ session }) => summarize(session)), skipped };
  },

  /** Loads a session of the folder into the page. Returns its owner, or nothing if it is not there. */
  async load(sessionId: string): Promise<string | undefined> {
    const folder = await readFolder(tree, sessionId);
    if (folder) await page.adopt(await readContents(tree, folder));
    return folder?.owner;
  },

  takeOver: (sessionId: string): Promise<void> =>
    writes(() =>
      takeOver(tree, sessionId, writer(), async (theirs) => {
        await page.adopt(theirs);
        return (await shelf.load(sessionId)) ?? theirs;
      }),
    ),

  remove: (sessionId: string): Promise<void> => writes(() => removeFolder(tree, sessionId, owner)),

  async evidenceBytes(): Promise<number> {
    let sum = 0;
    for (const session of await tree.list(EVIDENCE_ROOT)) {
      for (const capture of await tree.list(`${EVIDENCE_ROOT}/${session}`)) {
        const manifest = await readJson(
          tree,
          `${EVIDENCE_ROOT}/${session}/${capture}/manifest.json`,
          EvidenceManifest,
        ).catch(unlessDamaged);
        for (const { bytes } of manifest?.files ?? []) sum += bytes;
      }
    }
    return sum;
  },
};

export type FolderWorker = typeof api;

exposeToPage(api);
