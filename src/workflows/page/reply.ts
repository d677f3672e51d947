import { followUpChange } from '../../core/handoff/handoffs';
import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import type { Session } from '../../core/schema/session';
import type { FollowUp } from '../../core/schema/thread';
import { joinPictures } from '../../core/picture/attached';
import { findItem } from '../../core/session/session';
import { isBlank } from '../../core/text';
import type { Ports } from './ports';

/** Whether the agent's last word was a question. That holds even if the item was edited since. */
export function isAsked({ status, thread }: Item): boolean {
  const last = thread?.findLast(({ kind }) => kind !== 'reply');
  return status === 'needs_clarification' || last?.kind === 'needs_clarification';
}

/** Whether the unsent reply to an item has words or a picture. */
export function hasReply(
  { replies }: Pick<Ports, 'replies'>,
  sessionId: string,
  itemId: string,
): boolean {
  return (
    !isBlank(replies.textOf(sessionId, itemId)) || replies.picturesOf(sessionId, itemId).length > 0
  );
}

/** The items whose question has an answer typed. A reason for reopening waits for "Send back". */
export function typedReplies({ replies, sessions }: Ports, session: Session): string[] {
  const itemIds = sessions.isLocked(session)
    ? []
    : session.items.filter(isAsked).map(({ itemId }) => itemId);
  return itemIds.filter((itemId) => hasReply({ replies }, session.sessionId, itemId));
}

/** Gives an item back to the agents, with what is typed for it as an answer or a reason. */
export function replyChanges(
  { clock, replies }: Ports,
  session: Session,
  itemId: string,
  given?: Partial<FollowUp>,
): WebChange[] {
  const item = findItem(session, itemId);
  if (!item) return [];
  const text = replies.textOf(session.sessionId, itemId).trim() || undefined;
  const pictures = joinPictures(replies.picturesOf(session.sessionId, itemId));
  const reason = isAsked(item) ? 'answer' : 'reopen';
  const followUp: FollowUp = { reason, text, pictures, ...given };
  return [followUpChange(session, item, followUp, { batchId: clock.newId(), now: clock.now() })];
}

async function send(
  ports: Ports,
  sessionId: string,
  itemId: string,
  given?: Partial<FollowUp>,
): Promise<void> {
  await ports.attaching.inTurn(async () => {
    await ports.sessions.change(sessionId, (session) =>
      replyChanges(ports, session, itemId, given),
    );
    await ports.replies.clear(sessionId, itemId);
  });
}

export async function sendReply(
  ports: Ports,
  sessionId: string,
  itemId: string,
  given: Partial<FollowUp>,
): Promise<void> {
  await send(ports, sessionId, itemId, given);
  if (!ports.folder.shares(sessionId))
    ports.notices.done('Saved. The agent gets it with the next "Send to agent" or bundle.');
}

/** A handoff takes all that the reviewer has written, as it takes the open draft. Returns the items. */
export async function sendTypedReplies(ports: Ports, sessionId: string): Promise<string[]> {
  await ports.attaching.settled();
  const session = await ports.sessions.read(sessionId);
  const itemIds = session ? typedReplies(ports, session) : [];
  for (const itemId of itemIds) await send(ports, sessionId, itemId);
  return itemIds;
}
