import { RuleError } from '../errors';
import { groupBy } from '../lists';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import type { AgentRecord, Outcome } from '../schema/web';
import { isBlank } from '../text';
import { isUnresolved } from './session';

export type AgentAction =
  { kind: 'claim'; text?: string } | { kind: 'outcome'; status: Outcome; text?: string };

/** An agent may also act on an item that no batch has sent. */
function batchOf(item: Item): string {
  return item.handoffBatchId ?? 'unsent';
}

function currentRecords(item: Item, records: AgentRecord[] = []): AgentRecord[] {
  return records
    .filter((record) => record.itemId === item.itemId && record.batchId === batchOf(item))
    .sort((a, b) => a.n - b.n);
}

function applyRecord(item: Item, record: AgentRecord): Item {
  const text = isBlank(record.text) ? undefined : record.text;
  return {
    ...item,
    status: record.kind === 'claim' ? 'in_progress' : record.status,
    agentSummary: record.kind === 'claim' ? (text ?? item.agentSummary) : text,
    updatedAtEpochMillis: Math.max(item.updatedAtEpochMillis, record.createdAtEpochMillis),
  };
}

/** The session as the agents left it. Only the records of an item's current batch count. */
export function withAgentRecords(session: Session, records: AgentRecord[]): Session {
  if (records.length === 0) return session;
  const byItem = groupBy(records, (record) => record.itemId);
  const items = session.items.map((item) =>
    currentRecords(item, byItem.get(item.itemId)).reduce(applyRecord, item),
  );
  const updatedAtEpochMillis = items.reduce(
    (latest, item) => Math.max(latest, item.updatedAtEpochMillis),
    session.updatedAtEpochMillis,
  );
  return { ...session, items, updatedAtEpochMillis };
}

/**
 * The record that an action would add.
 * @param session with the records already applied
 */
export function nextRecord(
  session: Session,
  item: Item,
  records: AgentRecord[],
  action: AgentAction,
  now: number,
): AgentRecord {
  if (session.status === 'closed') {
    throw new RuleError(
      'SESSION_CLOSED',
      'The reviewer closed this session. Ask them to reopen it.',
    );
  }
  if (action.kind === 'claim' && !isUnresolved(item)) {
    throw new RuleError(
      'ITEM_ALREADY_RESOLVED',
      `Item ${item.itemId} is ${item.status}. Take another from fixthis_list_feedback.`,
    );
  }
  return {
    version: 1,
    itemId: item.itemId,
    batchId: batchOf(item),
    n: (currentRecords(item, records).at(-1)?.n ?? 0) + 1,
    createdAtEpochMillis: now,
    ...action,
  };
}
