import type { SessionContents } from '../files/read-folder';
import { mergedRecords } from '../files/record-files';
import type { AgentRecord } from '../schema/web';
import { copyId, partingIndex, planImport, type ImportPlan } from './import';

/** A browser's own store of sessions. */
export interface Shelf {
  /** Nothing if there is no such session. */
  eventIds(sessionId: string): Promise<string[] | undefined>;
  load(sessionId: string): Promise<SessionContents | undefined>;
  /** Replaces a session and its history, in one step. Its artifacts are added to those there. */
  store(contents: SessionContents): Promise<void>;
  addRecords(sessionId: string, records: AgentRecord[]): Promise<void>;
}

/** Takes in a session from a bundle. Its agent records merge whichever history is the newer. */
export async function importToShelf(shelf: Shelf, incoming: SessionContents): Promise<ImportPlan> {
  const plan = await planImport(incoming.session, incoming.events, async (sessionId) => {
    const eventIds = await shelf.eventIds(sessionId);
    return eventIds && { eventIds, writable: true };
  });
  const { sessionId, copyOf, outcome, relatives } = plan;
  for (const id of relatives) await shelf.addRecords(id, incoming.records);
  if (outcome === 'unchanged') await shelf.addRecords(sessionId, incoming.records);
  else await shelf.store({ ...incoming, session: { ...incoming.session, sessionId, copyOf } });
  return plan;
}

/** Takes in a later state of a session, unless the shelf's has gone its own way meanwhile. */
export async function advanceShelf(shelf: Shelf, later: SessionContents): Promise<void> {
  const known = await shelf.eventIds(later.session.sessionId);
  if (known && partingIndex(later.events, known) === known.length) await shelf.store(later);
}

/**
 * Takes in a folder's session under its own id, which the agents know it by. Where the shelf's has
 * parted from it, the shelf's is first set aside as a copy, whose id is returned.
 */
export async function adoptToShelf(
  shelf: Shelf,
  theirs: SessionContents,
): Promise<string | undefined> {
  const { sessionId } = theirs.session;
  const ours = await shelf.load(sessionId);
  const idsOf = ({ events }: SessionContents): string[] => events.map(({ eventId }) => eventId);
  if (ours && partingIndex(theirs.events, idsOf(ours)) < 0) {
    return void (await shelf.addRecords(sessionId, theirs.records));
  }
  const parting = ours?.events[partingIndex(ours.events, idsOf(theirs))];
  const copyOf = ours?.session.copyOf ?? sessionId;
  const aside = parting && copyId(copyOf, sessionId, parting);
  if (ours && aside) {
    const records = mergedRecords(ours.session, ours.records, theirs.records);
    await shelf.store({ ...ours, records, session: { ...ours.session, sessionId: aside, copyOf } });
  }
  await shelf.store(theirs);
  return aside;
}
