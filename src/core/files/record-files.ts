import { InputError } from '../errors';
import type { Session } from '../schema/session';
import { AgentRecord } from '../schema/web';
import { mergedRecords, recordKey } from '../session/agent-records';
import { AGENT_DIR, agentFile, sessionDir } from '../session/layout';
import { jsonBytes } from '../text';
import { readJson, type FileTree } from './file-tree';

/** Records that were read before, by path. A record never changes. */
export type RecordCache = Map<string, AgentRecord>;

export async function readRecords(
  tree: FileTree,
  sessionId: string,
  problems: string[],
  cache: RecordCache = new Map(),
): Promise<AgentRecord[]> {
  const dir = sessionDir(sessionId);
  const names = (await tree.list(`${dir}/${AGENT_DIR}`)).filter(
    (name) => name.endsWith('.json') && !name.startsWith('._'),
  );
  const paths = new Set(names.sort().map((name) => `${dir}/${AGENT_DIR}/${name}`));
  for (const path of cache.keys())
    if (path.startsWith(`${dir}/`) && !paths.has(path)) cache.delete(path);
  const records = new Map<string, AgentRecord>();
  for (const path of paths) {
    try {
      const record = cache.get(path) ?? (await readJson(tree, path, AgentRecord));
      if (record) cache.set(path, record);
      if (record) records.set(recordKey(record), record);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(`The agent's record ${error.message}`);
    }
  }
  return [...records.values()];
}

/**
 * Adds the records that the folder lacks. One that is there is never replaced.
 * @param racing a shim may be creating a record, and the File System Access API has no exclusive create
 */
export async function mergeRecords(
  tree: FileTree,
  session: Session,
  records: AgentRecord[],
  { racing = false, cache }: { racing?: boolean; cache?: RecordCache } = {},
): Promise<void> {
  if (records.length === 0) return;
  const dir = sessionDir(session.sessionId);
  const present = await readRecords(tree, session.sessionId, [], cache);
  for (const record of mergedRecords(session, present, records).slice(present.length)) {
    if (racing || !(await tree.create(`${dir}/${agentFile(record)}`, jsonBytes(record)))) {
      await tree.write(`${dir}/${recordKey(record)}`, jsonBytes(record));
    }
  }
}
