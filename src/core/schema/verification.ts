import * as z from 'zod';
import { Id, list, millis, optional, optionalText, strings } from './fields';
import { Rect } from './node';
import { SuggestionResults } from './suggestion';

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

/** `by_eye`: one of the captures has no tree. */
const Verdict = z.enum(['found', 'gone', 'unsure', 'by_eye']);

/** A wanted value or place, measured on a later capture. */
export const Measurement = z.object({
  what: z.enum(['wording', 'width', 'height', 'gap', 'text-colour', 'background', 'place']),
  outcome: z.enum(['met', 'missed', 'unmeasurable']),
  asked: z.string(),
  got: optionalText,
  /** Why it could not be measured. */
  why: optionalText,
});
export type Measurement = z.infer<typeof Measurement>;

/** What became of one of a request's further elements. */
export const OtherElement = z.object({
  letter: z.string(),
  verdict: Verdict,
  boundsInWindow: optional(Rect),
  changes: list(Change),
});
export type OtherElement = z.infer<typeof OtherElement>;

/** An item's target, looked for on a later capture. */
export const Verification = z.object({
  verificationId: Id,
  /** The later capture. */
  screenId: Id,
  roundId: Id,
  by: z.enum(['reviewer', 'agent']),
  createdAtEpochMillis: millis,
  verdict: Verdict,
  score: optional(z.number()),
  reasons: strings,
  boundsInWindow: optional(Rect),
  changes: list(Change),
  /** From 0 to 1, within the target. */
  changedPixelShare: optional(z.number()),
  caveats: optional(z.array(Caveat)),
  suggestions: optional(SuggestionResults),
  measurements: optional(z.array(Measurement)),
  elements: optional(z.array(OtherElement)),
  /** The gaps and alignment of the target and its further elements, in words. */
  spacing: optional(z.object({ before: z.string(), after: z.string() })),
});
export type Verification = z.infer<typeof Verification>;
