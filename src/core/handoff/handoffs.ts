import { present } from '../lists';
import type { WebChange } from '../schema/event';
import type { Item } from '../schema/item';
import type { EvidenceCaptureResult } from '../schema/runtime-evidence';
import type { Session } from '../schema/session';
import type { FollowUp } from '../schema/thread';
import { asWritten, withPicturePaths } from '../session/layout';
import { newOutcomeIds } from '../session/rounds';
import { isUnresolved, itemsToSend } from '../session/session';
import { compactMarkdown } from './compact';

/** The part of a session that a prompt, a copied picture and `handoff.md` are about. */
export function unresolvedPart(session: Session): Session {
  return { ...session, items: session.items.filter(isUnresolved) };
}

/** A pasted prompt reaches an agent that has neither our files nor this session's tools. */
export function pastedPrompt(session: Session): string {
  const pathless = withPicturePaths(unresolvedPart(session), () => undefined);
  const runtimeEvidence = pathless.runtimeEvidence.map((each) => ({
    ...each,
    artifactPath: undefined,
  }));
  return compactMarkdown({ ...pathless, runtimeEvidence }, { mcp: false });
}

/** The prompt for an agent that works in the folder where the session is written. */
export function linkedPrompt(session: Session, root?: string): string {
  return compactMarkdown(asWritten(unresolvedPart(session), root), { mcp: true });
}

function attemptLines({
  attempted,
  status,
  failureReason,
  skippedReason,
  warnings,
}: EvidenceCaptureResult): string[] {
  const reason = skippedReason === 'manual' || skippedReason === 'off' ? skippedReason : 'skipped';
  const fields = present([
    `attempted=${attempted}`,
    `status=${status ?? 'skipped'}`,
    failureReason && `failure=${failureReason}`,
    !attempted && `reason=${reason}`,
    ...warnings.slice(0, 8).map((warning) => `warning=${warning}`),
  ]);
  return ['', 'runtimeEvidenceAttempt:', ...fields.map((field) => `  ${field}`), ''];
}

export interface Sending {
  batchId: string;
  now: number;
  attempt?: EvidenceCaptureResult;
}

function batchChange(
  session: Session,
  items: Item[],
  { batchId, now, attempt }: Sending,
  answering?: { followUp: FollowUp; seenOutcomes?: string[] },
): WebChange {
  const markdown = compactMarkdown(asWritten({ ...session, items }), { mcp: true });
  const batch = {
    batchId,
    sequenceNumber: (session.handoffBatches.at(-1)?.sequenceNumber ?? 0) + 1,
    createdAtEpochMillis: now,
    itemIds: items.map((item) => item.itemId),
    markdownSnapshot: markdown + (attempt ? attemptLines(attempt).join('\n') : ''),
  };
  return { type: 'web.send', payload: { batch, ...answering } };
}

/** The change that sends what is waiting as one batch, or none if nothing is. */
export function sendChanges(session: Session, sending: Sending): WebChange[] {
  const items = itemsToSend(session);
  return items.length > 0 ? [batchChange(session, items, sending)] : [];
}

/** Sends one item again in a batch of its own, with the reviewer's answer or reason. */
export function followUpChange(
  session: Session,
  item: Item,
  followUp: FollowUp,
  sending: Sending,
): WebChange {
  const { reason: kind, ...details } = followUp;
  const thread = [
    ...(item.thread ?? []),
    { from: 'reviewer' as const, kind, ...details, createdAtEpochMillis: sending.now },
  ];
  return batchChange(session, [{ ...item, thread }], sending, {
    followUp,
    seenOutcomes: newOutcomeIds(item),
  });
}
