import { distinct, present } from '../lists';
import type { Item } from '../schema/item';
import type { ServerFile } from '../schema/web';

/** How often a server that holds something rewrites its file. */
export const HEARTBEAT_MS = 3000;
const SILENCE_MS = 10_000;
/** How long an item's holder is gone before the item is offered again. */
export const RESUME_AFTER_MS = 30_000;

export function showsLife({ seenAtEpochMillis, ended }: ServerFile, now: number): boolean {
  return !ended && Math.abs(now - seenAtEpochMillis) < SILENCE_MS;
}

/** The servers that claimed or settled the item in this round, the latest first. The first live one holds it. */
export function holdersOf({ thread = [] }: Item): string[] {
  return distinct(present(thread.map(({ holder }) => holder)).reverse());
}

/** When the item in progress was claimed. Nothing for FixThis's own claims, whose agents cannot be seen. */
export function claimedAt({ status, thread }: Item): number | undefined {
  if (status !== 'in_progress') return undefined;
  return thread?.findLast(({ kind }) => kind === 'claim')?.createdAtEpochMillis;
}

export function isAbandoned(item: Item, liveServers: string[]): boolean {
  return claimedAt(item) !== undefined && !holdersOf(item).some((id) => liveServers.includes(id));
}
