import type { Item } from '../schema/item';
import type { HandoffBatch, Session } from '../schema/session';
import { bySequence } from '../session/session';

export interface Numbered {
  items: Item[];
  /** The items that met under one number. The other side must take this numbering of them. */
  decided: string[];
}

/**
 * Gives the next free number to each item whose number is taken. The item that has it here keeps it.
 * @param newIds the items that were never here. They cannot have the number of a deleted one either
 */
export function withOwnNumbers(
  items: Item[],
  ours: Session,
  newIds: Set<string>,
  next: number,
): Numbered {
  const numberHere = new Map(ours.items.map((item) => [item.itemId, item.sequenceNumber]));
  const liveHere = new Set(numberHere.values());
  const stays = (item: Item): boolean => numberHere.get(item.itemId) === item.sequenceNumber;
  const holders = new Map(items.filter(stays).map((item) => [item.sequenceNumber, item.itemId]));
  const decided: string[] = [];
  const numbered = items.toSorted(bySequence).map((item) => {
    const { itemId, sequenceNumber } = item;
    if (sequenceNumber === undefined || stays(item)) return item;
    const holder = holders.get(sequenceNumber);
    const retired =
      newIds.has(itemId) &&
      sequenceNumber < ours.nextItemSequenceNumber &&
      !liveHere.has(sequenceNumber);
    if (holder === undefined && !retired) {
      holders.set(sequenceNumber, itemId);
      return item;
    }
    decided.push(itemId, ...(holder ? [holder] : []));
    return { ...item, sequenceNumber: next++ };
  });
  return { items: numbered.sort(bySequence), decided };
}

function quoteOf({ screens }: Session, item: Item): string {
  const covers = screens.find(({ screenId }) => screenId === item.screenId)?.covers?.length;
  const { comment, sequenceNumber, screenId, runtimeEvidenceIds } = item;
  return JSON.stringify([comment, sequenceNumber, screenId, covers, runtimeEvidenceIds.length]);
}

/**
 * The batches of both sides, with the merged items. An arriving batch gets the next number, which
 * names its file. A batch's Markdown is kept only while it quotes its items as they are.
 */
export function mergedBatches(ours: Session, theirs: Session, merged: Session): HandoffBatch[] {
  const quotesIn = (session: Session): Map<string, string> =>
    new Map(session.items.map((item) => [item.itemId, quoteOf(session, item)]));
  const quotes = quotesIn(merged);
  const batches = new Map<string, HandoffBatch>();
  let last = 0;
  for (const session of [ours, theirs]) {
    const quoted = quotesIn(session);
    for (const batch of session.handoffBatches) {
      const known = batches.get(batch.batchId);
      const all = [...new Set([...(known?.itemIds ?? []), ...batch.itemIds])];
      const itemIds = all.filter((id) => quotes.has(id));
      if (itemIds.length === (known?.itemIds.length ?? 0)) continue;
      const intact = !known && all.every((id) => quotes.get(id) === quoted.get(id));
      const sequenceNumber = known?.sequenceNumber ?? Math.max(batch.sequenceNumber, last + 1);
      last = Math.max(last, sequenceNumber);
      const markdownSnapshot = intact ? batch.markdownSnapshot : undefined;
      batches.set(batch.batchId, { ...batch, sequenceNumber, itemIds, markdownSnapshot });
    }
  }
  return [...batches.values()];
}
