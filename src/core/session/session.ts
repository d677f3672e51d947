import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { Session, SessionSummary } from '../schema/session';

export function emptySession(sessionId: string, packageName: string, now: number): Session {
  return {
    schemaVersion: '1.0',
    sessionId,
    packageName,
    // The page cannot learn an absolute path. The shim fills it in.
    projectRoot: '.',
    createdAtEpochMillis: now,
    updatedAtEpochMillis: now,
    status: 'active',
    screens: [],
    items: [],
    runtimeEvidence: [],
    runtimeEvidencePolicy: 'auto_on_handoff',
    handoffBatches: [],
    nextItemSequenceNumber: 1,
  };
}

/** A copy under the id of the session that it was made from. */
export function asOriginal(session: Session): Session {
  return { ...session, sessionId: session.copyOf ?? session.sessionId, copyOf: undefined };
}

export function findItem(session: Session | undefined, itemId?: string): Item | undefined {
  return session?.items.find((item) => item.itemId === itemId);
}

export function findScreen(session: Session | undefined, screenId?: string): Screen | undefined {
  return session?.screens.find((screen) => screen.screenId === screenId);
}

export function isUnresolved(item: Item): boolean {
  return item.status !== 'resolved' && item.status !== 'wont_fix';
}

/** What an agent sees by default. */
export function isPending(item: Item): boolean {
  return item.delivery === 'sent' && isUnresolved(item);
}

/** Sent, and no agent has taken it. Older sessions call that `open`. */
export function isWaiting(item: Item): boolean {
  return item.delivery === 'sent' && (item.status === 'ready' || item.status === 'open');
}

/** Whether a session is open and, if a package is given, about that app. */
export function isOpenFor(session: Session, packageName = session.packageName): boolean {
  return session.status !== 'closed' && session.packageName === packageName;
}

export function isStaleAfterHandoff(item: Item): boolean {
  return item.updatedAtEpochMillis > (item.lastHandedOffAtEpochMillis ?? Infinity);
}

/** Once an agent has taken or finished an item, its request stays as the agent read it. */
export function isEditable(item: Item): boolean {
  return item.delivery === 'draft' || (isUnresolved(item) && item.status !== 'in_progress');
}

/** The items of the next batch: unsent and edited ones, unless an agent took one from a copied prompt. */
export function itemsToSend(session: Session): Item[] {
  return session.items.filter(
    (item) => item.delivery === 'draft' && (item.status === 'open' || item.status === 'ready'),
  );
}

/** The screens that the reviewer captured or pinned, without the other captures of Verify and the agent. */
export function reviewedScreens({ screens, items }: Session): Session['screens'] {
  const pinned = new Set(items.map(({ screenId }) => screenId));
  return screens.filter(({ screenId, purpose }) => !purpose || pinned.has(screenId));
}

export function summarize(session: Session): SessionSummary {
  const count = (test: (item: Item) => boolean): number => session.items.filter(test).length;
  return {
    sessionId: session.sessionId,
    packageName: session.packageName,
    projectRoot: session.projectRoot,
    createdAtEpochMillis: session.createdAtEpochMillis,
    updatedAtEpochMillis: session.updatedAtEpochMillis,
    status: session.status,
    name: session.name,
    simulated: session.simulated,
    copyOf: session.copyOf,
    screensCount: session.screens.length,
    itemsCount: session.items.length,
    unresolvedItemsCount: count(isUnresolved),
    inProgressItemsCount: count((item) => item.status === 'in_progress'),
    draftItemsCount: count((item) => item.delivery === 'draft'),
    sentBatchesCount: session.handoffBatches.length,
  };
}

export function newestFirst(
  a: Pick<Session, 'updatedAtEpochMillis'>,
  b: Pick<Session, 'updatedAtEpochMillis'>,
): number {
  return b.updatedAtEpochMillis - a.updatedAtEpochMillis;
}

export function bySequence(a: Item, b: Item): number {
  return (a.sequenceNumber ?? Number.MAX_VALUE) - (b.sequenceNumber ?? Number.MAX_VALUE);
}

export function byCaptureTime(a: Screen, b: Screen): number {
  return a.capturedAtEpochMillis - b.capturedAtEpochMillis;
}
