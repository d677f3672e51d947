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

/** Whether a history is another one with more events at its end. */
export function continues(later: EventHead[], earlier: EventHead[]): boolean {
  return (
    later.length > earlier.length &&
    earlier.every(({ eventId }, index) => eventId === later[index]?.eventId)
  );
}

export interface Recorded {
  session: Session;
  events: SessionEvent[];
}

/** Whether a change removes something that earlier events and files still hold. */
export function removesContent(type: string): boolean {
  return (
    type.startsWith('web.delete') || /^web\.(coverScreen|coverPicture|setRoute|merge)$/.test(type)
  );
}

/** Screens that were captured for a comparison which no item has any more. */
function unusedVerificationScreens({ screens, items }: Session): Screen[] {
  const used = new Set(
    items.flatMap((item) => [item, ...(item.verifications ?? [])]).map(({ screenId }) => screenId),
  );
  return screens.filter(
    ({ purpose, screenId }) => purpose === 'verification' && !used.has(screenId),
  );
}

/** Applies the reviewer's changes and appends an event for each after `head`. */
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
  if (changes.some(({ type }) => type === 'web.verifyItem' || removesContent(type))) {
    for (const { screenId } of unusedVerificationScreens(session))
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
