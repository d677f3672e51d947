import { RuleError } from '../errors';
import type { Item } from '../schema/item';
import { SHIM_OWNER } from '../schema/web';
import {
  mergedRecords,
  nextRecord,
  withAgentRecords,
  type AgentAction,
} from '../session/agent-records';
import { planImport, type ImportPlan } from '../session/import';
import {
  agentFile,
  asWritten,
  EVIDENCE_ROOT,
  evidenceDir,
  SESSION_FILE,
  sessionDir,
  SESSIONS_DIR,
} from '../session/layout';
import { currentRound } from '../session/rounds';
import { findItem } from '../session/session';
import { jsonBytes } from '../text';
import { readHistory } from './event-log';
import { writeIfChanged, type FileTree } from './file-tree';
import { snapshotOf, updateIndex } from './projections';
import { readFolder, readOwner, type SessionContents, type SessionFolder } from './read-folder';
import { mergeRecords } from './record-files';
import { writeFolder } from './write-folder';

/** Takes a bundle's session into a project. A folder that a page or upstream owns gains only agent records. */
export async function importIntoProject(
  tree: FileTree,
  incoming: SessionContents,
  root?: string,
): Promise<ImportPlan> {
  const folders = new Map<string, SessionFolder | undefined>();
  const plan = await planImport(incoming.session, incoming.events, async (sessionId) => {
    const owner = await readOwner(tree, sessionId);
    const folder = await readFolder(tree, sessionId);
    folders.set(sessionId, folder);
    // An import that was interrupted starts over.
    if (!owner || (!folder && owner === SHIM_OWNER)) return undefined;
    const history = folder ? await readHistory(tree, sessionId) : [];
    return { eventIds: history.map(({ eventId }) => eventId), writable: owner === SHIM_OWNER };
  });
  const { sessionId, copyOf, outcome, relatives } = plan;
  const known = [sessionId, ...relatives].flatMap((id) => folders.get(id) ?? []);
  for (const { session } of known) await mergeRecords(tree, session, incoming.records);
  if (outcome === 'unchanged') return plan;

  const records = mergedRecords(
    incoming.session,
    incoming.records,
    known.flatMap((folder) => folder.records),
  );
  const session = { ...incoming.session, sessionId, copyOf };
  await writeFolder(tree, { ...incoming, session, records }, { owner: SHIM_OWNER, root });
  return plan;
}

/** Puts the agents' records into the snapshot of a folder that no page keeps up to date. */
export async function refreshSnapshot(
  tree: FileTree,
  sessionId: string,
  root: string,
): Promise<void> {
  const folder = await readFolder(tree, sessionId);
  if (folder?.owner !== SHIM_OWNER) return;
  const session = asWritten(folder.session, root);
  await writeIfChanged(
    tree,
    `${sessionDir(sessionId)}/${SESSION_FILE}`,
    jsonBytes(snapshotOf(session)),
  );
  await updateIndex(tree, session);
}

/**
 * Stores an agent's action, and returns the item as it then stands. Nothing is locked: a record is
 * created exclusively, and whoever finds its name taken reads the folder again and decides anew.
 * @param roundFor the round to file it in. Without one, nothing is stored and nothing is returned
 */
export async function recordAgentAction(
  tree: FileTree,
  { sessionId, itemId }: { sessionId: string; itemId: string },
  action: AgentAction,
  now: number,
  roundFor: (item: Item) => string | undefined = currentRound,
): Promise<Item | undefined> {
  for (let taken = { batchId: '', n: 0 }; ;) {
    const folder = await readFolder(tree, sessionId);
    const item = folder && findItem(folder.session, itemId);
    if (!folder || !item) {
      throw new RuleError(
        'SESSION_SAVE_FAILED',
        `Item ${itemId} is gone. List the feedback again.`,
      );
    }
    const roundId = roundFor(item);
    if (roundId === undefined) return undefined;
    const record = nextRecord(folder.session, item, folder.records, action, { roundId, now });
    // A damaged record is not in `folder.records`, but its file name is taken.
    if (record.batchId === taken.batchId) record.n = Math.max(record.n, taken.n + 1);
    if (await tree.create(`${sessionDir(sessionId)}/${agentFile(record)}`, jsonBytes(record))) {
      return withAgentRecords({ ...folder.session, items: [item] }, [...folder.records, record])
        .items[0];
    }
    taken = record;
  }
}

/** Removes the evidence of sessions that are gone. Each owner clears up within its own. */
export async function removeOrphanEvidence(tree: FileTree): Promise<void> {
  const names = await tree.list(EVIDENCE_ROOT);
  const sessions = new Set(await tree.list(SESSIONS_DIR));
  // Upstream keeps its lock files here.
  for (const name of names)
    if (!sessions.has(name) && !name.startsWith('.')) await tree.remove(evidenceDir(name));
}
