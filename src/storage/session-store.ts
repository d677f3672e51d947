import { artifactsOf } from '../core/session/layout';
import type { SessionContents } from '../core/files/read-folder';
import { mergedRecords } from '../core/session/agent-records';
import { headOf } from '../core/session/events';
import type { SessionStore } from '../core/files/intake';
import type { AgentRecord } from '../core/schema/web';
import {
  commitSession,
  loadArtifact,
  loadEvents,
  loadSession,
  type StoredSession,
} from './sessions';

async function load(sessionId: string): Promise<SessionContents | undefined> {
  const stored = await loadSession(sessionId);
  if (!stored) return undefined;
  const { session, records, head } = stored;
  const artifacts = new Map<string, Blob>();
  await Promise.all(
    artifactsOf(session).map(async (key) => {
      const blob = await loadArtifact(sessionId, key);
      if (blob) artifacts.set(key, blob);
    }),
  );
  // The page may have stored more since the session was read.
  const events = (await loadEvents(sessionId)).filter(
    ({ sequenceNumber }) => sequenceNumber <= (head?.sequenceNumber ?? -1),
  );
  return { session, records, artifacts, events };
}

/** Whole sessions in and out of IndexedDB. */
export const sessionStore: SessionStore = {
  load,

  async put({ session, events, records, artifacts }) {
    const { sessionId } = session;
    const [before, known] = await Promise.all([loadSession(sessionId), loadEvents(sessionId)]);
    const restarts = known.some(({ eventId }, index) => eventId !== events[index]?.eventId);
    await commitSession({
      before,
      after: {
        session: { ...session, projectRoot: '.' },
        records: mergedRecords(session, before?.records ?? [], records),
        head: headOf(events),
      },
      events: restarts ? events : events.slice(known.length),
      restarts,
      // What was deleted or covered elsewhere leaves the earlier events here too.
      rewritten: restarts ? [] : events.slice(0, known.length),
      artifacts,
    });
  },

  async addRecords(sessionId, incoming) {
    const before = await loadSession(sessionId);
    if (before) await commitRecords(before, incoming);
  },
};

/** Stores those of the agents' records that a session lacks. */
export async function commitRecords(
  before: StoredSession,
  incoming: AgentRecord[],
): Promise<StoredSession> {
  const records = mergedRecords(before.session, before.records, incoming);
  if (records.length === before.records.length) return before;
  const after = { ...before, records };
  await commitSession({ before, after, events: [] });
  return after;
}
