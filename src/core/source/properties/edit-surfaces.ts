import type { PropertyKind } from '../../schema/property';
import type { EditSurface } from '../../schema/source';
import { atMost, type Finding } from './findings';
import type { Inspection } from './inspect';
import { GUESS } from './request/intents';

type Look = [EditSurface['kind'], EditSurface['reasons'][number]];

const LOOKS: Record<PropertyKind, Look> = {
  wording: ['COMPONENT_RENDERER', 'SELECTED_TEXT_RENDERER'],
  'text-colour': ['TEXT_COLOR', 'STYLE_INTENT'],
  background: ['CONTAINER_COLOR', 'STYLE_INTENT'],
  'text-size': ['TYPOGRAPHY', 'TYPOGRAPHY_INTENT'],
  size: ['SPACING', 'LAYOUT_INTENT'],
  padding: ['SPACING', 'LAYOUT_INTENT'],
  gap: ['SPACING', 'LAYOUT_INTENT'],
  icon: ['COMPONENT_RENDERER', 'TARGET_OWNER'],
  shape: ['COMPONENT_RENDERER', 'STYLE_INTENT'],
  action: ['UNKNOWN', 'TARGET_OWNER'],
};

const MAX_SURFACES = 2;
/** A second property is asked for too if its words score this share of the first's. */
const ALSO_ASKED = 0.75;
/** Below this score, a request's words are only a hint. */
const PLAINLY_ASKED = 2.5;

function noteOn({ role, sharedBy, absent }: Finding, kind: PropertyKind): string | undefined {
  if (role === 'table') return 'every use of this key changes with it; update its translations too';
  if (kind === 'wording' && role !== 'text')
    return 'it arrives at run time; follow the value that this line shows';
  if (role === 'definition') return 'edit it only if everything that uses this value should change';
  if (sharedBy) return `${sharedBy} places use this line, and change with it`;
  return absent && 'it comes from a default today';
}

function surfaceOf(finding: Finding, kind: PropertyKind): EditSurface {
  const { repoFile, line, confidence, role, basis, around = '' } = finding;
  const [look, reason] = LOOKS[kind];
  const inComponent = role === 'component';
  return {
    kind: look.endsWith('_COLOR') && /chip|badge|pill/i.test(around) ? 'CHIP_COLOR' : look,
    role:
      kind === 'wording'
        ? 'COPY_OR_DATA'
        : inComponent
          ? 'COMPONENT_DEFINITION'
          : kind === 'action'
            ? 'CALL_SITE'
            : 'LAYOUT_OR_STYLE',
    file: repoFile,
    repoFile,
    line,
    confidence,
    reasons:
      kind === 'wording' || role === 'definition'
        ? [reason]
        : [reason, inComponent ? 'COMPONENT_DEFINITION' : 'CALL_SITE'],
    confidenceBasis: basis,
    note: noteOn(finding, kind),
  };
}

/** The lines of the properties that a request's words point to. */
export function editSurfaces({ findings, intents }: Inspection, isArea: boolean): EditSurface[] {
  const possible = intents.filter(({ kind }) => findings[kind].length > 0);
  const [first] = possible;
  if (!first) return [];
  const asked = possible.filter(({ score }) => score >= first.score * ALSO_ASKED);
  const isPlain = asked.length === 1 && first === intents[0] && first.score >= PLAINLY_ASKED;
  const firsts = asked.flatMap(({ kind }) =>
    findings[kind].slice(0, 1).map((each) => surfaceOf(each, kind)),
  );
  const behind = findings[first.kind].slice(1, 2).filter(({ role }) => role === 'definition');
  return [...firsts, ...behind.map((each) => surfaceOf(each, first.kind))]
    .slice(0, MAX_SURFACES)
    .map((surface) =>
      isArea
        ? { ...surface, role: 'VISUAL_AREA', confidence: 'LOW' }
        : {
            ...surface,
            confidence: atMost(
              surface.confidence,
              isPlain ? 'HIGH' : first.score > GUESS ? 'MEDIUM' : 'LOW',
            ),
          },
    );
}
