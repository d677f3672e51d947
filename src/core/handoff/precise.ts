import { describeDisplay } from '../display/settings';
import { distinct, present } from '../lists';
import { stepsOf } from '../route/wording';
import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import type { EditSurface, SourceCandidate } from '../schema/source';
import { labelsOf } from '../screen/node';
import { isBlank } from '../text';
import * as advice from './advice';
import { pictureLines } from './attached';
import * as format from './format';
import { code, located, safe } from './format';
import { numberedItems } from './markers';
import { markLines, requestOf } from './marks';
import { SCREEN_TEXT_NOTE } from './screen-text';
import { boundaryRows, clickedText } from './surroundings';

/** A line that Markdown, or a reader of this layout, would take for more than text. */
const STRUCTURAL_LINE =
  /^\s*(#|```|~~~|>|[-=*_]{2,}|[-=]\s*$|\[.*\]:|(Request|Thread|Target|Marks|Steps|Likely Source|Edit Surfaces.*):|- [A-Z][\w ]*:|\d+\. `)|<[A-Za-z/!?]|\]\(/;

function requestLines(comment: string): string[] {
  const lines = format.splitLines(comment.trim());
  if (!lines.some((line) => STRUCTURAL_LINE.test(line))) return lines;
  return format.fenced(lines.map((line) => `  ${line}`.trimEnd()));
}

function field(label: string, ...values: (string | undefined)[]): string | false {
  const shown = present(values).filter((value) => !isBlank(value));
  return shown.length > 0 && `- ${label}: ${code(shown.join(' | '))}`;
}

function commonLines(item: Item, screen: Screen | undefined): string[] {
  const { occurrence, identityHint } = item.targetEvidence ?? {};
  const { confidence, warnings = [] } = item.targetReliability ?? {};
  const { composableNameHint, variantHint } = identityHint ?? {};
  const actions = present(warnings.map((warning) => advice.WARNING_ACTIONS[warning]));
  return present([
    field('Conditions', describeDisplay(screen)),
    field('Occurrence', occurrence && `${occurrence.selectedOrdinal}/${occurrence.count}`),
    field('Identity', present([composableNameHint, variantHint]).join(':')),
    confidence &&
      `- Target confidence: ${confidence.toLowerCase()} - ${advice.CONFIDENCE_ADVICE[confidence].sentence}`,
    ...advice.warningsOf(item, screen).map((warning) => `- Warning: ${warning}`),
    ...actions.map((action) => `- Action: ${action}`),
  ]);
}

function targetLines(item: Item, screen: Screen | undefined): string[] {
  const bounds = field('Bounds', format.bounds(item.target.boundsInWindow));
  const node = item.selectedNode;
  if (item.wholeScreen) return present(['- Type: The whole screen', ...commonLines(item, screen)]);
  if (!advice.isArea(item)) {
    return present([
      '- Type: Compose semantics node',
      field('Text', ...(node?.text ?? [])),
      field('Clicked', clickedText(item, screen)),
      field('Editable Text', node?.editableText),
      field('Content Description', ...(node?.contentDescription ?? [])),
      field('Test Tag', node?.testTag),
      field('Role', node?.role),
      ...commonLines(item, screen),
      bounds,
    ]);
  }
  const labels = item.nearbyNodes.flatMap(labelsOf);
  return present([
    '- Type: Visual area',
    bounds,
    field('Nearby UI', ...distinct(labels).slice(0, 6)) || '- Nearby UI: none captured',
    ...commonLines(item, screen),
    '- Note: the reviewer marked a place, so compare any code you find with the picture.',
  ]);
}

function marksSection(item: Item, screen: Screen | undefined): string[] {
  const lines = markLines(item, screen);
  return lines.length > 0 ? ['Marks:', ...lines.map((line) => `- ${code(line)}`), ''] : [];
}

function stepLines(screen: Screen | undefined): string[] {
  const steps = screen ? stepsOf(screen) : [];
  return steps.length > 0 ? ['Steps:', ...steps.map((step) => `- ${code(step)}`), ''] : [];
}

function attachedLines(item: Item): string[] {
  const lines = pictureLines(item, code).map((line) => `- ${line}`);
  return lines.length > 0 ? ['Pictures:', ...lines, ''] : [];
}

function boundaryLines(item: Item): string[] {
  const boundary = advice.boundaryOf(item);
  if (!boundary) return [];
  const caveat = `- Boundary: ${advice.BOUNDARY_CAVEATS[boundary]}`;
  if (boundary !== 'interop-risk') return [caveat];
  return [
    caveat,
    '- Boundary source rule: a candidate here may only host the view that draws the target.',
    '- Boundary action: find the host, then follow it to the view it creates.',
    ...boundaryRows(item).map(
      ({ kind, summary, node }) =>
        `- Boundary ${kind.toLowerCase()}: ${code(summary)}; ${code(format.bounds(node.boundsInWindow))}`,
    ),
    '- Boundary context note: these elements are beside the target, and are not the target.',
  ];
}

function surfaceLines(prefix: string, surface: EditSurface): string[] {
  const role = surface.role ? ` role=${format.kebab(surface.role)}` : '';
  const where = code(located(surface.file, surface.line));
  const basis = `conf=${surface.confidence.toLowerCase()}, why=${format.surfaceReasons(surface)}`;
  return present([
    `${prefix}${format.camel(surface.kind)}${role} -> ${where} (${basis})`,
    surface.note && `   - edit-note: ${safe(surface.note)}`,
  ]);
}

function candidateLines(candidate: SourceCandidate, rank: number, area: boolean): string[] {
  const { ownerComposable: owner, matchedTerms, matchReasons } = candidate;
  const where = located(format.pathOf(candidate), candidate.line);
  const confidence = area ? 'low' : format.confidenceOf(candidate);
  return present([
    `${rank}. ${code(owner ? `${where} inside fun ${owner}` : where)} ${confidence} confidence${format.staleSuffix(candidate)}`,
    matchedTerms.length > 0 && `   - matched: ${matchedTerms.map(code).join(', ')}`,
    matchReasons.length > 0 && `   - reasons: ${safe(matchReasons.join(', '))}`,
  ]);
}

function sourceLines(item: Item, limit: number): string[] {
  const candidates = item.sourceCandidates.slice(0, limit);
  const partnerOf = (surface: EditSurface): SourceCandidate | undefined =>
    candidates.find((candidate) => candidate.file === surface.file);
  const surfacesOf = (candidate?: SourceCandidate): EditSurface[] =>
    item.editSurfaceCandidates.filter((surface) => partnerOf(surface) === candidate).slice(0, 2);
  const unpaired = surfacesOf(undefined);
  const caution = candidates[0]?.caution;

  return present([
    ...boundaryLines(item),
    candidates.length === 0 && 'No source candidate. Search the project for the labels above.',
    ...candidates.flatMap((candidate, index) => [
      ...candidateLines(candidate, index + 1, advice.isArea(item)),
      ...surfacesOf(candidate).flatMap((surface) => surfaceLines('   - edit: ', surface)),
    ]),
    caution && `- note: ${safe(caution)}`,
    unpaired.length > 0 && 'Edit Surfaces (unpaired):',
    ...unpaired.flatMap((surface, index) => surfaceLines(`${index + 1}. `, surface)),
  ]);
}

/** `precise` shows three source candidates for each item, and `full` all of them. */
export function detailedMarkdown(session: Session, mode: 'precise' | 'full'): string {
  const screens = new Map(session.screens.map((screen) => [screen.screenId, screen]));
  const items = numberedItems(session).flatMap(({ item, number }) => [
    `## Item ${number}`,
    '',
    'Request:',
    ...requestLines(requestOf(item)),
    '',
    ...(format.threadLines(item).length > 0 ? ['Thread:', ...format.threadLines(item), ''] : []),
    ...attachedLines(item),
    'Target:',
    ...targetLines(item, screens.get(item.screenId)),
    '',
    ...marksSection(item, screens.get(item.screenId)),
    ...stepLines(screens.get(item.screenId)),
    'Likely Source:',
    ...sourceLines(item, mode === 'full' ? Infinity : 3),
    '',
  ]);
  return [
    format.TITLE,
    '',
    ...format.reviewLines(session),
    `- Package: ${code(session.packageName)}`,
    ...(session.simulated ? [format.SIMULATED_LINE] : []),
    `- Feedback Items: \`${session.items.length}\``,
    `- Screenshots: on this computer, at the paths in the session JSON. ${SCREEN_TEXT_NOTE}`,
    '',
    ...(items.length > 0 ? items : ['No feedback items.', '']),
    '',
  ].join('\n');
}
