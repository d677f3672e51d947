import { SessionEvent } from '../schema/event';
import { ARCHIVE_DIR, eventName, eventNumber, EVENTS_DIR, sessionDir } from '../session/layout';
import { jsonBytes } from '../text';
import { readJson, unlessDamaged, type FileTree } from './file-tree';

/** More than this many live events are archived, oldest first. */
export const LIVE_EVENTS = 1000;

/** The path of each event file, by its name. One that is in both folders counts as live. */
export async function listEvents(
  tree: FileTree,
  sessionId: string,
  folders = [ARCHIVE_DIR, EVENTS_DIR],
): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const folder of folders) {
    const dir = `${sessionDir(sessionId)}/${folder}`;
    for (const name of (await tree.list(dir)).sort()) {
      if (eventNumber(name) !== undefined) paths.set(name, `${dir}/${name}`);
    }
  }
  return paths;
}

/** Event files are written concurrently, so the log ends at the first one whose parent is missing. */
function inOrder(events: (SessionEvent | undefined)[], after: number): SessionEvent[] {
  const byNumber = new Map<number, SessionEvent>();
  for (const event of events)
    if (event && event.sequenceNumber > after && !byNumber.has(event.sequenceNumber))
      byNumber.set(event.sequenceNumber, event);
  const ordered = [...byNumber.values()].sort((a, b) => a.sequenceNumber - b.sequenceNumber);
  const gap = ordered.findIndex(
    ({ parentEventId, sequenceNumber }) =>
      parentEventId && sequenceNumber > after + 1 && !byNumber.has(sequenceNumber - 1),
  );
  return gap < 0 ? ordered : ordered.slice(0, gap);
}

/** The live events that are numbered above `after`, in order and each number once. */
export async function readEvents(
  tree: FileTree,
  sessionId: string,
  after: number,
): Promise<SessionEvent[]> {
  const events = [];
  for (const [name, path] of await listEvents(tree, sessionId, [EVENTS_DIR])) {
    if ((eventNumber(name) ?? after) > after) events.push(await readJson(tree, path, SessionEvent));
  }
  return inOrder(events, after);
}

/** A session's whole history, archived events included. A damaged one keeps its place, empty. */
export async function readHistory(tree: FileTree, sessionId: string): Promise<SessionEvent[]> {
  const events = [];
  for (const [name, path] of await listEvents(tree, sessionId)) {
    const damaged = {
      eventId: name,
      sequenceNumber: eventNumber(name),
      epochMillis: parseInt(name),
      actor: 'web',
      type: 'web.emptied',
      payload: {},
    };
    events.push(
      await readJson(tree, path, SessionEvent).catch(
        (error: unknown) => unlessDamaged(error) ?? SessionEvent.safeParse(damaged).data,
      ),
    );
  }
  return inOrder(events, -1);
}

/** Call it only once the checkpoint covers `events`, since the archive is never replayed. */
export async function archiveOldEvents(
  tree: FileTree,
  sessionId: string,
  events: SessionEvent[],
  limit: number,
): Promise<void> {
  if (events.length <= limit) return;
  const live = await listEvents(tree, sessionId, [EVENTS_DIR]);
  for (const event of events.slice(0, -limit)) {
    const name = eventName(event);
    const path = live.get(name);
    if (!path) continue;
    await tree.write(
      `${sessionDir(sessionId)}/${ARCHIVE_DIR}/${name}`,
      (await tree.read(path)) ?? jsonBytes(event),
    );
    await tree.remove(path);
  }
}
