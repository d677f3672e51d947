import { agentFile, picturesOf } from '../core/files/layout';
import type { SessionContents } from '../core/files/write-folder';
import { planImport, type ImportPlan } from '../core/session/import';
import {
  commitSession,
  loadEvents,
  loadPicture,
  loadSession,
  type StoredSession,
} from './sessions';

/** A stored session with its history and pictures, ready to be written as a folder. */
export async function loadContents({ session, records }: StoredSession): Promise<SessionContents> {
  const pictures = new Map<string, Uint8Array>();
  for (const path of picturesOf(session)) {
    const blob = await loadPicture(session.sessionId, path);
    if (blob) pictures.set(path, new Uint8Array(await blob.arrayBuffer()));
  }
  return { session, records, pictures, events: await loadEvents(session.sessionId) };
}

/** Takes in a session from a bundle. Its agent records merge whichever history is the newer. */
export async function importContents(incoming: SessionContents): Promise<ImportPlan> {
  const plan = await planImport(incoming.session.sessionId, incoming.events, async (sessionId) => {
    if (!(await loadSession(sessionId))) return undefined;
    const eventIds = (await loadEvents(sessionId)).map(({ eventId }) => eventId);
    return { eventIds, writable: true };
  });
  const before = await loadSession(plan.sessionId);
  const known = new Set(before?.records.map(agentFile));
  const fresh = incoming.records.filter((record) => !known.has(agentFile(record)));
  const records = [...(before?.records ?? []), ...fresh];

  if (before && plan.outcome === 'unchanged') {
    await commitSession({ before, after: { ...before, records }, events: [] });
    return plan;
  }
  const session = { ...incoming.session, sessionId: plan.sessionId, projectRoot: '.' };
  const last = incoming.events.at(-1);
  const head = last && { eventId: last.eventId, sequenceNumber: last.sequenceNumber };
  const stored = before?.head?.sequenceNumber ?? -1;
  await commitSession({
    before,
    after: { session, records, head },
    events: incoming.events.filter((event) => event.sequenceNumber > stored),
    pictures: new Map(
      [...incoming.pictures].map(([path, bytes]) => [
        path,
        new Blob([bytes as BlobPart], { type: 'image/png' }),
      ]),
    ),
  });
  return plan;
}
