import * as z from 'zod';
import { InputError, messageOf } from '../errors';
import { withOwnComment } from '../marks/request-text';
import { Checkpoint, type SessionEvent } from '../schema/event';
import { Id } from '../schema/fields';
import { Session } from '../schema/session';
import { FORMAT_VERSION } from '../schema/version';
import { UPSTREAM_OWNER, WebFile, type AgentRecord } from '../schema/web';
import { withAgentRecords } from '../session/agent-records';
import { raiseItemCounter } from '../session/apply';
import { replay } from '../session/events';
import * as layout from '../session/layout';
import { newestFirst } from '../session/session';
import { readEvents, readHistory } from './event-log';
import { blobOf, readJson, type FileTree } from './file-tree';
import { readRecords } from './record-files';

/** All that a feedback session consists of, wherever it is kept. */
export interface SessionContents {
  session: Session;
  events: SessionEvent[];
  records: AgentRecord[];
  /** Pictures and evidence, by key. */
  artifacts: Map<string, Blob>;
}

export interface SessionFolder {
  /** With its events replayed and the agents' records applied. */
  session: Session;
  records: AgentRecord[];
  owner: string;
  /** The number of the last event that `session` holds, if that is known. */
  through?: number;
  /** What could not be used. The rest of the folder was. */
  problems: string[];
}

export interface SkippedSession {
  path: string;
  message: string;
}

/** Reads no more of `web.json` than every version has. Nothing if there is no such folder. */
export async function readOwner(tree: FileTree, sessionId: string): Promise<string | undefined> {
  const dir = layout.sessionDir(sessionId);
  const shape = z.object({ version: z.number(), owner: z.string().optional() });
  const web = await readJson(tree, `${dir}/${layout.WEB_FILE}`, shape);
  if (web && web.version > FORMAT_VERSION) {
    throw new InputError('A newer fixthis-web wrote this session. Update this copy to open it.');
  }
  return (
    web?.owner ??
    ((await tree.stat(`${dir}/${layout.SESSION_FILE}`))?.size ? UPSTREAM_OWNER : undefined)
  );
}

function withExtras(session: Session, web: WebFile | undefined): Session {
  return {
    ...session,
    ...web?.session,
    screens: session.screens.map((screen) => ({ ...screen, ...web?.screens[screen.screenId] })),
    items: session.items.map((item) => withOwnComment({ ...item, ...web?.items[item.itemId] })),
  };
}

export async function readCheckpoint(
  tree: FileTree,
  sessionId: string,
): Promise<number | undefined> {
  const checkpoint = await readJson(
    tree,
    `${layout.sessionDir(sessionId)}/${layout.CHECKPOINT_FILE}`,
    Checkpoint,
  );
  if (checkpoint && checkpoint.sessionId !== sessionId)
    throw new InputError('checkpoint.json belongs to another session.');
  return checkpoint?.compactedThroughSequenceNumber;
}

/** The snapshot with the events that its checkpoint does not cover. */
async function catchUp(
  tree: FileTree,
  snapshot: Session,
  checkpoint: Promise<number | undefined>,
  problems: string[],
): Promise<Pick<SessionFolder, 'session' | 'through'>> {
  try {
    const covered = await checkpoint;
    const events = await readEvents(tree, snapshot.sessionId, covered ?? -1);
    const rebuilds = covered === undefined && events.length > 0;
    const base = rebuilds ? { ...snapshot, screens: [], items: [], handoffBatches: [] } : snapshot;
    const session = replay(base, events, ({ sequenceNumber, type }) =>
      problems.push(`Event ${sequenceNumber} (${type}) was not understood and was skipped.`),
    );
    return { session, through: events.at(-1)?.sequenceNumber ?? covered };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(`${error.message} The session is shown as last saved, without its events.`);
    return { session: snapshot };
  }
}

/** Changes whenever what `readFolder` gives may have. */
export async function folderStamp(tree: FileTree, sessionId: string): Promise<string> {
  const dir = layout.sessionDir(sessionId);
  const [records, ...files] = await Promise.all([
    tree.list(`${dir}/${layout.AGENT_DIR}`),
    ...[layout.WEB_FILE, layout.SESSION_FILE, layout.CHECKPOINT_FILE].map((file) =>
      tree.stat(`${dir}/${file}`),
    ),
  ]);
  return JSON.stringify([records.filter((name) => name.endsWith('.json')).length, files]);
}

/** Nothing if there is no such session. Throws if there is one and it cannot be read. */
export async function readFolder(
  tree: FileTree,
  sessionId: string,
): Promise<SessionFolder | undefined> {
  if (!Id.safeParse(sessionId).success) return undefined;
  const dir = layout.sessionDir(sessionId);
  // Written last, so read first: a checkpoint newer than the snapshot would skip events.
  const checkpoint = readCheckpoint(tree, sessionId);
  await checkpoint.catch(() => {});
  const owner = await readOwner(tree, sessionId);
  const web = await readJson(tree, `${dir}/${layout.WEB_FILE}`, WebFile);
  const snapshot = await readJson(tree, `${dir}/${layout.SESSION_FILE}`, Session);
  if (!snapshot || !owner) return undefined;
  if (snapshot.sessionId !== sessionId) {
    throw new InputError(`The folder holds session ${snapshot.sessionId}. Rename it to that.`);
  }
  const problems: string[] = [];
  const { session, through } = await catchUp(
    tree,
    raiseItemCounter(withExtras(snapshot, web)),
    checkpoint,
    problems,
  );
  const records = await readRecords(tree, sessionId, problems);
  return { session: withAgentRecords(session, records), records, owner, through, problems };
}

/** @param onMissing told of each one that is not there */
export async function readArtifacts(
  tree: FileTree,
  sessionId: string,
  keys: string[],
  onMissing?: (key: string) => void,
): Promise<Map<string, Blob>> {
  const artifacts = new Map<string, Blob>();
  for (const key of keys) {
    const bytes = await tree.read(layout.artifactPath(sessionId, key));
    if (bytes?.length) artifacts.set(key, blobOf(bytes, key));
    else onMissing?.(key);
  }
  return artifacts;
}

/** A folder with its history and artifacts. What is missing is added to its problems. */
export async function readContents(
  tree: FileTree,
  folder: SessionFolder,
): Promise<SessionContents> {
  const { session, records, through = Infinity, problems } = folder;
  const history = await readHistory(tree, session.sessionId);
  const artifacts = await readArtifacts(
    tree,
    session.sessionId,
    layout.artifactsOf(session),
    (key) => problems.push(`The file ${key} is missing.`),
  );
  return {
    session,
    records,
    artifacts,
    events: history.filter(({ sequenceNumber }) => sequenceNumber <= through),
  };
}

/** Every session in the tree, newest first. A broken one hides no other. */
export async function readFolders(
  tree: FileTree,
  read = readFolder,
): Promise<{ folders: SessionFolder[]; skipped: SkippedSession[] }> {
  const folders: SessionFolder[] = [];
  const skipped: SkippedSession[] = [];
  for (const name of await tree.list(layout.SESSIONS_DIR)) {
    const path = layout.sessionDir(name);
    try {
      const folder = await read(tree, name);
      if (!folder) continue;
      folders.push(folder);
      skipped.push(...folder.problems.map((message) => ({ path, message })));
    } catch (error) {
      skipped.push({ path, message: messageOf(error) });
    }
  }
  return { folders: folders.sort((a, b) => newestFirst(a.session, b.session)), skipped };
}
