import * as z from 'zod';
import { Confidence, flag, list, optional, optionalInt, optionalText, strings } from './fields';

const location = { file: z.string(), repoFile: optionalText, line: optionalInt };

export const SourceCandidate = z.object({
  ...location,
  score: z.number(),
  matchedTerms: strings,
  matchReasons: strings,
  confidence: Confidence,
  ranking: optionalInt,
  scoreMargin: optional(z.number()),
  evidenceStrength: optional(z.enum(['STRONG', 'MEDIUM', 'WEAK'])),
  riskFlags: list(
    z.enum([
      'AMBIGUOUS',
      'SHARED_COMPONENT',
      'AREA_SELECTION',
      'TEXT_ONLY',
      'NEARBY_ONLY',
      'ARBITRARY_LITERAL',
      'ACTIVITY_ONLY',
      'LEGACY_FALLBACK',
    ]),
  ),
  caution: optionalText,
  stale: optional(z.boolean()),
  staleReason: optionalText,
  ownerComposable: optionalText,
  callSites: list(
    z.object({ file: z.string(), line: optionalInt, mostLikely: flag, recommendedEditSite: flag }),
  ),
});
export type SourceCandidate = z.infer<typeof SourceCandidate>;

/** A line that may draw one of an item's further elements. Staleness is judged by its excerpt. */
export const ElementSource = z.object({
  ...location,
  confidence: Confidence,
  excerpt: optionalText,
  staleReason: optionalText,
});
export type ElementSource = z.infer<typeof ElementSource>;

export const EditSurface = z.object({
  kind: z.enum([
    'CONTAINER_COLOR',
    'TEXT_COLOR',
    'TYPOGRAPHY',
    'SPACING',
    'CHIP_COLOR',
    'COMPONENT_RENDERER',
    'UNKNOWN',
  ]),
  ...location,
  confidence: Confidence,
  reasons: list(
    z.enum([
      'STYLE_INTENT',
      'LAYOUT_INTENT',
      'TYPOGRAPHY_INTENT',
      'TARGET_OWNER',
      'SELECTED_TEXT_RENDERER',
      'COMPONENT_DEFINITION',
      'CALL_SITE',
      'LIST_ITEM_SPACING',
      'COMPONENT_CONTAINER',
    ]),
  ),
  note: optionalText,
  role: optional(
    z.enum([
      'CALL_SITE',
      'COMPONENT_DEFINITION',
      'COPY_OR_DATA',
      'LAYOUT_OR_STYLE',
      'VISUAL_AREA',
      'INTEROP_RISK',
    ]),
  ),
  confidenceBasis: optionalText,
});
export type EditSurface = z.infer<typeof EditSurface>;

const Signal = z.object({
  kind: z.enum([
    'COMPOSABLE_SYMBOL',
    'UI_TEXT',
    'STRING_RESOURCE',
    'STRING_RESOURCE_RESOLVED',
    'TEST_TAG',
    'STRICT_COMP_TEST_TAG',
    'CONTENT_DESCRIPTION',
    'ROLE',
    'ACTIVITY_NAME',
    'ARBITRARY_STRING_LITERAL',
    'LAMBDA_OWNER_FUNCTION',
    'LAYOUT_RENDERER',
    'LAZY_ITEM_OWNER',
    'NAV_DESTINATION_OWNER',
    'MODIFIER_TARGET',
    'SHARED_COMPONENT',
    'SHARED_COMPONENT_CALL_SITE',
  ]),
  value: z.string(),
  confidenceWeight: z.number().default(1),
});

export const SourceIndex = z.object({
  schemaVersion: z.string().default('1.3'),
  sourceRoot: optional(
    z.object({ kind: z.string(), gradlePath: optionalText, projectDir: optionalText }),
  ),
  testTagConventions: list(z.string().max(200)),
  entries: list(
    z.object({
      ...location,
      excerpt: optionalText,
      packageName: optionalText,
      className: optionalText,
      signals: list(Signal),
      symbols: strings,
      text: strings,
      contentDescriptions: strings,
      testTags: strings,
      stringResources: strings,
      roles: strings,
      activityNames: strings,
    }),
  ),
});
export type SourceIndex = z.infer<typeof SourceIndex>;

/** The candidate that the reviewer marked as right. */
export const ConfirmedSource = z.object({
  file: z.string(),
  line: optionalInt,
  excerpt: optionalText,
});
export type ConfirmedSource = z.infer<typeof ConfirmedSource>;
