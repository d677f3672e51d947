import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import type { Verification } from '../schema/verification';
import { textBytes } from '../text';
import { findScreen, isPending, isStaleAfterHandoff, summarize } from './session';
import { looksTheSame, verificationBrief } from './verdicts';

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

/** 60 KB, less room for the note about screen text. */
const REPLY_BYTES = 59_900;
const TREES_NOTE =
  'The node trees of the screens in treesOmitted were left out, to keep this reply under 60 KB. Each item keeps its own nodes. Pass includeTrees: true, or an itemId, to fixthis_read_feedback for them.';

/**
 * A session as JSON for an agent. Trees are kept while they fit, first those of screens with items.
 * @param beside other text in the same reply
 */
export function sessionReply(session: Session, { includeTrees = false, beside = '' } = {}): object {
  const bytesOf = (value: unknown): number => textBytes(JSON.stringify(value)).length;
  const whole = { ...session, items: session.items.map(withStaleness) };
  if (includeTrees || bytesOf([whole, beside]) <= REPLY_BYTES) return whole;

  const withTrees = session.screens.filter(({ roots }) => roots.length > 0);
  if (withTrees.length === 0) return whole;
  const without = (omitted: Set<string>): object => ({
    note: TREES_NOTE,
    treesOmitted: [...omitted],
    ...whole,
    screens: session.screens.map((screen) =>
      omitted.has(screen.screenId) ? { ...screen, roots: [] } : screen,
    ),
  });
  const omitted = new Set(withTrees.map(({ screenId }) => screenId));
  const pinned = new Set(session.items.map(({ screenId }) => screenId));
  let room = REPLY_BYTES - bytesOf([without(omitted), beside]);
  for (const { screenId, roots } of withTrees.sort(
    (a, b) => Number(pinned.has(b.screenId)) - Number(pinned.has(a.screenId)),
  )) {
    const bytes = bytesOf(roots);
    if (bytes <= room && omitted.delete(screenId)) room -= bytes;
  }
  return without(omitted);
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
      comment: item.comment,
    })),
  };
}

const DIFFERENT_SCREEN = {
  verdict: 'different_screen',
  summary: 'The phone shows another screen, so nothing was matched',
  hint: 'Use fixthis_navigate_app to reach the screen of the first picture, then verify again.',
};

const UNSURE_SCREEN_HINT =
  'Compare the two pictures. If they show different screens, use fixthis_navigate_app and verify again.';

/** The result of `fixthis_verify_feedback`. A capture of another screen has no verification. */
export function verificationReply(
  session: Session,
  item: Item,
  capturedScreenId: string,
  verification: Verification | undefined,
): object {
  const about = (screenId: string): object => {
    const screen = findScreen(session, screenId);
    const picture = screen?.screenshot?.desktopFullPath;
    return {
      screenId: screen?.screenId,
      name: screen?.displayName,
      activity: screen?.activityName,
      picture,
    };
  };
  const hint =
    'If the request was about its looks, the new build may not be installed. fixthis_status tells.';
  return {
    sessionId: session.sessionId,
    itemId: item.itemId,
    ...(verification ? verificationBrief(verification) : DIFFERENT_SCREEN),
    ...(verification && looksTheSame(verification) && { hint }),
    ...(verification?.caveats?.includes('unsure_screen') && { hint: UNSURE_SCREEN_HINT }),
    before: about(item.screenId),
    after: about(capturedScreenId),
  };
}
