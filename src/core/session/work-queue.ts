import { groupBy } from '../lists';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import { currentRound } from './rounds';
import { bySequence, isWaiting } from './session';

const URGENCY = { high: 0, med: 1, low: 2 };

/**
 * The items that wait for an agent, the most severe and then the oldest first. A copy of a session
 * repeats its items: each counts once, in its latest round, and not if an agent took any copy.
 * @param resumable items whose agent is gone. They come after all others
 */
export function waitingItems(
  sessions: Session[],
  resumable = new Set<Item>(),
): { session: Session; item: Item }[] {
  const all = sessions.flatMap((session) => session.items.map((item) => ({ session, item })));
  const roundsOf = ({ item }: (typeof all)[number]): number => item.rounds?.length ?? 0;
  return [...groupBy(all, ({ item }) => item.itemId).values()]
    .flatMap((copies) => {
      const [latest] = copies.sort(
        (a, b) =>
          roundsOf(b) - roundsOf(a) || a.session.sessionId.localeCompare(b.session.sessionId),
      );
      const inLatestRound = copies.filter(
        ({ item }) => latest && currentRound(item) === currentRound(latest.item),
      );
      const open = inLatestRound.filter(({ session }) => session.status !== 'closed');
      const offered = open.find(({ item }) => resumable.has(item)) ?? open[0];
      const free = inLatestRound.every(({ item }) => isWaiting(item) || resumable.has(item));
      return offered && free ? [offered] : [];
    })
    .sort(
      (a, b) =>
        Number(resumable.has(a.item)) - Number(resumable.has(b.item)) ||
        URGENCY[a.item.severity] - URGENCY[b.item.severity] ||
        a.session.createdAtEpochMillis - b.session.createdAtEpochMillis ||
        bySequence(a.item, b.item),
    );
}
