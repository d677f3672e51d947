import { RuleError } from '../errors';
import { distinct, groupBy, present, sameMembers } from '../lists';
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
  | { kind: 'claim'; text?: string; serverId?: string }
  | { kind: 'outcome'; status: Outcome; text?: string; serverId?: string }
  | { kind: 'reply'; text: string }
  | { kind: 'note'; attachment: Attachment };

/** The round that an action is filed in, and whether an outcome is too late to settle the item. */
export interface Filing {
  roundId: string;
  late?: boolean;
}

const hashes = new WeakMap<AgentRecord, string>();

function hashOf(record: AgentRecord): string {
  const known = hashes.get(record);
  if (known) return known;
  const { kind, createdAtEpochMillis, text, serverId } = record;
  const detail =
    kind === 'outcome' ? record.status : kind === 'note' && record.attachment.evidenceId;
  const content = [kind, detail, createdAtEpochMillis, text, ...present([serverId])];
  const hash = shortHash(JSON.stringify(content)).slice(0, 8);
  hashes.set(record, hash);
  return hash;
}

/**
 * A record's identity, and its file name if the plain one is taken. Agents in two copies of a project can give one
 * number to different records, and neither may be lost when the copies meet.
 */
export function recordKey(record: AgentRecord): string {
  return agentFile(record).replace(/json$/, `${hashOf(record)}.json`);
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

function isLate(record: AgentRecord): boolean {
  return record.kind === 'outcome' && record.late === true;
}

function applyRecord(item: Item, record: AgentRecord): Item {
  if ((record.kind !== 'claim' && record.kind !== 'outcome') || isLate(record)) return item;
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
  pictures,
  createdAtEpochMillis,
}: Round): ThreadEntry[] {
  if (reason === 'send' || reason === 'edit') return [];
  return [{ from: 'reviewer', kind: reason, text, verificationId, pictures, createdAtEpochMillis }];
}

/** @param round the records of this one's round, in order */
function agentEntry(item: Item, record: AgentRecord, round: AgentRecord[]): ThreadEntry[] {
  if (record.kind === 'note') return [];
  const { serverId, createdAtEpochMillis } = record;
  const kind = record.kind === 'outcome' ? record.status : record.kind;
  const entry: ThreadEntry = { from: 'agent', kind, text: textOf(record), createdAtEpochMillis };
  if (!serverId) return [entry];
  const current = record.batchId === currentRound(item);
  const lastOfServer = round.findLast((each) => each.serverId === serverId) ?? record;
  if (current && !isLate(record) && !isLate(lastOfServer)) entry.holder = serverId;
  if (record.kind === 'outcome') {
    entry.outcomeId = hashOf(record);
    // One from another computer can arrive after its round is over, and cannot know that.
    if (record.late || !(current || item.seenOutcomes?.includes(entry.outcomeId)))
      entry.late = true;
  }
  return [entry];
}

/** By round and then by number, because the clocks of two computers need not agree. */
function threadOf(item: Item, records: AgentRecord[]): ThreadEntry[] {
  const { rounds = [] } = item;
  const own = new Set(rounds.map(({ roundId }) => roundId));
  // Upstream's batches are not in `rounds`, so their records come first.
  const earlier = distinct([FIRST_ROUND, ...records.map(({ batchId }) => batchId).sort()]).filter(
    (id) => !own.has(id),
  );
  const said = (roundId: string): ThreadEntry[] =>
    inRound(records, roundId).flatMap((record, _, round) => agentEntry(item, record, round));
  const thread = earlier.flatMap(said);
  for (const round of rounds) {
    // An outcome that a take-back made late is shown after it.
    const tooLate = thread.findLastIndex(({ late }) => !late) + 1;
    thread.splice(
      round.reason === 'take_back' ? tooLate : thread.length,
      0,
      ...reviewerEntry(round),
    );
    thread.push(...said(round.roundId));
  }
  return thread;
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
  if (last && sameMembers(last.records, records)) return last.result;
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
  { roundId: batchId, late, now }: Filing & { now: number },
): AgentRecord {
  assertOpen(session);
  if (action.kind === 'claim' && !isUnresolved(item)) {
    throw new RuleError(
      'ITEM_ALREADY_RESOLVED',
      `Item ${item.itemId} is ${item.status}. Take another with fixthis_next_feedback.`,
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
    ...(late && { late }),
  };
}
