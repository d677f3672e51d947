import * as z from 'zod';
import { Id, list, millis, optional, strings } from './fields';
import { Rect } from './node';

export const Change = z.object({
  what: z.enum(['text', 'kind', 'size', 'position', 'state']),
  before: z.string(),
  after: z.string(),
});
export type Change = z.infer<typeof Change>;

/** What a capture is to an earlier screen. `other_record` is the same page about something else. */
export const ScreenFit = z.enum(['same', 'other_record', 'unsure', 'another']);
export type ScreenFit = z.infer<typeof ScreenFit>;

/** Why a difference between two captures need not come from a change to the app. */
export const Caveat = z.enum([
  'unsure_screen',
  'overruled',
  'other_display',
  'unknown_display',
  'other_record',
  'other_filter',
  'scrolled',
  'covered',
  'same_install',
]);
export type Caveat = z.infer<typeof Caveat>;

/** An item's target, looked for on a later capture. */
export const Verification = z.object({
  verificationId: Id,
  /** The later capture. */
  screenId: Id,
  roundId: Id,
  by: z.enum(['reviewer', 'agent']),
  createdAtEpochMillis: millis,
  /** `by_eye`: one of the captures has no tree. */
  verdict: z.enum(['found', 'gone', 'unsure', 'by_eye']),
  score: optional(z.number()),
  reasons: strings,
  boundsInWindow: optional(Rect),
  changes: list(Change),
  /** From 0 to 1, within the target. */
  changedPixelShare: optional(z.number()),
  caveats: optional(z.array(Caveat)),
});
export type Verification = z.infer<typeof Verification>;
