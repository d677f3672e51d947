import type { AgentRecord } from '../schema/web';
import { mergedRecords } from '../session/agent-records';
import { copyId, partingIndex, planImport, type ImportPlan } from '../session/import';
import type { SessionContents } from './read-folder';

/** A browser's own store of sessions. */
export interface SessionStore {
  /** Nothing if there is no such session. */
  eventIds(sessionId: string): Promise<string[] | undefined>;
  load(sessionId: string): Promise<SessionContents | undefined>;
  /** Replaces a session and its history, in one step. Its artifacts are added to those there. */
  put(contents: SessionContents): Promise<void>;
  addRecords(sessionId: string, records: AgentRecord[]): Promise<void>;
}

/** Imports a session from a bundle. Its agent records are merged, whichever history is newer. */
export async function importSession(
  store: SessionStore,
  incoming: SessionContents,
): Promise<ImportPlan> {
  const plan = await planImport(incoming.session, incoming.events, async (sessionId) => {
    const eventIds = await store.eventIds(sessionId);
    return eventIds && { eventIds, writable: true };
  });
  const { sessionId, copyOf, outcome, relatives } = plan;
  for (const id of relatives) await store.addRecords(id, incoming.records);
  if (outcome === 'unchanged') await store.addRecords(sessionId, incoming.records);
  else await store.put({ ...incoming, session: { ...incoming.session, sessionId, copyOf } });
  return plan;
}

/** Stores a later state of a session, unless the stored one has diverged meanwhile. */
export async function fastForwardSession(
  store: SessionStore,
  later: SessionContents,
): Promise<void> {
  const known = await store.eventIds(later.session.sessionId);
  if (known && partingIndex(later.events, known) === known.length) await store.put(later);
}

/**
 * Stores a folder's session under its own id, which the agents know it by. Where the stored one has
 * diverged from it, the stored one is first set aside as a copy, whose id is returned.
 */
export async function adoptSession(
  store: SessionStore,
  theirs: SessionContents,
): Promise<string | undefined> {
  const { sessionId } = theirs.session;
  const ours = await store.load(sessionId);
  const idsOf = ({ events }: SessionContents): string[] => events.map(({ eventId }) => eventId);
  if (ours && partingIndex(theirs.events, idsOf(ours)) < 0) {
    return void (await store.addRecords(sessionId, theirs.records));
  }
  const parting = ours?.events[partingIndex(ours.events, idsOf(theirs))];
  const copyOf = ours?.session.copyOf ?? sessionId;
  const aside = parting && copyId(copyOf, sessionId, parting);
  if (ours && aside) {
    const records = mergedRecords(ours.session, ours.records, theirs.records);
    await store.put({ ...ours, records, session: { ...ours.session, sessionId: aside, copyOf } });
  }
  await store.put(theirs);
  return aside;
}
