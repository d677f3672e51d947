import { present } from '../lists';
import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { ReliabilityWarning, TargetReliability } from '../schema/target';
import { findError } from '../screen/screen';

export type SourceFindings = Pick<
  Item,
  'sourceCandidates' | 'editSurfaceCandidates' | 'sourceExcerpts' | 'elementSources'
>;

export function findingsOf({
  sourceCandidates,
  editSurfaceCandidates,
  sourceExcerpts,
  elementSources,
}: SourceFindings): SourceFindings {
  return {
    sourceCandidates,
    editSurfaceCandidates,
    sourceExcerpts,
    ...(elementSources && { elementSources }),
  };
}

type Reason = TargetReliability['reasons'][number];

const SOURCE_REASONS: Reason[] = ['STRONG_SOURCE_CANDIDATE', 'MEDIUM_SOURCE_CANDIDATE'];
const SOURCE_WARNINGS: ReliabilityWarning[] = ['LOW_SOURCE_CANDIDATE_MARGIN', 'SOURCE_INDEX_STALE'];
/** These two are worth knowing, and cast no doubt on the target. */
const HARMLESS: ReliabilityWarning[] = [
  'SCREEN_FINGERPRINT_UNAVAILABLE',
  'SENSITIVE_TEXT_REDACTED',
];

/** Unlike upstream's, HIGH needs no test tag: a clear match of the whole screen is as good. */
export function rateTarget(
  { reasons, warnings }: Omit<TargetReliability, 'confidence'>,
  screen: Screen | undefined,
): TargetReliability {
  const doubtful =
    warnings.some((warning) => !HARMLESS.includes(warning)) ||
    findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE') !== undefined;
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

/** Adds source findings to an item of `screen`, and updates its evidence and confidence to match. */
export function withFindings<T extends Pick<Item, 'targetEvidence' | 'targetReliability'>>(
  item: T,
  findings: SourceFindings,
  screen: Screen | undefined,
): T & SourceFindings {
  const [first] = findings.sourceCandidates;
  const { targetEvidence = { evidenceQuality: 'BASIC', screenshotKinds: [], warnings: [] } } = item;
  const { reasons = [], warnings = [] } = item.targetReliability ?? {};
  const closeMargin =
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
    targetReliability: rateTarget(
      {
        reasons: present<Reason>([
          ...reasons.filter((reason) => !SOURCE_REASONS.includes(reason)),
          first &&
            (first.confidence === 'HIGH' ? 'STRONG_SOURCE_CANDIDATE' : 'MEDIUM_SOURCE_CANDIDATE'),
        ]),
        warnings: present<ReliabilityWarning>([
          ...warnings.filter((warning) => !SOURCE_WARNINGS.includes(warning)),
          closeMargin && 'LOW_SOURCE_CANDIDATE_MARGIN',
          findings.sourceCandidates.some(({ stale }) => stale) && 'SOURCE_INDEX_STALE',
        ]),
      },
      screen,
    ),
  };
}
