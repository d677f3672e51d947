import { artifactsOf, isAttached, isEvidence } from '../core/session/layout';
import { recordKey, withAgentRecords } from '../core/session/agent-records';
import { present } from '../core/lists';
import type { DraftWorkspace } from '../core/schema/draft';
import type { SessionEvent } from '../core/schema/event';
import { SessionSummary, UNKNOWN_PACKAGE, type Session } from '../core/schema/session';
import type { AgentRecord } from '../core/schema/web';
import { removesContent, type EventHead } from '../core/session/events';
import { attentionCount } from '../core/session/rounds';
import { emptySession, newestFirst, reviewedScreens, summarize } from '../core/session/session';
import { artifactWrites, dropUnusedPictures } from './attached-pictures';
import {
  database,
  inSession,
  PART_IDS,
  PARTS,
  SESSION_STORES,
  type Part,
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

export type ListedSession = SessionSummary & { attention: number; reviewedScreens?: number };

export interface Commit {
  before?: StoredSession;
  after: StoredSession;
  events: SessionEvent[];
  /** Earlier events, as they are to be kept from now on. */
  rewritten?: SessionEvent[];
  /** The events replace the stored history, and do not continue it. */
  restarts?: boolean;
  artifacts?: Map<string, Blob>;
  /** A draft that ends with this commit. */
  closes?: DraftWorkspace;
  /** The `typing` setting that this commit uses up, unless more was typed since. */
  typed?: string;
}

function idOf(part: Part, entry: object): string {
  return (entry as Record<string, string>)[PART_IDS[part]] ?? '';
}

/** Writes the rows that are new or changed, by identity: a row that was not touched is the same object. */
function rowChanges<Row extends object>(
  tx: Transaction,
  [name, sessionId]: [Part | 'agentRecords', string],
  [before = [], after]: [Row[] | undefined, Row[]],
  keyOf: (row: Row) => string,
): Promise<unknown>[] {
  if (before === after) return [];
  const store = tx.objectStore(name);
  const changed = after.filter((row, at) => row !== before[at]);
  const replaced = before.filter((row, at) => row !== after[at]);
  const moved = new Set(replaced);
  const kept = new Set(changed.map(keyOf));
  return [
    ...changed
      .filter((row) => !moved.has(row))
      .map((row) => store.put(row as never, [sessionId, keyOf(row)])),
    ...replaced
      .filter((row) => !kept.has(keyOf(row)))
      .map((row) => store.delete([sessionId, keyOf(row)])),
  ];
}

/** Drops the artifacts and the agents' records of what is gone. A draft may still need an attached picture. */
function leftovers(tx: Transaction, { before, after }: Commit): Promise<unknown>[] {
  const { sessionId, items } = after.session;
  const used = new Set(artifactsOf(after.session));
  const itemIds = new Set(items.map(({ itemId }) => itemId));
  return [
    ...(before ? artifactsOf(before.session) : [])
      .filter((key) => !used.has(key) && !isAttached(key))
      .map((key) => tx.objectStore('artifacts').delete([sessionId, key])),
    ...(before?.records ?? [])
      .filter(({ itemId }) => !itemIds.has(itemId))
      .map((record) => tx.objectStore('agentRecords').delete([sessionId, recordKey(record)])),
  ];
}

async function clearTyping(tx: Transaction, typed: string): Promise<void> {
  const settings = tx.objectStore('settings');
  const typing = (await settings.get('typing')) as Settings['typing'] | undefined;
  if (typing?.comment === typed) await settings.delete('typing');
}

/** Stores one change to a session, with its events and artifacts, in one transaction. */
export function commitSession(commit: Commit): Promise<void> {
  const { before, after, events, rewritten = [], artifacts, closes, restarts } = commit;
  const { screens, items, handoffBatches, runtimeEvidence, ...session } = after.session;
  const parts = { screens, items, handoffBatches, runtimeEvidence };
  const { sessionId } = session;
  const ids = Object.fromEntries(
    PARTS.map((part) => [part, parts[part].map((entry) => idOf(part, entry))]),
  ) as Record<Part, string[]>;
  const seen = withAgentRecords(after.session, after.records);
  const row = {
    session,
    ids,
    head: after.head,
    summary: summarize(seen),
    attention: attentionCount(seen),
    reviewedScreens: reviewedScreens(seen).length,
  };
  const removes =
    restarts || events.some(({ type }) => removesContent(type) || !type.startsWith('web.'));
  return transact((tx) => [
    tx.objectStore('sessions').put(row, sessionId),
    ...PARTS.flatMap((part) =>
      rowChanges<object>(tx, [part, sessionId], [before?.session[part], parts[part]], (entry) =>
        idOf(part, entry),
      ),
    ),
    ...rowChanges(tx, ['agentRecords', sessionId], [before?.records, after.records], recordKey),
    ...(restarts ? [tx.objectStore('events').delete(inSession(sessionId))] : []),
    // `add` fails on a number already taken, so a tab that is behind overwrites nothing.
    ...events.map((event) =>
      tx.objectStore('events').add(event, [sessionId, event.sequenceNumber]),
    ),
    ...rewritten.map((event) =>
      tx.objectStore('events').put(event, [sessionId, event.sequenceNumber]),
    ),
    ...artifactWrites(tx, sessionId, artifacts),
    ...(removes ? leftovers(tx, commit) : []),
    ...(closes ? draftRemoval(tx, closes) : []),
    ...(removes || closes ? [dropUnusedPictures(tx, sessionId)] : []),
    ...(commit.typed === undefined ? [] : [clearTyping(tx, commit.typed)]),
  ]);
}

export async function loadSession(sessionId: string): Promise<StoredSession | undefined> {
  const tx = (await database()).transaction(['sessions', 'agentRecords', ...PARTS]);
  const row = await tx.objectStore('sessions').get(sessionId);
  if (!row) return undefined;
  const range = inSession(sessionId);
  const load = async (part: Part): Promise<[Part, object[]]> => {
    const byId = new Map(
      (await tx.objectStore(part).getAll(range)).map((entry) => [
        entry && idOf(part, entry),
        entry,
      ]),
    );
    return [part, present(row.ids[part].map((id) => byId.get(id)))];
  };
  const [records, ...parts] = await Promise.all([
    tx.objectStore('agentRecords').getAll(range),
    ...PARTS.map(load),
  ]);
  return {
    session: { ...row.session, ...Object.fromEntries(parts) } as Session,
    records,
    head: row.head,
  };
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

/** A session whose row is damaged is listed all the same. Opening it repairs it. */
export async function listSessions(): Promise<ListedSession[]> {
  const store = (await database()).transaction('sessions').store;
  const [keys, rows] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const damaged = (sessionId: string): SessionSummary => ({
    ...summarize(emptySession(sessionId, UNKNOWN_PACKAGE, 0)),
    name: 'Damaged session',
  });
  return keys
    .map((key, at) => ({
      ...(SessionSummary.safeParse(rows[at]?.summary).data ?? damaged(key)),
      attention: rows[at]?.attention || 0,
      reviewedScreens: rows[at]?.reviewedScreens,
    }))
    .sort(newestFirst);
}

export function removeSession(sessionId: string): Promise<void> {
  return transact((tx) => [
    tx.objectStore('sessions').delete(sessionId),
    ...SESSION_STORES.map((name) => tx.objectStore(name).delete(inSession(sessionId))),
  ]);
}
