import * as z from 'zod';
import { Confidence, list, optional, optionalInt, optionalText, strings } from './fields';
import { Rect } from './node';

export const Target = z.discriminatedUnion('type', [
  z.object({ type: z.literal('semantics_node'), nodeUid: z.string(), boundsInWindow: Rect }),
  z.object({ type: z.literal('visual_area'), boundsInWindow: Rect }),
]);
export type Target = z.infer<typeof Target>;

export const SelectionSource = z.enum(['TAP_SELECT', 'SCOPE_CHIP', 'AREA_SELECT', 'FALLBACK']);

export const Selection = z.object({
  kind: z.enum(['SEMANTICS_NODE', 'VISUAL_AREA', 'TAP_POINT']),
  confidence: Confidence,
  source: SelectionSource,
  selectedUid: optionalText,
  areaBoundsInWindow: optional(Rect),
});
export type Selection = z.infer<typeof Selection>;

export const IdentityHint = z.object({
  composableNameHint: optionalText,
  variantHint: optionalText,
  stableLabel: optionalText,
  source: z.enum(['NONE', 'TEST_TAG_CONVENTION', 'SEMANTICS']).default('NONE'),
  confidence: z.enum(['HIGH', 'MEDIUM', 'LOW']).default('LOW'),
});
export type IdentityHint = z.infer<typeof IdentityHint>;

export const Occurrence = z.object({
  basis: z.string().default('captured_merged_semantics_nodes'),
  signature: z.object({
    type: z.enum(['IDENTITY_HINT', 'TEST_TAG', 'ROLE_PLUS_TEXT', 'ROLE_PLUS_CONTENT_DESCRIPTION']),
    value: z.string(),
  }),
  count: z.int32(),
  selectedOrdinal: z.int32(),
});
export type Occurrence = z.infer<typeof Occurrence>;

export const TargetEvidence = z.object({
  identityHint: optional(IdentityHint),
  occurrence: optional(Occurrence),
  sourceInterpretation: optional(
    z.object({
      topCandidate: optional(
        z.object({ file: z.string(), line: optionalInt, confidence: Confidence }),
      ),
      reasonSummary: strings,
      caution: optionalText,
    }),
  ),
  evidenceQuality: z.enum(['BASIC', 'STRUCTURED']).default('BASIC'),
  screenshotKinds: strings,
  warnings: strings,
});
export type TargetEvidence = z.infer<typeof TargetEvidence>;

export const ReliabilityWarning = z.enum([
  'VISUAL_AREA_ONLY',
  'NO_MEANINGFUL_COMPOSE_TARGET',
  'POSSIBLE_VIEW_INTEROP',
  'LOW_SOURCE_CANDIDATE_MARGIN',
  'SOURCE_INDEX_STALE',
  'SCREEN_FINGERPRINT_MISMATCH_FORCED',
  'SCREEN_FINGERPRINT_UNAVAILABLE',
  'SENSITIVE_TEXT_REDACTED',
]);
export type ReliabilityWarning = z.infer<typeof ReliabilityWarning>;

export const TargetReliability = z.object({
  confidence: z.enum(['HIGH', 'MEDIUM', 'LOW', 'UNKNOWN']).default('UNKNOWN'),
  reasons: list(
    z.enum([
      'STRICT_COMPOSABLE_IDENTITY',
      'MEANINGFUL_COMPOSE_NODE',
      'STRONG_SOURCE_CANDIDATE',
      'MEDIUM_SOURCE_CANDIDATE',
      'VISUAL_AREA_SELECTION',
      'LEGACY_OR_MISSING_EVIDENCE',
      'REDACTED_TEXT_REDUCED_EVIDENCE',
    ]),
  ),
  warnings: list(ReliabilityWarning),
});
export type TargetReliability = z.infer<typeof TargetReliability>;
