import { present } from '../lists';
import type { Item } from '../schema/item';
import type { ReliabilityWarning, TargetReliability } from '../schema/target';

export type SourceFindings = Pick<
  Item,
  'sourceCandidates' | 'editSurfaceCandidates' | 'sourceExcerpts'
>;

type Reason = TargetReliability['reasons'][number];

const SOURCE_REASONS: Reason[] = ['STRONG_SOURCE_CANDIDATE', 'MEDIUM_SOURCE_CANDIDATE'];
const SOURCE_WARNINGS: ReliabilityWarning[] = ['LOW_SOURCE_CANDIDATE_MARGIN', 'SOURCE_INDEX_STALE'];
/** These two are worth knowing, and cast no doubt on the target. */
const HARMLESS: ReliabilityWarning[] = [
  'SCREEN_FINGERPRINT_UNAVAILABLE',
  'SENSITIVE_TEXT_REDACTED',
];

/** In `targetEvidence.warnings` when the picture and the tree show different screens. */
export const SCREEN_CHANGED =
  'The screen changed between the picture and its elements, so their outlines may not match it.';

/** Unlike upstream's, HIGH needs no test tag: a clear match of the whole screen is as good. */
export function rated(
  { reasons, warnings }: Omit<TargetReliability, 'confidence'>,
  evidenceWarnings: string[],
): TargetReliability {
  const doubtful =
    warnings.some((warning) => !HARMLESS.includes(warning)) ||
    evidenceWarnings.includes(SCREEN_CHANGED);
  const grounded = reasons.some(
    (reason) => reason === 'MEANINGFUL_COMPOSE_NODE' || SOURCE_REASONS.includes(reason),
  );
  const confidence = doubtful
    ? 'LOW'
    : reasons.includes('STRONG_SOURCE_CANDIDATE')
      ? 'HIGH'
      : grounded
        ? 'MEDIUM'
        : 'UNKNOWN';
  return { confidence, reasons, warnings };
}

/** An item with its source, and with all that follows from that in its evidence and reliability. */
export function withFindings<T extends Pick<Item, 'targetEvidence' | 'targetReliability'>>(
  item: T,
  findings: SourceFindings,
): T & SourceFindings {
  const [first] = findings.sourceCandidates;
  const { targetEvidence = { evidenceQuality: 'BASIC', screenshotKinds: [], warnings: [] } } = item;
  const { reasons = [], warnings = [] } = item.targetReliability ?? {};
  const close =
    first &&
    (first.riskFlags.includes('AMBIGUOUS') ||
      (first.confidence !== 'HIGH' && (first.scoreMargin ?? 1) < 0.15));

  return {
    ...item,
    ...findings,
    targetEvidence: {
      ...targetEvidence,
      evidenceQuality: first ? 'STRUCTURED' : targetEvidence.evidenceQuality,
      sourceInterpretation: first && {
        topCandidate: { file: first.file, line: first.line, confidence: first.confidence },
        reasonSummary: first.matchReasons.slice(0, 5),
        caution: first.caution,
      },
    },
    targetReliability: rated(
      {
        reasons: present<Reason>([
          ...reasons.filter((reason) => !SOURCE_REASONS.includes(reason)),
          first &&
            (first.confidence === 'HIGH' ? 'STRONG_SOURCE_CANDIDATE' : 'MEDIUM_SOURCE_CANDIDATE'),
        ]),
        warnings: present<ReliabilityWarning>([
          ...warnings.filter((warning) => !SOURCE_WARNINGS.includes(warning)),
          close && 'LOW_SOURCE_CANDIDATE_MARGIN',
          findings.sourceCandidates.some(({ stale }) => stale) && 'SOURCE_INDEX_STALE',
        ]),
      },
      targetEvidence.warnings,
    ),
  };
}
