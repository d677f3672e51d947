import type { SessionEvent } from '../schema/event';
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
}

/**
 * Where an incoming history goes. Histories never merge: one that cannot continue the known one
 * becomes a copy, whose id comes from the point where they part, so a second import finds it again.
 */
export async function planImport(
  sessionId: string,
  events: SessionEvent[],
  findHistory: (sessionId: string) => Promise<KnownHistory | undefined>,
): Promise<ImportPlan> {
  for (let id = sessionId; ;) {
    const known = await findHistory(id);
    if (!known) return { sessionId: id, outcome: id === sessionId ? 'added' : 'copied' };

    const parting = events.findIndex(({ eventId }, index) => eventId !== known.eventIds[index]);
    if (parting < 0) return { sessionId: id, outcome: 'unchanged' };
    if (parting === known.eventIds.length && known.writable) {
      return { sessionId: id, outcome: 'fast-forwarded' };
    }
    id = `${sessionId.slice(0, 100)}-${shortHash(`${id}/${events[parting]?.eventId}`).slice(0, 8)}`;
  }
}
