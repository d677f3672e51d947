import { distinct, present } from '../lists';
import type { WebChange } from '../schema/event';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import type { Round, ThreadEntry } from '../schema/thread';
import { isUnresolved } from './session';

/** The round of an item that was never sent. A copied prompt lets an agent act on it all the same. */
export const FIRST_ROUND = 'unsent';

/** Only the agents' records of this round set the item's status. */
export function currentRound({ handoffBatchId, rounds }: Item): string {
  return (
    handoffBatchId ?? rounds?.findLast(({ reason }) => reason === 'edit')?.roundId ?? FIRST_ROUND
  );
}

export function withRound(item: Pick<Item, 'rounds'>, round: Round): Round[] {
  const { rounds = [] } = item;
  return rounds.some(({ roundId }) => roundId === round.roundId) ? rounds : [...rounds, round];
}

/**
 * The round that an edit begins, if the item had gone to an agent.
 * @param item with the agents' records applied
 */
export function roundOfEdit(item: Item): string | undefined {
  const handedOff =
    item.delivery === 'sent' || (item.status !== 'open' && item.thread?.at(-1)?.from === 'agent');
  return handedOff ? `${FIRST_ROUND}-${(item.rounds?.length ?? 0) + 1}` : undefined;
}

export function editChange(
  item: Item,
  changes: Partial<Pick<Item, 'comment' | 'severity' | 'status'>>,
): WebChange {
  return {
    type: 'web.editItem',
    payload: {
      itemId: item.itemId,
      ...changes,
      roundId: roundOfEdit(item),
      seenOutcomes: newOutcomeIds(item),
    },
  };
}

/** New marks are an edit, so a sent item waits to be sent again. */
export function markChanges(item: Item, marks: Item['marks']): WebChange[] {
  return [editChange(item, {}), { type: 'web.setMarks', payload: { itemId: item.itemId, marks } }];
}

function newOutcomes({ thread = [], seenOutcomes = [] }: Item): ThreadEntry[] {
  return thread.filter(({ outcomeId }) => outcomeId && !seenOutcomes.includes(outcomeId));
}

/** For a change that the reviewer makes with the thread in view. */
export function newOutcomeIds(item: Item): string[] | undefined {
  const ids = present(newOutcomes(item).map(({ outcomeId }) => outcomeId));
  return ids.length > 0 ? ids : undefined;
}

export function withSeenOutcomes(item: Item, ids: string[] | undefined): Item {
  return ids ? { ...item, seenOutcomes: distinct([...(item.seenOutcomes ?? []), ...ids]) } : item;
}

export function hasUnreadLateOutcome(item: Item): boolean {
  return newOutcomes(item).some(({ late }) => late);
}

export function acceptChange(item: Item, verificationId?: string): WebChange {
  const { itemId } = item;
  const seenOutcomes = newOutcomeIds(item);
  return {
    type: 'web.accept',
    payload: { itemId, roundId: currentRound(item), verificationId, seenOutcomes },
  };
}

/** An acceptance covers the outcomes that the reviewer had seen, and no later one. */
export function isAccepted(item: Item): boolean {
  return (
    item.acceptedRound === currentRound(item) &&
    !isUnresolved(item) &&
    newOutcomes(item).length === 0
  );
}

/** An agent has finished with the item, and the reviewer has not yet agreed. */
export function awaitsVerdict(item: Item): boolean {
  const byAgent =
    item.delivery === 'sent' ||
    item.thread?.findLast(({ kind, late }) => kind !== 'reply' && !late)?.kind === item.status;
  return !isUnresolved(item) && byAgent && !isAccepted(item);
}

/** Whether it is said to be fixed, and the reviewer has not agreed yet. */
export function awaitsCheck(item: Item): boolean {
  return item.status === 'resolved' && !isAccepted(item);
}

/** How many items wait for the reviewer: with a question, an outcome to judge or a wording to choose. */
export function attentionCount({ status, items }: Session): number {
  return status === 'closed'
    ? 0
    : items.filter(
        (item) =>
          item.status === 'needs_clarification' ||
          awaitsVerdict(item) ||
          hasUnreadLateOutcome(item) ||
          item.otherComments,
      ).length;
}
