import type { Choices, Deleted } from '../merge/deletions';
import { mergeHistories } from '../merge/merge-session';
import type { AgentRecord } from '../schema/web';
import { asOriginal } from '../session/session';
import { combine, type Imported } from './combine';
import type { SessionContents } from './read-folder';

/** A browser's own store of sessions. */
export interface SessionStore {
  load(sessionId: string): Promise<SessionContents | undefined>;
  /** Replaces a session and its history, in one step. Its artifacts are added to those there. */
  put(contents: SessionContents): Promise<void>;
  addRecords(sessionId: string, records: AgentRecord[]): Promise<void>;
}

/** A copy that comes back belongs to its original, unless it is known here under its own id. */
async function storedVersion(
  store: SessionStore,
  { session }: SessionContents,
): Promise<SessionContents | undefined> {
  return (await store.load(session.sessionId)) ?? store.load(session.copyOf ?? '');
}

/** What an import would delete here, to be shown before it goes. */
export async function deletionsIn(
  store: SessionStore,
  incoming: SessionContents,
): Promise<Deleted | undefined> {
  const ours = await storedVersion(store, incoming);
  return ours && mergeHistories(ours, incoming).deletedThere;
}

async function storeTogether(
  store: SessionStore,
  ours: SessionContents | undefined,
  theirs: SessionContents,
  choices?: Choices,
  appendsTo?: 'theirs',
): Promise<Imported> {
  if (!ours) {
    await store.put(theirs);
    return { sessionId: theirs.session.sessionId, outcome: 'added' };
  }
  const { contents, changed, ...imported } = await combine(ours, theirs, choices, appendsTo);
  if (changed) await store.put(contents);
  else await store.addRecords(imported.sessionId, theirs.records);
  return imported;
}

/** Imports a session from a bundle, and merges it with the stored one. */
export async function importSession(
  store: SessionStore,
  incoming: SessionContents,
  choices?: Choices,
): Promise<Imported> {
  const session = asOriginal(incoming.session);
  const ours = await storedVersion(store, incoming);
  return storeTogether(store, ours, { ...incoming, session }, choices);
}

/** Takes in a later state of a session's folder, unless the session has been deleted here meanwhile. */
export async function followSession(store: SessionStore, later: SessionContents): Promise<void> {
  const ours = await store.load(later.session.sessionId);
  if (ours) await storeTogether(store, ours, later);
}

/** Stores a folder's session under its own id, which the agents know it by, merged with the stored one. */
export async function adoptSession(
  store: SessionStore,
  theirs: SessionContents,
  choices?: Choices,
): Promise<Imported> {
  const ours = await store.load(theirs.session.sessionId);
  return storeTogether(store, ours, theirs, choices, 'theirs');
}
