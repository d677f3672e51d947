import { RuleError } from '../errors';
import { holdsAll, seenIn } from '../merge/stamps';
import type { Item } from '../schema/item';
import { SHIM_OWNER } from '../schema/web';
import {
  nextRecord,
  withAgentRecords,
  type AgentAction,
  type Filing,
} from '../session/agent-records';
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
import { asOriginal, findItem } from '../session/session';
import { jsonBytes, shortHash } from '../text';
import { combine, type Imported } from './combine';
import { writeIfChanged, type FileTree } from './file-tree';
import { snapshotOf, updateIndex } from './projections';
import {
  readContents,
  readFolder,
  readFolders,
  readOwner,
  type SessionContents,
} from './read-folder';
import { mergeRecords } from './record-files';
import { writeFolder } from './write-folder';

/**
 * Takes a bundle's session into a project, and merges it with the one there. A folder that a page
 * or upstream owns gains only agent records, and the merged session is written beside it as a copy.
 */
export async function importIntoProject(
  tree: FileTree,
  incoming: SessionContents,
  root?: string,
): Promise<Imported> {
  const write = (contents: SessionContents): Promise<void> =>
    writeFolder(tree, contents, { owner: SHIM_OWNER, root });
  // A copy that comes back belongs to its original, unless it is known here under its own id.
  const isKnown = await readOwner(tree, incoming.session.sessionId);
  const session = isKnown ? incoming.session : asOriginal(incoming.session);
  const { sessionId } = session;
  const owner = (await readOwner(tree, sessionId)) ?? SHIM_OWNER;
  // There is none after an interrupted first write, which then starts over.
  const folder = await readFolder(tree, sessionId);
  if (!folder && owner === SHIM_OWNER) {
    await write({ ...incoming, session });
    return { sessionId, outcome: 'added' };
  }

  const ours = folder ? await readContents(tree, folder) : { ...incoming, session };
  if (folder) await mergeRecords(tree, folder.session, incoming.records);
  if (owner === SHIM_OWNER) {
    const { contents, changed, ...imported } = await combine(ours, incoming);
    if (changed) await write(contents);
    return imported;
  }
  if (folder && holdsAll(seenIn(ours.events), seenIn(incoming.events))) {
    const { arrivals, leftOut } = await combine(ours, { ...incoming, artifacts: new Map() });
    return { sessionId, outcome: 'unchanged', arrivals, leftOut };
  }
  const copy = await shimCopyOf(tree, ours);
  const { contents, outcome, arrivals, leftOut } = await combine(copy.contents, incoming);
  await write(contents);
  const copyId = contents.session.sessionId;
  return { sessionId: copyId, outcome: copy.isNew ? 'copied' : outcome, arrivals, leftOut };
}

/** The shim's copy of a session that it may not write, with all that the session has by now. */
async function shimCopyOf(
  tree: FileTree,
  original: SessionContents,
): Promise<{ contents: SessionContents; isNew: boolean }> {
  const copyOf = asOriginal(original.session).sessionId;
  const { folders } = await readFolders(tree);
  const known = folders.find(
    ({ owner, session }) => owner === SHIM_OWNER && session.copyOf === copyOf,
  );
  if (known) {
    const { contents } = await combine(await readContents(tree, known), original);
    return { contents, isNew: false };
  }
  const taken = folders.map(({ session }) => session.sessionId).sort();
  const sessionId = `${copyOf.slice(0, 100)}-${shortHash(taken.join()).slice(0, 8)}`;
  const session = { ...original.session, sessionId, copyOf };
  return { contents: { ...original, session }, isNew: true };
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
 * @param decide how to file it. If it gives nothing, nothing is stored and nothing is returned
 */
export async function recordAgentAction(
  tree: FileTree,
  { sessionId, itemId }: { sessionId: string; itemId: string },
  action: AgentAction,
  now: number,
  decide: (item: Item) => Promise<Filing | undefined> = async (item) => ({
    roundId: currentRound(item),
  }),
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
    const filing = await decide(item);
    if (!filing) return undefined;
    const record = nextRecord(folder.session, item, folder.records, action, { ...filing, now });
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
