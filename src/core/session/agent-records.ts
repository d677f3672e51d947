import { RuleError } from '../errors';
import { distinct, groupBy } from '../lists';
import type { Item } from '../schema/item';
import type { Attachment } from '../schema/runtime-evidence';
import type { Session } from '../schema/session';
import type { Round, ThreadEntry } from '../schema/thread';
import type { AgentRecord, Outcome } from '../schema/web';
import { isBlank, shortHash } from '../text';
import { agentFile } from './layout';
import { currentRound, FIRST_ROUND } from './rounds';
import { isUnresolved } from './session';

export type AgentAction =
  | { kind: 'claim'; text?: string }
  | { kind: 'outcome'; status: Outcome; text?: string }
  | { kind: 'reply'; text: string }
  | { kind: 'note'; attachment: Attachment };

const keys = new WeakMap<AgentRecord, string>();

/**
 * A record's identity, and its file name if the plain one is taken. Agents in two copies of a project can give one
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

/** The known records, followed by each new one that is about an item of the session. */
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

function inRound(records: AgentRecord[], roundId: string): AgentRecord[] {
  return records
    .filter(({ batchId }) => batchId === roundId)
    .sort((a, b) => a.n - b.n || recordKey(a).localeCompare(recordKey(b), 'en'));
}

function textOf({ text }: AgentRecord): string | undefined {
  return isBlank(text) ? undefined : text;
}

function applyRecord(item: Item, record: AgentRecord): Item {
  if (record.kind !== 'claim' && record.kind !== 'outcome') return item;
  return {
    ...item,
    status: record.kind === 'claim' ? 'in_progress' : record.status,
    agentSummary: textOf(record) ?? (record.kind === 'claim' ? item.agentSummary : undefined),
    updatedAtEpochMillis: Math.max(item.updatedAtEpochMillis, record.createdAtEpochMillis),
  };
}

function reviewerEntry({
  reason,
  text,
  verificationId,
  createdAtEpochMillis,
}: Round): ThreadEntry[] {
  if (reason === 'send' || reason === 'edit') return [];
  return [{ from: 'reviewer', kind: reason, text, verificationId, createdAtEpochMillis }];
}

function agentEntry(record: AgentRecord): ThreadEntry[] {
  if (record.kind === 'note') return [];
  const kind = record.kind === 'outcome' ? record.status : record.kind;
  return [
    {
      from: 'agent',
      kind,
      text: textOf(record),
      createdAtEpochMillis: record.createdAtEpochMillis,
    },
  ];
}

/** By round and then by number, because the clocks of two computers need not agree. */
function threadOf({ rounds = [] }: Item, records: AgentRecord[]): ThreadEntry[] {
  const own = new Set(rounds.map(({ roundId }) => roundId));
  // Upstream's batches are not in `rounds`, so their records come first.
  const earlier = distinct([FIRST_ROUND, ...records.map(({ batchId }) => batchId).sort()]).filter(
    (id) => !own.has(id),
  );
  const said = (roundId: string): ThreadEntry[] => inRound(records, roundId).flatMap(agentEntry);
  return [
    ...earlier.flatMap(said),
    ...rounds.flatMap((round) => [...reviewerEntry(round), ...said(round.roundId)]),
  ];
}

function notesIn(records: AgentRecord[]): Attachment[] {
  return records.flatMap((record) => (record.kind === 'note' ? [record.attachment] : []));
}

function applyOwnRecords(item: Item, records: AgentRecord[]): Item {
  const thread = threadOf(item, records);
  if (thread.length + records.length === 0) return item;
  const noted = notesIn(records).map(({ evidenceId }) => evidenceId);
  return {
    ...inRound(records, currentRound(item)).reduce(applyRecord, item),
    thread: thread.length > 0 ? thread : undefined,
    runtimeEvidenceIds: distinct([...item.runtimeEvidenceIds, ...noted]),
  };
}

const applied = new WeakMap<Item, { records: AgentRecord[]; result: Item }>();

/** An item that nothing touched keeps its identity, so the page does not draw it again. */
function withOwnRecords(item: Item, records: AgentRecord[] = []): Item {
  const last = applied.get(item);
  const same =
    last?.records.length === records.length &&
    records.every((record, at) => record === last.records[at]);
  if (last && same) return last.result;
  const result = applyOwnRecords(item, records);
  applied.set(item, { records, result });
  return result;
}

/** The session as the agents left it, with each item's thread. Applying it twice changes nothing. */
export function withAgentRecords(session: Session, records: AgentRecord[]): Session {
  const byItem = groupBy(records, (record) => record.itemId);
  const items = session.items.map((item) => withOwnRecords(item, byItem.get(item.itemId)));
  const notes = notesIn(
    records.filter(
      ({ kind, itemId }) => kind === 'note' && items.some((item) => item.itemId === itemId),
    ),
  ).filter(
    (note) => !session.runtimeEvidence.some(({ evidenceId }) => evidenceId === note.evidenceId),
  );
  return {
    ...session,
    items,
    runtimeEvidence:
      notes.length > 0 ? [...session.runtimeEvidence, ...notes] : session.runtimeEvidence,
    updatedAtEpochMillis: items.reduce(
      (latest, item) => Math.max(latest, item.updatedAtEpochMillis),
      session.updatedAtEpochMillis,
    ),
  };
}

export function assertOpen(session: Session): void {
  if (session.status !== 'closed') return;
  throw new RuleError('SESSION_CLOSED', 'The reviewer closed this session. Ask them to reopen it.');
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
  { roundId: batchId, now }: { roundId: string; now: number },
): AgentRecord {
  assertOpen(session);
  if (action.kind === 'claim' && !isUnresolved(item)) {
    throw new RuleError(
      'ITEM_ALREADY_RESOLVED',
      `Item ${item.itemId} is ${item.status}. Take another from fixthis_list_feedback.`,
    );
  }
  const { itemId } = item;
  const last = inRound(
    records.filter((record) => record.itemId === itemId),
    batchId,
  ).at(-1);
  return {
    version: 1,
    itemId,
    batchId,
    n: (last?.n ?? 0) + 1,
    createdAtEpochMillis: now,
    ...action,
  };
}
