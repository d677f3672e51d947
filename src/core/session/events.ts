import { RuleError } from '../errors';
import { UpstreamChange, WebChange, type SessionEvent } from '../schema/event';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import { applyChange } from './apply';

export type EventHead = Pick<SessionEvent, 'eventId' | 'sequenceNumber'>;

export function headOf(events: SessionEvent[]): EventHead | undefined {
  const last = events.at(-1);
  return last && { eventId: last.eventId, sequenceNumber: last.sequenceNumber };
}

export interface Recorded {
  session: Session;
  events: SessionEvent[];
}

/** Screens that were captured for a comparison which no item has any more. */
function spentScreens({ screens, items }: Session): Screen[] {
  const used = new Set(
    items.flatMap((item) => [item, ...(item.verifications ?? [])]).map(({ screenId }) => screenId),
  );
  return screens.filter(
    ({ purpose, screenId }) => purpose === 'verification' && !used.has(screenId),
  );
}

/** Applies the reviewer's changes and chains an event for each behind `head`. */
export function recordChanges(
  session: Session,
  head: EventHead | undefined,
  changes: WebChange[],
  { now, newId }: { now: number; newId: () => string },
): Recorded {
  const events: SessionEvent[] = [];
  function record(change: WebChange): void {
    if (session.status === 'closed' && change.type !== 'web.reopen') {
      throw new RuleError('SESSION_CLOSED', 'This session is closed. Reopen it from History.');
    }
    const parent = events.at(-1) ?? head;
    events.push({
      version: 1,
      eventId: newId(),
      sequenceNumber: (parent?.sequenceNumber ?? -1) + 1,
      epochMillis: now,
      actor: 'web',
      type: change.type,
      payload: { sessionId: session.sessionId, ...change.payload },
      parentEventId: parent?.eventId,
    });
    session = applyChange(session, change, now);
  }
  changes.forEach(record);
  if (changes.some(({ type }) => /^web\.(verify|delete)/.test(type))) {
    for (const { screenId } of spentScreens(session))
      record({ type: 'web.deleteScreen', payload: { screenId } });
  }
  return { session, events };
}

/** Applies stored events in order. Those of an unknown type or shape are passed to `onSkip`. */
export function replay(
  session: Session,
  events: SessionEvent[],
  onSkip: (event: SessionEvent) => void,
): Session {
  for (const event of events) {
    const change = (event.type.startsWith('web.') ? WebChange : UpstreamChange).safeParse(event);
    if (change.success) session = applyChange(session, change.data, event.epochMillis);
    else onSkip(event);
  }
  return session;
}

/**
 * The history as it may leave the browser: an event about something since deleted keeps only its
 * place in the chain, and the others carry today's wording. It replays to the same session.
 */
export function scrubEvents(events: SessionEvent[], session: Session): SessionEvent[] {
  const screens = new Set(session.screens.map((screen) => screen.screenId));
  const items = new Map(session.items.map((item) => [item.itemId, item]));
  const batches = new Map(session.handoffBatches.map((batch) => [batch.batchId, batch]));
  const evidence = new Set(session.runtimeEvidence.map(({ evidenceId }) => evidenceId));

  function survivingPayload({ type, payload }: WebChange): object | undefined {
    switch (type) {
      case 'web.addScreen':
        return screens.has(payload.screen.screenId) ? payload : undefined;
      case 'web.renameScreen':
        return screens.has(payload.screenId) ? payload : undefined;
      case 'web.putItem': {
        const item = items.get(payload.item.itemId);
        return item && { item: { ...payload.item, comment: item.comment } };
      }
      case 'web.editItem': {
        const item = items.get(payload.itemId);
        return item && { ...payload, comment: payload.comment && item.comment };
      }
      case 'web.sourceItem':
        return items.has(payload.itemId) ? payload : undefined;
      case 'web.send': {
        const batch = batches.get(payload.batch.batchId);
        return batch && { ...payload, batch };
      }
      case 'web.verifyItem': {
        const { verifications = [] } = items.get(payload.itemId) ?? {};
        return verifications.some(
          ({ verificationId }) => verificationId === payload.verification.verificationId,
        )
          ? payload
          : undefined;
      }
      case 'web.attachEvidence': {
        const attachments = payload.attachments.filter(({ evidenceId }) =>
          evidence.has(evidenceId),
        );
        return attachments.length > 0 ? { ...payload, attachments } : undefined;
      }
      default:
        return payload;
    }
  }

  return events.map((event) => {
    // Upstream's events hold whole item lists, deleted items included.
    const change = WebChange.safeParse(event).data;
    const payload = change && survivingPayload(change);
    return {
      ...event,
      type: payload ? event.type : 'web.emptied',
      payload: { ...payload, sessionId: session.sessionId },
    };
  });
}
