import { RuleError } from '../errors';
import { holdsAll, seenIn } from '../merge/stamps';
import type { SessionEvent } from '../schema/event';
import type { AgentRecord } from '../schema/web';
import { mergedRecords } from '../session/agent-records';
import { replay } from '../session/events';
import { artifactsOf, eventName, eventNumber } from '../session/layout';
import { listEvents, readEvents, readHistory } from './event-log';
import { unlessDamaged, type FileTree } from './file-tree';
import {
  readArtifacts,
  readContents,
  readFolder,
  readOwner,
  type SessionContents,
} from './read-folder';
import { readRecords } from './record-files';
import { NOT_THE_OWNER, writeFolder, type Writer } from './write-folder';

/** The result of one sync of a session's folder. */
export interface Synced {
  owner: string;
  /** The agents' records that the page lacks. */
  records: AgentRecord[];
  /** The folder's session, if it has changes that the page lacks. The page takes it in and looks again. */
  ahead?: SessionContents;
  /** There was no folder, and it has been written whole. */
  created: boolean;
}

/** Events that upstream's tools, or a former owner, appended after the page's last event. */
async function continuation(
  tree: FileTree,
  { session, events }: SessionContents,
): Promise<SessionEvent[]> {
  const head = events.at(-1);
  const last = head?.sequenceNumber ?? -1;
  const own = new Set(events.map(eventName));
  const foreign = [...(await listEvents(tree, session.sessionId)).keys()].filter(
    (name) => !own.has(name),
  );
  if (foreign.length === 0 || foreign.some((name) => (eventNumber(name) ?? last) <= last))
    return [];
  const later = (await readEvents(tree, session.sessionId, last).catch(unlessDamaged)) ?? [];
  const { parentEventId = head?.eventId } = later[0] ?? {};
  return parentEventId === head?.eventId ? later : [];
}

async function newerInOwnFolder(
  tree: FileTree,
  local: SessionContents,
): Promise<SessionContents | undefined> {
  const later = await continuation(tree, local);
  if (later.length === 0) return undefined;
  const session = replay(local.session, later, () => {});
  const missing = artifactsOf(session).filter((key) => !local.artifacts.has(key));
  const artifacts = await readArtifacts(tree, session.sessionId, missing);
  return { ...local, session, artifacts, events: [...local.events, ...later] };
}

async function newerInForeignFolder(
  tree: FileTree,
  { session, events }: SessionContents,
): Promise<SessionContents | undefined> {
  const folder = await readFolder(tree, session.sessionId);
  if (!folder) return undefined;
  const { through = -1 } = folder;
  const seen = seenIn(events);
  // The last event usually tells, and saves reading them all.
  const [last] =
    (await readEvents(tree, session.sessionId, through - 1).catch(unlessDamaged)) ?? [];
  if (last && events.some(({ eventId }) => eventId === last.eventId)) return undefined;
  if (holdsAll(seen, seenIn(await readHistory(tree, session.sessionId)))) return undefined;
  return readContents(tree, folder);
}

/** Reads what the agents added and, if the folder is this page's or nobody's, writes it. */
export async function syncFolder(
  tree: FileTree,
  local: SessionContents,
  writer: Writer,
): Promise<Synced> {
  const { sessionId } = local.session;
  const holder = await readOwner(tree, sessionId);
  const all = mergedRecords(
    local.session,
    local.records,
    await readRecords(tree, sessionId, [], writer.cache),
  );
  const records = all.slice(local.records.length);
  const { owner } = writer;
  if (holder && holder !== owner && holder !== writer.replaces) {
    return {
      owner: holder,
      records,
      ahead: await newerInForeignFolder(tree, local),
      created: false,
    };
  }
  const ahead = await newerInOwnFolder(tree, local);
  try {
    if (!ahead) await writeFolder(tree, { ...local, records: all }, writer);
  } catch (error) {
    if (error instanceof RuleError && error.code === NOT_THE_OWNER)
      return syncFolder(tree, local, writer);
    throw error;
  }
  return { owner, records, ahead, created: !holder };
}

/**
 * Makes the page the owner of a folder.
 * @param adopt stores the folder's session in the page, and returns what the page then has
 */
export async function takeOver(
  tree: FileTree,
  sessionId: string,
  writer: Writer,
  adopt: (contents: SessionContents) => Promise<SessionContents>,
): Promise<void> {
  const folder = await readFolder(tree, sessionId);
  if (!folder) return;
  const local = await adopt(await readContents(tree, folder));
  await writeFolder(tree, local, { ...writer, replaces: folder.owner });
}
