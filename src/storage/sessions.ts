import { agentFile, picturesOf } from '../core/files/layout';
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
  pictures?: Map<string, Blob>;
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

function pictureChanges(tx: Transaction, { before, after, pictures }: Commit): Promise<unknown>[] {
  const { sessionId } = after.session;
  const store = tx.objectStore('pictures');
  const used = new Set(picturesOf(after.session));
  const unused = (before ? picturesOf(before.session) : []).filter((path) => !used.has(path));
  return [
    ...[...(pictures ?? [])].map(([path, blob]) => store.put(blob, [sessionId, path])),
    ...unused.map((path) => store.delete([sessionId, path])),
  ];
}

async function clearTyping(tx: Transaction, typed: string): Promise<void> {
  const settings = tx.objectStore('settings');
  const typing = (await settings.get('typing')) as Settings['typing'] | undefined;
  if (typing?.comment === typed) await settings.delete('typing');
}

/** Stores one change to a session, with its events and pictures, in one transaction. */
export function commitSession(commit: Commit): Promise<void> {
  const { before, after, events, closes } = commit;
  const { screens, items, ...session } = after.session;
  const { sessionId } = session;
  const row = {
    session,
    screenIds: screens.map((screen) => screen.screenId),
    itemIds: items.map((item) => item.itemId),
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
    ...rowChanges(
      tx.objectStore('agentRecords'),
      sessionId,
      [before?.records, after.records],
      agentFile,
    ),
    // `add` fails on a number already taken, so a tab that is behind overwrites nothing.
    ...events.map((event) =>
      tx.objectStore('events').add(event, [sessionId, event.sequenceNumber]),
    ),
    ...pictureChanges(tx, commit),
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

export async function loadPicture(sessionId: string, path: string): Promise<Blob | undefined> {
  return (await database()).get('pictures', [sessionId, path]);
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
