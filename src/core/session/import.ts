import type { SessionEvent } from '../schema/event';
import type { Session } from '../schema/session';
import { shortHash } from '../text';

export interface KnownHistory {
  eventIds: string[];
  /** False when another owner writes this history. */
  writable: boolean;
}

export interface ImportPlan {
  sessionId: string;
  /** `unchanged`: the history here already holds the incoming one. Agent records still merge. */
  outcome: 'added' | 'fast-forwarded' | 'unchanged' | 'copied';
  copyOf?: string;
  /** The sessions that it diverged from. They share items with it, and take its agent records too. */
  relatives: string[];
}

/** The id of a copy comes from the event where it diverges, so that a second import finds it again. */
export function copyId(
  original: string,
  divergedFrom: string,
  event: SessionEvent | undefined,
): string {
  return `${original.slice(0, 100)}-${shortHash(`${divergedFrom}/${event?.eventId}`).slice(0, 8)}`;
}

/** The index of the first event that differs from a known history, or -1 if none does. */
export function partingIndex(events: SessionEvent[], eventIds: string[]): number {
  return events.findIndex(({ eventId }, index) => eventId !== eventIds[index]);
}

/** Where an incoming history goes. Histories never merge: one that cannot continue the known one becomes a copy. */
export async function planImport(
  incoming: Pick<Session, 'sessionId' | 'copyOf'>,
  events: SessionEvent[],
  findHistory: (sessionId: string) => Promise<KnownHistory | undefined>,
): Promise<ImportPlan> {
  const original = incoming.copyOf ?? incoming.sessionId;
  const relatives: string[] = [];
  // A copy that comes back belongs to its original, unless it is known here under its own name.
  for (let id = (await findHistory(incoming.sessionId)) ? incoming.sessionId : original; ;) {
    const place = { sessionId: id, copyOf: id === original ? undefined : original, relatives };
    const known = await findHistory(id);
    if (!known) return { ...place, outcome: relatives.length === 0 ? 'added' : 'copied' };

    const parting = partingIndex(events, known.eventIds);
    if (parting < 0) return { ...place, outcome: 'unchanged' };
    if (parting === known.eventIds.length && known.writable)
      return { ...place, outcome: 'fast-forwarded' };
    relatives.push(id);
    id = copyId(original, id, events[parting]);
  }
}
