import { distinct, present } from '../lists';
import type { Item } from '../schema/item';
import type { Attachment } from '../schema/runtime-evidence';
import type { Screen } from '../schema/screen';
import type { EditSurface } from '../schema/source';
import { shorten } from '../text';
import { boundaryOf, CONFIDENCE_ADVICE, marginOf, verifyPosture, warningsOf } from './advice';
import { pictureLines } from './attached';
import * as format from './format';
import { box, located, safe } from './format';
import type { Marker } from './markers';
import { markLines, requestOf } from './marks';
import { boundaryRows, targetSummary } from './surroundings';

const MATCH_TOKENS = new Map([
  ['selected text', 'text'],
  ['selected contentDescription', 'contentDescription'],
  ['selected testTag', 'tag'],
  ['selected testTag convention composable', 'compTag'],
  ['selected role', 'role'],
  ['selected stringResource', 'stringRes'],
  ['selected resolved stringResource', 'resolvedStringRes'],
  ['nearby text', 'nearbyText'],
  ['nearby contentDescription', 'nearbyContentDescription'],
  ['nearby testTag', 'nearbyTag'],
  ['nearby role', 'nearbyRole'],
  ['activity', 'activity'],
  ['arbitrary literal', 'literal'],
  ['legacy fallback', 'legacy'],
]);

/** The fields of one line, two spaces apart and two spaces in. */
function row(...fields: (string | false | undefined)[]): string {
  return `  ${present(fields).join('  ')}`;
}

/** The whole comment. Its further lines are quoted, so that none can pass for a field of the handoff. */
function requestLines({ item, number }: Marker): string[] {
  const [first, ...rest] = format.splitLines(requestOf(item).trim());
  const urgent = item.severity === 'high' ? '[!] ' : '';
  return [`[${number}] ${urgent}${first}`, ...rest.map((line) => `  > ${line}`.trimEnd())];
}

function boxLine({ item, instance, duplicateOf, overlapGroup }: Marker): string {
  const { role, testTag } = item.selectedNode ?? {};
  const risk = duplicateOf ? `duplicate-of-marker-${duplicateOf}` : overlapGroup && 'overlap';
  const line = row(
    role && `role=${safe(role)}`,
    testTag && `tag=${safe(testTag)}`,
    `box=${box(item.target.boundsInWindow)}`,
    instance && `instance ${instance.index}/${instance.total}`,
  );
  return risk ? `${line}; targetRisk=${risk}` : line;
}

function surfaceLines(surface: EditSurface): string[] {
  const role = surface.role ? `  role=${format.kebab(surface.role)}` : '';
  return present([
    row(
      `editSurface: ${format.camel(surface.kind)}${role} -> ${located(surface.file, surface.line)}`,
      `conf=${surface.confidence.toLowerCase()}`,
      `why=[${format.surfaceReasons(surface)}]`,
      surface.confidenceBasis && `basis=${safe(surface.confidenceBasis)}`,
    ),
    surface.note && `  action: ${safe(surface.note)}`,
  ]);
}

function candidateLines(item: Item, sourceRoot: string): string[] {
  const [first] = item.sourceCandidates;
  if (!first) return ['  unknown'];
  const margin = marginOf(item);
  const matched = distinct(present(first.matchReasons.map((reason) => MATCH_TOKENS.get(reason))));
  const firstDetails = [
    first.ownerComposable && `owner=${safe(first.ownerComposable)}`,
    margin !== undefined && `margin=${margin.toFixed(2)}`,
    matched.length > 0 && `matched=[${matched.slice(0, 4).join(', ')}]`,
  ];
  const lines = item.sourceCandidates.slice(0, 3).map((candidate) => {
    const where = located(format.pathOf(candidate).slice(sourceRoot.length), candidate.line);
    const confidence = `conf=${format.confidenceOf(candidate)}`;
    return (
      row(where, confidence, ...(candidate === first ? firstDetails : [])) +
      format.staleSuffix(candidate)
    );
  });
  return first.caution ? [...lines, `  note: ${safe(first.caution)}`] : lines;
}

function evidenceLines(item: Item, attachments: Attachment[]): string[] {
  const lines = attachments
    .filter(({ evidenceId }) => item.runtimeEvidenceIds.includes(evidenceId))
    .sort((a, b) => b.capturedAtEpochMillis - a.capturedAtEpochMillis)
    .slice(0, 3)
    .flatMap(({ type, status, proximity, summary, artifactPath, warnings }) => [
      `    - ${type} status=${status}${proximity ? ` proximity=${proximity}` : ''}`,
      `      summary: ${shorten(safe(summary), 180, '...')}`,
      `      artifact: ${safe(artifactPath ?? 'no-artifact')}`,
      ...warnings.map((warning) => `      warning: ${warning}`),
    ]);
  return lines.length > 0 ? ['  runtimeEvidence:', ...lines] : [];
}

export interface ItemContext {
  screen?: Screen;
  sourceRoot: string;
  attachments: Attachment[];
}

export function compactItem(marker: Marker, context: ItemContext): string[] {
  const { item, instance } = marker;
  const boundary = boundaryOf(item);
  const rows = boundaryRows(item).map(
    ({ kind, summary, node }) => `boundary${kind}: ${summary}; box=${box(node.boundsInWindow)}`,
  );
  const thread = format.threadLines(item);
  const crop = item.screenshotCrop?.desktopCropPath;
  const confidence = item.targetReliability?.confidence;
  const overlap = marker.overlapGroup !== undefined;
  const duplicate = marker.duplicateOf !== undefined;
  const [posture, because] = verifyPosture(item, { overlap, duplicate });

  return present([
    ...requestLines(marker),
    `  id: ${item.itemId}`,
    ...(thread.length > 0 ? ['  thread:', ...thread.map((line) => `    ${line}`)] : []),
    ...pictureLines(item).map((line) => `  ${line}`),
    `  target: ${targetSummary(item, context.screen)}`,
    boundary && `  targetBoundary=${boundary}`,
    rows.length > 0 && `  ${rows.join(' | ')}`,
    boxLine(marker),
    ...markLines(item, context.screen).map((line) => `  mark: ${safe(line)}`),
    crop && `crop: ${safe(crop)}`,
    ...item.editSurfaceCandidates.slice(0, 2).flatMap(surfaceLines),
    ...candidateLines(item, context.sourceRoot),
    confidence && `  targetConfidence=${confidence.toLowerCase()}`,
    confidence && `  targetAction=${CONFIDENCE_ADVICE[confidence].token}`,
    ...warningsOf(item, context.screen).map((warning) => `  warning: ${warning}`),
    `  verify: ${posture}  because=${because.join(',')}`,
    ...evidenceLines(item, context.attachments),
    instance?.index === 1 &&
      !overlap &&
      `  note: ${instance.total} markers come from one call site, likely a list; tell them apart by instance`,
  ]);
}
