import * as z from 'zod';
import { InputError, messageOf } from '../errors';
import { Checkpoint, SessionEvent } from '../schema/event';
import { Id } from '../schema/fields';
import { Session } from '../schema/session';
import { AgentRecord, WEB_FILE_VERSION, WebFile } from '../schema/web';
import { withAgentRecords } from '../session/agent-records';
import { raiseItemCounter } from '../session/apply';
import { replay } from '../session/events';
import { newestFirst } from '../session/session';
import { readJson, type FileTree } from './file-tree';
import * as layout from './layout';

export interface SessionFolder {
  /** With its events replayed and the agents' records applied. */
  session: Session;
  records: AgentRecord[];
  /** Absent in a folder that upstream wrote. */
  owner?: string;
  /** What could not be used. The rest of the folder was. */
  problems: string[];
}

export interface SkippedSession {
  path: string;
  message: string;
}

async function readWebFile(tree: FileTree, dir: string): Promise<WebFile | undefined> {
  const path = `${dir}/${layout.WEB_FILE}`;
  const { version = 0 } = (await readJson(tree, path, z.object({ version: z.number() }))) ?? {};
  if (version > WEB_FILE_VERSION) {
    throw new InputError('A newer fixthis-web wrote this session. Update this copy to open it.');
  }
  return readJson(tree, path, WebFile);
}

function withExtras(session: Session, web: WebFile | undefined): Session {
  return {
    ...session,
    ...web?.session,
    screens: session.screens.map((screen) => ({ ...screen, ...web?.screens[screen.screenId] })),
    items: session.items.map((item) => ({ ...item, ...web?.items[item.itemId] })),
  };
}

/** The events in one folder that are numbered above `after`, in order and each number once. */
async function readEvents(tree: FileTree, dir: string, after: number): Promise<SessionEvent[]> {
  const events = new Map<number, SessionEvent>();
  for (const name of (await tree.list(dir)).sort()) {
    const number = /^\d+-(\d+)\.jsonl$/.exec(name)?.[1];
    if (!number || Number(number) <= after) continue;
    const event = await readJson(tree, `${dir}/${name}`, SessionEvent);
    if (event && event.sequenceNumber > after && !events.has(event.sequenceNumber)) {
      events.set(event.sequenceNumber, event);
    }
  }
  return [...events.values()].sort((a, b) => a.sequenceNumber - b.sequenceNumber);
}

/** A session's whole history, archived events included. */
export async function readHistory(tree: FileTree, sessionId: string): Promise<SessionEvent[]> {
  const dir = `${layout.sessionDir(sessionId)}/${layout.EVENTS_DIR}`;
  const archived = await readEvents(tree, `${dir}/archive`, -1);
  return [...archived, ...(await readEvents(tree, dir, archived.at(-1)?.sequenceNumber ?? -1))];
}

/** The snapshot with the events that its checkpoint does not cover. */
async function catchUp(tree: FileTree, snapshot: Session, problems: string[]): Promise<Session> {
  const dir = layout.sessionDir(snapshot.sessionId);
  try {
    const checkpoint = await readJson(tree, `${dir}/${layout.CHECKPOINT_FILE}`, Checkpoint);
    if (checkpoint && checkpoint.sessionId !== snapshot.sessionId) {
      throw new InputError('checkpoint.json belongs to another session.');
    }
    const after = checkpoint?.compactedThroughSequenceNumber ?? -1;
    const events = await readEvents(tree, `${dir}/${layout.EVENTS_DIR}`, after);
    const rebuilds = !checkpoint && events.length > 0;
    const base = rebuilds ? { ...snapshot, screens: [], items: [], handoffBatches: [] } : snapshot;
    return replay(base, events, ({ sequenceNumber, type }) =>
      problems.push(`Event ${sequenceNumber} (${type}) was not understood and was skipped.`),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(`${error.message} The session is shown as last saved, without its events.`);
    return snapshot;
  }
}

async function readRecords(
  tree: FileTree,
  dir: string,
  problems: string[],
): Promise<AgentRecord[]> {
  const records: AgentRecord[] = [];
  for (const name of await tree.list(`${dir}/${layout.AGENT_DIR}`)) {
    if (!name.endsWith('.json') || name.startsWith('._')) continue;
    try {
      const record = await readJson(tree, `${dir}/${layout.AGENT_DIR}/${name}`, AgentRecord);
      if (record) records.push(record);
    } catch (error) {
      problems.push(`The agent's record ${messageOf(error)}`);
    }
  }
  return records;
}

/** Nothing if there is no such session. Throws if there is one and it cannot be read. */
export async function readFolder(
  tree: FileTree,
  sessionId: string,
): Promise<SessionFolder | undefined> {
  if (!Id.safeParse(sessionId).success) return undefined;
  const dir = layout.sessionDir(sessionId);
  const web = await readWebFile(tree, dir);
  const snapshot = await readJson(tree, `${dir}/${layout.SESSION_FILE}`, Session);
  if (!snapshot) return undefined;
  if (snapshot.sessionId !== sessionId) {
    throw new InputError(`The folder holds session ${snapshot.sessionId}. Rename it to that.`);
  }
  const problems: string[] = [];
  const session = await catchUp(tree, raiseItemCounter(withExtras(snapshot, web)), problems);
  const records = await readRecords(tree, dir, problems);
  return { session: withAgentRecords(session, records), records, owner: web?.owner, problems };
}

/** Every session in the tree, newest first. A broken one hides no other. */
export async function readFolders(
  tree: FileTree,
): Promise<{ folders: SessionFolder[]; skipped: SkippedSession[] }> {
  const folders: SessionFolder[] = [];
  const skipped: SkippedSession[] = [];
  for (const name of await tree.list(layout.SESSIONS_DIR)) {
    const path = layout.sessionDir(name);
    try {
      const folder = await readFolder(tree, name);
      if (!folder) continue;
      folders.push(folder);
      skipped.push(...folder.problems.map((message) => ({ path, message })));
    } catch (error) {
      skipped.push({ path, message: messageOf(error) });
    }
  }
  return { folders: folders.sort((a, b) => newestFirst(a.session, b.session)), skipped };
}
