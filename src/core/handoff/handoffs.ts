import { sessionDir, withPicturePaths } from '../files/layout';
import type { WebChange } from '../schema/event';
import type { Session } from '../schema/session';
import { isUnresolved, itemsToSend } from '../session/session';
import { compactMarkdown } from './compact';

/** The part of a session that a prompt, a copied picture and `handoff.md` are about. */
export function unresolvedPart(session: Session): Session {
  return { ...session, items: session.items.filter(isUnresolved) };
}

/** The session as a reader of its folder or bundle sees it. */
export function withProjectPaths(session: Session): Session {
  return withPicturePaths(session, (path) => `${sessionDir(session.sessionId)}/${path}`);
}

/** A pasted prompt reaches an agent that has neither our files nor this session's tools. */
export function pastedPrompt(session: Session): string {
  const pathless = withPicturePaths(unresolvedPart(session), () => undefined);
  return compactMarkdown(pathless, { mcp: false });
}

/** The change that sends what is waiting as one batch, or none if nothing is. */
export function sendChanges(session: Session, batchId: string, now: number): WebChange[] {
  const items = itemsToSend(session);
  if (items.length === 0) return [];
  const batch = {
    batchId,
    sequenceNumber: (session.handoffBatches.at(-1)?.sequenceNumber ?? 0) + 1,
    createdAtEpochMillis: now,
    itemIds: items.map((item) => item.itemId),
    markdownSnapshot: compactMarkdown(withProjectPaths({ ...session, items }), { mcp: true }),
  };
  return [{ type: 'web.send', payload: { batch } }];
}
