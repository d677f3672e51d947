import { requestText } from '../marks/request-text';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import { findScreen, isPending, isStaleAfterHandoff, summarize } from './session';

/** The part of a session that an agent asked for: what is pending, all of it, or one item. */
export function scopeSession(
  session: Session,
  { itemId, includeAll }: { itemId?: string; includeAll: boolean },
): Session {
  if (itemId === undefined) {
    return includeAll ? session : { ...session, items: session.items.filter(isPending) };
  }
  const items = session.items.filter((item) => item.itemId === itemId);
  const [item] = items;
  return {
    ...session,
    items,
    screens: session.screens.filter((screen) => screen.screenId === item?.screenId),
    handoffBatches: session.handoffBatches
      .filter((batch) => batch.batchId === item?.handoffBatchId)
      .map((batch) => ({ ...batch, itemIds: [itemId] })),
  };
}

export function withStaleness(item: Item): Item & { staleAfterHandoff: boolean } {
  return { ...item, staleAfterHandoff: isStaleAfterHandoff(item) };
}

/** The result of `fixthis_list_feedback`. Its counts are of the whole session. */
export function feedbackList(session: Session, includeAll: boolean): object {
  const summary = summarize(session);
  return {
    sessionId: summary.sessionId,
    packageName: summary.packageName,
    status: summary.status,
    simulated: summary.simulated,
    screensCount: summary.screensCount,
    itemsCount: summary.itemsCount,
    draftItemsCount: summary.draftItemsCount,
    sentBatchesCount: summary.sentBatchesCount,
    unresolvedSentItemsCount: session.items.filter(isPending).length,
    items: scopeSession(session, { includeAll }).items.map((item) => ({
      itemId: item.itemId,
      screenId: item.screenId,
      status: item.status,
      delivery: item.delivery,
      staleAfterHandoff: isStaleAfterHandoff(item),
      comment: requestText(item, findScreen(session, item.screenId)),
    })),
  };
}
