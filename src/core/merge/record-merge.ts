import { scrubEvents } from '../privacy/scrub';
import type { SessionEvent, WebChange } from '../schema/event';
import type { Session } from '../schema/session';
import { applyChange } from '../session/apply';
import { findScreen } from '../session/session';
import { missingRemovals, type Merge } from './merge-session';
import { MERGE_ACTOR, sideOf, type History } from './stamps';

/** JSON in which the order of keys does not count. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

/** The ordinary changes that give a session the screens and items of another. */
function changesBetween(from: Session, to: Session): WebChange[] {
  const changes = missingRemovals(from, to);
  const covered = changes.reduce((session, change) => applyChange(session, change, 0), from);
  for (const screen of to.screens) {
    const { screenId, displayName, densityDpi } = screen;
    const known = findScreen(covered, screenId);
    if (!known) changes.push({ type: 'web.addScreen', payload: { screen } });
    else if (known.displayName !== displayName)
      changes.push({ type: 'web.renameScreen', payload: { screenId, displayName } });
    if (known && known.densityDpi !== densityDpi)
      changes.push({ type: 'web.setDensity', payload: { screenId, densityDpi } });
    if (known && canonical(known.route) !== canonical(screen.route))
      changes.push({ type: 'web.setRoute', payload: { screenId, route: screen.route } });
  }
  const items = new Map(covered.items.map((item) => [item.itemId, item]));
  for (const item of to.items) {
    if (canonical(items.get(item.itemId)) !== canonical(item))
      changes.push({ type: 'web.putItem', payload: { item } });
    items.delete(item.itemId);
  }
  for (const itemId of items.keys()) changes.push({ type: 'web.deleteItem', payload: { itemId } });
  for (const { screenId } of from.screens)
    if (!findScreen(to, screenId))
      changes.push({ type: 'web.deleteScreen', payload: { screenId } });
  return changes;
}

/**
 * Appends a merge to one of its two histories, whose events keep their ids and their order. It
 * returns that history itself if the merge adds nothing to it.
 */
export function recordMerge(base: History, merge: Merge): History {
  const { sessionId, copyOf, projectRoot } = base.session;
  const { eventId, epochMillis } = merge.stamp;
  const before = sideOf(base);
  const seen = [...merge.seen].filter((id) => !before.seen.has(id));
  const changes = changesBetween(base.session, merge.session);
  if (seen.length + changes.length === 0) return base;

  const { name, packageName, status, runtimeEvidencePolicy, runtimeEvidence } = merge.session;
  changes.push({
    type: 'web.merge',
    payload: {
      seen,
      stamps: [...merge.stamps]
        .filter(([id, parts]) => canonical(parts) !== canonical(before.stamps.get(id)))
        .map(([id, parts]) => ({ id, parts })),
      session: {
        name,
        packageName,
        status,
        runtimeEvidencePolicy,
        runtimeEvidence,
        handoffBatches: merge.session.handoffBatches,
        nextItemSequenceNumber: merge.session.nextItemSequenceNumber,
      },
    },
  });
  const events: SessionEvent[] = [...base.events];
  for (const { type, payload } of changes) {
    const parent = events.at(-1);
    const sequenceNumber = (parent?.sequenceNumber ?? -1) + 1;
    events.push({
      version: 1,
      eventId: `${eventId}-${sequenceNumber}`,
      sequenceNumber,
      epochMillis,
      actor: MERGE_ACTOR,
      type,
      payload,
      parentEventId: parent?.eventId,
    });
  }
  const session = {
    ...merge.session,
    sessionId,
    copyOf,
    projectRoot,
    updatedAtEpochMillis: epochMillis,
  };
  return { session, events: scrubEvents(events, session) };
}
