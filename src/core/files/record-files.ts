import { InputError } from '../errors';
import type { Session } from '../schema/session';
import { AgentRecord } from '../schema/web';
import { shortHash } from '../text';
import { jsonBytes, readJson, type FileTree } from './file-tree';
import { AGENT_DIR, agentFile, sessionDir } from './layout';

/** Records that were read before, by path. A record never changes. */
export type RecordCache = Map<string, AgentRecord>;

const keys = new WeakMap<AgentRecord, string>();

/**
 * A record's identity, and its second file name. Agents in two copies of a project can give one
 * number to different records, and neither may be lost when the copies meet.
 */
export function recordKey(record: AgentRecord): string {
  const { kind, createdAtEpochMillis, text } = record;
  const detail =
    kind === 'outcome' ? record.status : kind === 'note' && record.attachment.evidenceId;
  const key =
    keys.get(record) ??
    agentFile(record).replace(
      /json$/,
      `${shortHash(JSON.stringify([kind, detail, createdAtEpochMillis, text])).slice(0, 8)}.json`,
    );
  keys.set(record, key);
  return key;
}

/** The known records, and behind them each new one that is about an item of the session. */
export function mergedRecords(
  session: Session,
  known: AgentRecord[],
  incoming: AgentRecord[],
): AgentRecord[] {
  const taken = new Set(known.map(recordKey));
  const itemIds = new Set(session.items.map(({ itemId }) => itemId));
  return [
    ...known,
    ...incoming.filter(
      (record) =>
        itemIds.has(record.itemId) && !taken.has(recordKey(record)) && taken.add(recordKey(record)),
    ),
  ];
}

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
 * @param racing a shim may be creating a record, and this tree cannot create one exclusively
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
