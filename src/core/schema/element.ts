import * as z from 'zod';
import { optional, optionalText } from './fields';

const Relative = z.object({ role: z.string(), name: z.string().default('') });

/** Describes an element by properties that outlast its uid. It never holds typed text. */
export const ElementFingerprint = z.object({
  ...Relative.shape,
  placeholder: optionalText,
  parent: optional(Relative),
  previousSibling: optional(Relative),
  nextSibling: optional(Relative),
});
export type ElementFingerprint = z.infer<typeof ElementFingerprint>;
