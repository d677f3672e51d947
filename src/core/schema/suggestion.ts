import * as z from 'zod';
import { optional, optionalText } from './fields';
import { Rect } from './node';

export const SuggestionRule = z.enum(['touch-target', 'contrast', 'no-label', 'same-label']);
export type SuggestionRule = z.infer<typeof SuggestionRule>;

/** What Verify says of suggestions. It quotes no label, so a later cover has nothing to take out. */
export const SuggestionResults = z.object({
  /** What became of the finding that the request was made from. */
  finding: optional(
    z.object({
      rule: SuggestionRule,
      state: z.enum(['gone', 'remains', 'unknown']),
      measured: optionalText,
    }),
  ),
  newFindings: optional(
    z.array(z.object({ rule: SuggestionRule, measured: z.string(), bounds: Rect })),
  ),
});
export type SuggestionResults = z.infer<typeof SuggestionResults>;
