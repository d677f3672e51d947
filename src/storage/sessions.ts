import { artifactsOf, isEvidence } from '../core/files/layout';
import { recordKey } from '../core/files/record-files';
import { present } from '../core/lists';
import type { DraftWorkspace } from '../core/schema/draft';
import type { SessionEvent } from '../core/schema/event';
import type { Session, SessionSummary } from '../core/schema/session';
import type { AgentRecord } from '../core/schema/web';
import { withAgentRecords } from '../core/session/agent-records';
import type { EventHead } from '../core/session/events';
import { newestFirst, summarize } from '../core/session/session';
import {
  database,
  inSession,
  SESSION_STORES,
  transact,
  type Settings,
  type Transaction,
} from './database';
import { draftRemoval } from './drafts';

export interface StoredSession {
  /** The reviewer's side. The agents' records are applied on top of it, never into it. */
  session: Session;
  records: AgentRecord[];
  head?: EventHead;
}

export interface Commit {
  before?: StoredSession;
  after: StoredSession;
  events: SessionEvent[];
  /** The events replace the stored history, and do not continue it. */
  restarts?: boolean;
  artifacts?: Map<string, Blob>;
  /** A draft that ends with this commit. */
  closes?: DraftWorkspace;
  /** The `typing` setting that this commit uses up, unless more was typed since. */
  typed?: string;
}

/** Writes the rows that are new or changed, which an untouched one's identity rules out. */
function rowChanges<Row>(
  store: {
    put(row: Row, key: [string, string]): Promise<unknown>;
    delete(key: [string, string]): Promise<unknown>;
  },
  sessionId: string,
  [before = [], after]: [Row[] | undefined, Row[]],
  keyOf: (row: Row) => string,
): Promise<unknown>[] {
  const unchanged = new Set(before);
  const kept = new Set(after.map(keyOf));
  return [
    ...after
      .filter((row) => !unchanged.has(row))
      .map((row) => store.put(row, [sessionId, keyOf(row)])),
    ...before
      .filter((row) => !kept.has(keyOf(row)))
      .map((row) => store.delete([sessionId, keyOf(row)])),
  ];
}

function artifactChanges(
  tx: Transaction,
  { before, after, artifacts }: Commit,
): Promise<unknown>[] {
  const { sessionId } = after.session;
  const store = tx.objectStore('artifacts');
  const used = new Set(artifactsOf(after.session));
  const unused = (before ? artifactsOf(before.session) : []).filter((path) => !used.has(path));
  return [
    ...[...(artifacts ?? [])].map(([path, blob]) => store.put(blob, [sessionId, path])),
    ...unused.map((path) => store.delete([sessionId, path])),
  ];
}

async function clearTyping(tx: Transaction, typed: string): Promise<void> {
  const settings = tx.objectStore('settings');
  const typing = (await settings.get('typing')) as Settings['typing'] | undefined;
  if (typing?.comment === typed) await settings.delete('typing');
}

/** Stores one change to a session, with its events and artifacts, in one transaction. */
export function commitSession(commit: Commit): Promise<void> {
  const { before, after, events, closes } = commit;
  const { screens, items, ...session } = after.session;
  const { sessionId } = session;
  const itemIds = new Set(items.map((item) => item.itemId));
  const records = after.records.filter(({ itemId }) => itemIds.has(itemId));
  const row = {
    session,
    screenIds: screens.map((screen) => screen.screenId),
    itemIds: [...itemIds],
    head: after.head,
    summary: summarize(withAgentRecords(after.session, after.records)),
  };
  return transact((tx) => [
    tx.objectStore('sessions').put(row, sessionId),
    ...rowChanges(
      tx.objectStore('screens'),
      sessionId,
      [before?.session.screens, screens],
      (s) => s.screenId,
    ),
    ...rowChanges(
      tx.objectStore('items'),
      sessionId,
      [before?.session.items, items],
      (i) => i.itemId,
    ),
    ...rowChanges(tx.objectStore('agentRecords'), sessionId, [before?.records, records], recordKey),
    ...(commit.restarts ? [tx.objectStore('events').delete(inSession(sessionId))] : []),
    // `add` fails on a number already taken, so a tab that is behind overwrites nothing.
    ...events.map((event) =>
      tx.objectStore('events').add(event, [sessionId, event.sequenceNumber]),
    ),
    ...artifactChanges(tx, commit),
    ...(closes ? draftRemoval(tx, closes) : []),
    ...(commit.typed === undefined ? [] : [clearTyping(tx, commit.typed)]),
  ]);
}

export async function loadSession(sessionId: string): Promise<StoredSession | undefined> {
  const tx = (await database()).transaction(['sessions', 'screens', 'items', 'agentRecords']);
  const row = await tx.objectStore('sessions').get(sessionId);
  if (!row) return undefined;
  const [screens, items, records] = await Promise.all([
    Promise.all(row.screenIds.map((id) => tx.objectStore('screens').get([sessionId, id]))),
    Promise.all(row.itemIds.map((id) => tx.objectStore('items').get([sessionId, id]))),
    tx.objectStore('agentRecords').getAll(inSession(sessionId)),
  ]);
  const session = { ...row.session, screens: present(screens), items: present(items) };
  return { session, records, head: row.head };
}

export async function loadEvents(sessionId: string): Promise<SessionEvent[]> {
  return (await database()).getAll('events', inSession(sessionId));
}

export async function loadArtifact(sessionId: string, path: string): Promise<Blob | undefined> {
  return (await database()).get('artifacts', [sessionId, path]);
}

/** Changes whenever the session or its agent records do. Nothing if there is no such session. */
export async function sessionStamp(sessionId: string): Promise<string | undefined> {
  const db = await database();
  const row = await db.get('sessions', sessionId);
  return row && `${row.head?.eventId} ${await db.count('agentRecords', inSession(sessionId))}`;
}

export async function storedEvidenceBytes(): Promise<number> {
  const db = await database();
  const keys = (await db.getAllKeys('artifacts')).filter(([, key]) => isEvidence(key));
  const blobs = await Promise.all(keys.map((key) => db.get('artifacts', key)));
  return blobs.reduce((sum, blob) => sum + (blob?.size ?? 0), 0);
}

export async function listSessions(): Promise<SessionSummary[]> {
  const rows = await (await database()).getAll('sessions');
  return rows.map((row) => row.summary).sort(newestFirst);
}

export function removeSession(sessionId: string): Promise<void> {
  return transact((tx) => [
    tx.objectStore('sessions').delete(sessionId),
    ...SESSION_STORES.map((name) => tx.objectStore(name).delete(inSession(sessionId))),
  ]);
}
