import * as z from 'zod';
import { Id, millis, optional, optionalText } from './fields';
import { AttachedPicture } from './mark';

/** Why the reviewer sent one item again. */
export const FollowUp = z.object({
  reason: z.enum(['answer', 'reopen', 'take_back']),
  text: optionalText,
  /** The comparison that the reviewer was looking at. */
  verificationId: optional(Id),
  pictures: optional(z.array(AttachedPicture)),
});
export type FollowUp = z.infer<typeof FollowUp>;

/** One attempt of the agents at an item. Its id is a batch's, or an edit's while the item is unsent. */
export const Round = z.object({
  ...FollowUp.shape,
  roundId: Id,
  reason: z.enum(['send', 'edit', ...FollowUp.shape.reason.options]),
  createdAtEpochMillis: millis,
});
export type Round = z.infer<typeof Round>;

export const ThreadEntry = z.object({
  from: z.enum(['reviewer', 'agent']),
  kind: z.enum([
    ...FollowUp.shape.reason.options,
    'claim',
    'reply',
    'resolved',
    'needs_clarification',
    'wont_fix',
  ]),
  text: optionalText,
  verificationId: optional(Id),
  pictures: optional(z.array(AttachedPicture)),
  createdAtEpochMillis: millis,
  /** The server behind a claim or outcome of the current round, unless it has lost the item since. */
  holder: optional(Id),
  outcomeId: optional(Id),
  /** An outcome that did not settle the item. */
  late: optional(z.boolean()),
});
export type ThreadEntry = z.infer<typeof ThreadEntry>;
