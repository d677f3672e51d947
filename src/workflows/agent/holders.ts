import { RuleError } from '../../core/errors';
import type { Item } from '../../core/schema/item';
import { claimedAt, holdersOf, RESUME_AFTER_MS } from '../../core/session/claims';
import { currentRound } from '../../core/session/rounds';
import { findItem, isUnresolved } from '../../core/session/session';
import type { Project } from './project';

// Who may claim or settle an item.

const IN_THREAD = 'Your summary is in its thread for the reviewer, and its status stays.';

/** Whether another live server holds the item, here or in a copy of its session. */
async function isHeldByAnother(project: Project, item: Item): Promise<boolean> {
  const { folders } = await project.folders();
  const copies = folders
    .flatMap(({ session }) => findItem(session, item.itemId) ?? [])
    .filter((copy) => currentRound(copy) === currentRound(item));
  const holders = [item, ...copies].flatMap(holdersOf);
  const gone = await project.presence.gone(holders);
  const holder = holders.find((id) => !gone.has(id));
  return holder !== undefined && holder !== project.presence.id;
}

export async function assertClaimable(project: Project, item: Item): Promise<void> {
  if (isUnresolved(item) && (await isHeldByAnother(project, item))) {
    throw new RuleError(
      'ITEM_HELD',
      `Another agent is working on item ${item.itemId}. Take another with fixthis_next_feedback.`,
    );
  }
}

/**
 * Why this agent's outcome must not settle the item, if it must not.
 * @param lastRead the item as this agent last read it, if it has claimed it
 */
export async function objectionTo(
  project: Project,
  item: Item,
  lastRead: Item | undefined,
): Promise<RuleError | undefined> {
  if (lastRead && currentRound(lastRead) !== currentRound(item)) {
    return new RuleError(
      'REQUEST_CHANGED',
      `The reviewer changed this request, or took it back, while you worked on it. ${IN_THREAD} Read it again with fixthis_read_feedback.`,
    );
  }
  if (item.acceptedRound === currentRound(item))
    return new RuleError('ITEM_ALREADY_RESOLVED', `The reviewer accepted this item. ${IN_THREAD}`);
  const overtaken = lastRead !== undefined && holdersOf(item)[0] !== project.presence.id;
  if (isUnresolved(item)) {
    if (!(await isHeldByAnother(project, item))) return undefined;
    return new RuleError('ITEM_HELD', `Another agent is working on this item. ${IN_THREAD}`);
  }
  if (!overtaken && !(await isHeldByAnother(project, item))) return undefined;
  return new RuleError('ITEM_ALREADY_RESOLVED', `This item is ${item.status}. ${IN_THREAD}`);
}

/** The items in progress whose holders have been gone long enough for another agent to resume them. */
export async function resumable(project: Project, items: Item[]): Promise<Set<Item>> {
  const claimed = items.filter((item) => item.delivery === 'sent' && claimedAt(item) !== undefined);
  const gone = await project.presence.gone(claimed.flatMap(holdersOf));
  const lastSign = (item: Item): number =>
    Math.max(claimedAt(item) ?? 0, ...holdersOf(item).map((id) => gone.get(id) ?? Infinity));
  const now = project.ports.clock.now();
  return new Set(claimed.filter((item) => now - lastSign(item) >= RESUME_AFTER_MS));
}
