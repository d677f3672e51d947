import type { WebChange } from '../schema/event';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import type { Round } from '../schema/thread';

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
    payload: { itemId: item.itemId, ...changes, roundId: roundOfEdit(item) },
  };
}

/** Whether the reviewer has said anything new between two readings of an item. */
export function isReworded(earlier: Item, item: Item): boolean {
  const wordsOf = ({ comment, rounds = [] }: Item): string =>
    JSON.stringify([
      comment,
      rounds.filter(({ reason, text }) => text || reason === 'reopen').length,
    ]);
  return wordsOf(earlier) !== wordsOf(item);
}

export function isAccepted(item: Item): boolean {
  return item.acceptedRound === currentRound(item);
}

/** An agent has finished with the item, and the reviewer has not yet agreed. */
export function awaitsVerdict(item: Item): boolean {
  const byAgent =
    item.delivery === 'sent' ||
    item.thread?.findLast(({ kind }) => kind !== 'reply')?.kind === item.status;
  const finished = item.status === 'resolved' || item.status === 'wont_fix';
  return finished && byAgent && !isAccepted(item);
}

/** How many items wait for the reviewer: with a question, or with an outcome to judge. */
export function attentionCount({ status, items }: Session): number {
  return status === 'closed'
    ? 0
    : items.filter((item) => item.status === 'needs_clarification' || awaitsVerdict(item)).length;
}
