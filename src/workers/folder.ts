import { pause } from '../adb/transport/deadline';
import { evidenceBytes } from '../core/files/evidence-size';
import { readFolders } from '../core/files/read-folder';
import { summarize } from '../core/session/session';
import type { Settings } from '../storage/database';
import { HandleTree } from '../storage/handle-tree';
import { sessionStore } from '../storage/session-store';
import { sessionStamp } from '../storage/sessions';
import { FolderSync, type FolderListener } from '../workflows/page/folder-sync';
import { exposeToPage } from './expose';

// The polling runs in a worker because its timers keep their pace in a hidden tab.
let sync: FolderSync;

const api = {
  start({ handle, sessions }: Settings['sharing'], owner: string, page: FolderListener) {
    const tree = new HandleTree(handle);
    const local = { stamp: sessionStamp, load: sessionStore.load };
    const clock = { now: Date.now, pause };
    const access = () => tree.access();
    sync = new FolderSync({ tree, access, local, page, clock }, owner, sessions);
    return sync.start();
  },
  reclaim: () => sync.reclaim(),
  follow: (sessionId?: string) => sync.follow(sessionId),
  share: (sessionId: string) => sync.share(sessionId),
  load: (sessionId: string) => sync.load(sessionId),
  takeOver: (sessionId: string) => sync.takeOver(sessionId),
  forget: (sessionId: string, removesFolder: boolean) => sync.forget(sessionId, removesFolder),
  agentWaits: (progress?: string) => sync.agentWaits(progress),
  evidenceBytes: () => evidenceBytes(sync.ports.tree),

  async list() {
    const { folders, skipped } = await readFolders(sync.ports.tree);
    return { summaries: folders.map(({ session }) => summarize(session)), skipped };
  },
};

export type FolderWorker = typeof api;

exposeToPage(api);
