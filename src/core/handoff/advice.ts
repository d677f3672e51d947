import { present } from '../lists';
import type { Item } from '../schema/item';
import { isElement } from '../schema/pin-kind';
import type { Screen } from '../schema/screen';
import type { ReliabilityWarning, TargetReliability } from '../schema/target';
import { findError } from '../screen/screen';
import { isBlank } from '../text';
import { safe } from './format';

export const CONFIDENCE_ADVICE: Record<
  TargetReliability['confidence'],
  { token: string; sentence: string }
> = {
  HIGH: { token: 'inspect-source-first', sentence: 'start with the first source candidate.' },
  MEDIUM: {
    token: 'inspect-and-corroborate',
    sentence: 'check the code you find against the picture and the labels.',
  },
  LOW: { token: 'treat-source-paths-as-hints', sentence: 'any source path is only a lead.' },
  UNKNOWN: { token: 'verify-manually', sentence: 'find the target from the picture.' },
};

const WARNINGS: Record<ReliabilityWarning, string> = {
  VISUAL_AREA_ONLY: 'this marks a place on the picture, not an element',
  NO_MEANINGFUL_COMPOSE_TARGET: 'no labelled element was captured here or nearby',
  POSSIBLE_VIEW_INTEROP: 'no captured element explains these pixels; they may be drawn directly',
  LOW_SOURCE_CANDIDATE_MARGIN: 'the leading source candidates score almost alike',
  SOURCE_INDEX_STALE: 'a candidate line has changed since it was indexed',
  SCREEN_FINGERPRINT_MISMATCH_FORCED: 'the phone had left this screen when the reviewer saved it',
  SCREEN_FINGERPRINT_UNAVAILABLE: 'the screen was not compared with a live phone when it was saved',
  SENSITIVE_TEXT_REDACTED: 'what was typed into this field is withheld',
};

export const WARNING_ACTIONS: Partial<Record<ReliabilityWarning, string>> = {
  VISUAL_AREA_ONLY: 'look at these bounds on the picture before you search the code.',
  NO_MEANINGFUL_COMPOSE_TARGET: 'work from the picture and the activity.',
  POSSIBLE_VIEW_INTEROP: 'look for a canvas, an image, a WebView or an embedded view.',
  SENSITIVE_TEXT_REDACTED: 'find the field by its label, tag or neighbours.',
};

export const BOUNDARY_CAVEATS = {
  'interop-risk': 'the code that draws this may lie outside the captured elements.',
  'visual-area': 'the labels near an area need not belong to the code that draws it.',
  'no-compose-target': 'no element ties this place to any code.',
};

export function hasWarning(item: Item, warning: ReliabilityWarning): boolean {
  return item.targetReliability?.warnings.includes(warning) ?? false;
}

export function warningsOf(item: Item, screen: Screen | undefined): string[] {
  const changed = item.selectedNode && findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE');
  const warnings = (item.targetReliability?.warnings ?? []).map((warning) => WARNINGS[warning]);
  const { topCandidate, caution } = item.targetEvidence?.sourceInterpretation ?? {};
  if (caution && !topCandidate) warnings.push(safe(caution));
  return changed ? [...warnings, safe(changed.message)] : warnings;
}

export function isArea(item: Item): boolean {
  return !isElement(item.target) && !item.wholeScreen;
}

export function isRedacted(item: Item): boolean {
  const node = item.selectedNode;
  return (
    Boolean(node && (node.isPassword || node.isSensitive || !isBlank(node.editableText))) ||
    hasWarning(item, 'SENSITIVE_TEXT_REDACTED')
  );
}

export function boundaryOf(item: Item): keyof typeof BOUNDARY_CAVEATS | undefined {
  if (hasWarning(item, 'POSSIBLE_VIEW_INTEROP')) return 'interop-risk';
  if (isArea(item)) return 'visual-area';
  return hasWarning(item, 'NO_MEANINGFUL_COMPOSE_TARGET') ? 'no-compose-target' : undefined;
}

/** How far the first candidate leads. A lone candidate has no margin. */
export function marginOf({ sourceCandidates: [first, second] }: Item): number | undefined {
  const gap = first && second ? first.score - second.score : 0;
  return first?.scoreMargin ?? (gap > 0 ? gap : undefined);
}

const TARGET_TOKENS = {
  HIGH: 'strong-target',
  MEDIUM: 'medium-target',
  LOW: 'weak-target',
  UNKNOWN: 'unknown-target',
};
const SOURCE_TOKENS = {
  HIGH: 'strong-source',
  MEDIUM: 'useful-source',
  LOW: 'weak-source',
  NONE: 'source-hint-only',
};

/** How much an agent should check before it edits, and why. */
export function verifyPosture(
  item: Item,
  risks: { overlap: boolean; duplicate: boolean },
): [posture: string, because: string[]] {
  const [first] = item.sourceCandidates;
  const manual = present([
    isArea(item) && 'visual-area',
    !first && 'missing-source',
    hasWarning(item, 'NO_MEANINGFUL_COMPOSE_TARGET') && 'missing-compose-target',
    hasWarning(item, 'SCREEN_FINGERPRINT_MISMATCH_FORCED') && 'forced-mismatch',
    isRedacted(item) && 'sensitive-redaction',
  ]);
  if (!first || manual.length > 0) return ['manual', manual];

  const interop = hasWarning(item, 'POSSIBLE_VIEW_INTEROP');
  const hints = present([
    interop && 'interop-risk',
    item.sourceCandidates.some((candidate) => candidate.stale) && 'stale-source',
    first.riskFlags.length > 0 && 'source-risk',
    risks.overlap && 'overlap-risk',
    risks.duplicate && 'duplicate-marker',
    interop && 'low-target-confidence',
  ]);
  if (hints.length > 0) return ['hint-only', hints];

  const target = item.targetReliability?.confidence ?? 'UNKNOWN';
  const margin = marginOf(item);
  const because = [TARGET_TOKENS[target], SOURCE_TOKENS[first.confidence]];
  if (target === 'HIGH' && first.confidence === 'HIGH' && (margin ?? 0) >= 0.5) {
    return ['source-first', [...because, 'clear-margin']];
  }
  const weak = [target, first.confidence].some((level) => level !== 'HIGH' && level !== 'MEDIUM');
  if (margin !== undefined && margin < 0.5) because.push('low-margin');
  return [weak ? 'hint-only' : 'corroborate', because];
}
