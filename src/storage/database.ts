import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import type { ChangedPhones } from '../core/connection/changed-phones';
import type { DraftWorkspace } from '../core/schema/draft';
import type { SessionEvent } from '../core/schema/event';
import type { Item } from '../core/schema/item';
import type { AttachedPicture } from '../core/schema/mark';
import type { Root } from '../core/schema/node';
import type { Route } from '../core/schema/route';
import type { Screen } from '../core/schema/screen';
import type { Attachment } from '../core/schema/runtime-evidence';
import type { HandoffBatch, Session, SessionSummary } from '../core/schema/session';
import { FORMAT_VERSION } from '../core/schema/version';
import type { AgentRecord, Ownership } from '../core/schema/web';
import type { EventHead } from '../core/session/events';
import type { Typed } from '../core/session/typed';

/** A session's lists, and the field that names each entry. Every entry has a row of its own. */
export const PART_IDS = {
  screens: 'screenId',
  items: 'itemId',
  handoffBatches: 'batchId',
  runtimeEvidence: 'evidenceId',
} as const;
export type Part = keyof typeof PART_IDS;
export const PARTS = Object.keys(PART_IDS) as Part[];

export interface SessionRow {
  session: Omit<Session, Part>;
  /** The order of each list. */
  ids: Record<Part, string[]>;
  head?: EventHead;
  summary: SessionSummary;
  /** How many items wait for the reviewer. */
  attention: number;
  /** The screens that Overview lists, without the captures of Verify and the agent. */
  reviewedScreens?: number;
}

/** What the reviewer has agreed to for one linked folder. */
interface Sharing {
  handle: FileSystemDirectoryHandle;
  /** The sessions that are kept in step with it. */
  sessions: Record<string, Ownership>;
  agentMayUsePhone: boolean;
}

export interface Settings {
  databaseId: string;
  adbKey: Uint8Array;
  dismissedSuggestions: string[];
  lastSerial: string;
  changedPhones: ChangedPhones;
  recordsSteps: boolean;
  currentSessionId: string;
  /** The linked project. A folder input gives no handle. */
  project: { name: string; handle?: FileSystemDirectoryHandle };
  sharing: Sharing;
  /** For each session, the time of the last change that a bundle holds. */
  bundled: Record<string, number>;
  /** Until it becomes an event. */
  typing: Typed;
  /** Answers and reasons for reopening that are typed and not yet sent. */
  replies: { sessionId: string; itemId: string; text: string; pictures?: AttachedPicture[] }[];
}

/** A key that starts with the session's id, so that one range covers a session. */
type InSession<Rest = string> = [sessionId: string, rest: Rest];

interface Stores extends DBSchema {
  settings: { key: keyof Settings; value: Settings[keyof Settings] };
  sessions: { key: string; value: SessionRow };
  screens: { key: InSession; value: Screen };
  items: { key: InSession; value: Item };
  handoffBatches: { key: InSession; value: HandoffBatch };
  runtimeEvidence: { key: InSession; value: Attachment };
  events: { key: InSession<number>; value: SessionEvent };
  /** By record key. */
  agentRecords: { key: InSession; value: AgentRecord };
  /** Pictures and evidence, by artifact key. */
  artifacts: { key: InSession; value: Blob };
  /** Both by workspace id. A tree is kept apart so that a keystroke does not rewrite it. */
  drafts: { key: InSession; value: DraftWorkspace };
  /** Also holds its route and the draft that a recapture replaced, which no keystroke changes either. */
  draftTrees: {
    key: InSession;
    value: Root[] | { route?: Route } | { draft: DraftWorkspace; picture?: Blob };
  };
}

export const SESSION_STORES = [
  ...PARTS,
  'events',
  'agentRecords',
  'artifacts',
  'drafts',
  'draftTrees',
] as const;
const ALL_STORES: StoreNames<Stores>[] = ['settings', 'sessions', ...SESSION_STORES];

export type Transaction = IDBPTransaction<Stores, StoreNames<Stores>[], 'readwrite'>;

let opening: Promise<IDBPDatabase<Stores>> | undefined;

let beforeClosing = async (): Promise<void> => {};

/** Runs just before this connection gives way to a newer version's. */
export function onUpgradeElsewhere(lastWork: () => Promise<void>): void {
  beforeClosing = lastWork;
}

export function database(): Promise<IDBPDatabase<Stores>> {
  return (opening ??= openDB<Stores>('fixthis-web', FORMAT_VERSION, {
    // Each version so far only adds optional fields, so older rows are read as they are.
    upgrade(db, oldVersion) {
      if (oldVersion === 0) for (const name of ALL_STORES) db.createObjectStore(name);
    },
    blocking() {
      void beforeClosing()
        .catch(() => {})
        .then(async () => (await opening)?.close());
    },
  }));
}

/** Every key of one session. An array sorts after all strings and numbers. */
export function inSession(sessionId: string): IDBKeyRange {
  return IDBKeyRange.bound([sessionId], [sessionId, []]);
}

/** Makes all of the writes or none, and resolves once they are on disk. */
export async function transact(write: (tx: Transaction) => Promise<unknown>[]): Promise<void> {
  const tx = (await database()).transaction(ALL_STORES, 'readwrite', { durability: 'strict' });
  try {
    await Promise.all([...write(tx), tx.done]);
  } catch (error) {
    tx.done.catch(() => {});
    try {
      tx.abort();
    } catch {
      // A failed request has aborted it already.
    }
    throw error;
  }
}
