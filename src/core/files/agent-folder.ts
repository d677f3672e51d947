import { RuleError } from '../errors';
import type { Item } from '../schema/item';
import { SHIM_OWNER } from '../schema/web';
import { nextRecord, withAgentRecords, type AgentAction } from '../session/agent-records';
import { planImport, type ImportPlan } from '../session/import';
import { jsonBytes, type FileTree } from './file-tree';
import { agentFile, sessionDir } from './layout';
import { readFolder, readFolders, readHistory } from './read-folder';
import { mergeRecords, writeFolder, writeIndex, type SessionContents } from './write-folder';

/** Takes a bundle's session into a project. A folder that a page or upstream owns is left as it is. */
export async function importIntoProject(
  tree: FileTree,
  incoming: SessionContents,
  locate: (path: string) => string,
): Promise<ImportPlan> {
  const plan = await planImport(incoming.session.sessionId, incoming.events, async (sessionId) => {
    const folder = await readFolder(tree, sessionId);
    if (!folder) return undefined;
    const eventIds = (await readHistory(tree, sessionId)).map(({ eventId }) => eventId);
    return { eventIds, writable: folder.owner === SHIM_OWNER };
  });
  const session = { ...incoming.session, sessionId: plan.sessionId, projectRoot: locate('.') };
  if (plan.outcome === 'unchanged') {
    await mergeRecords(tree, session, incoming.records);
  } else {
    await writeFolder(tree, { ...incoming, session }, SHIM_OWNER, locate);
    const { folders } = await readFolders(tree);
    await writeIndex(
      tree,
      folders.map((folder) => folder.session),
    );
  }
  return plan;
}

/**
 * Stores a claim or an outcome, and returns the item as it then stands. Nothing is locked: a record
 * is created exclusively, and whoever finds its name taken reads the folder again and decides anew.
 */
export async function recordAgentAction(
  tree: FileTree,
  { sessionId, itemId }: { sessionId: string; itemId: string },
  action: AgentAction,
  now: number,
): Promise<Item> {
  for (let taken = 0; ;) {
    const folder = await readFolder(tree, sessionId);
    const item = folder?.session.items.find((other) => other.itemId === itemId);
    if (!folder || !item) {
      throw new RuleError(
        'SESSION_SAVE_FAILED',
        `Item ${itemId} is gone. List the feedback again.`,
      );
    }
    const record = nextRecord(folder.session, item, folder.records, action, now);
    // A damaged record holds its name without being read.
    record.n = Math.max(record.n, taken + 1);
    if (await tree.create(`${sessionDir(sessionId)}/${agentFile(record)}`, jsonBytes(record))) {
      return withAgentRecords({ ...folder.session, items: [item] }, [record]).items[0] ?? item;
    }
    taken = record.n;
  }
}
