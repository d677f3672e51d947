import { describeDisplay } from '../display/settings';
import { distinct, present } from '../lists';
import { stepsOf } from '../route/wording';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import { counted } from '../text';
import { isArea, isRedacted } from './advice';
import { compactItem } from './compact-item';
import { code, pathOf, reviewLines, safe, SIMULATED_LINE, TITLE } from './format';
import { markScreens, type MarkedScreen } from './markers';
import { SCREEN_TEXT_NOTE } from './screen-text';

/** The compact handoff in pieces, for a document that puts pictures between them. */
export interface CompactParts {
  header: string[];
  screens: { screenId: string; lines: string[] }[];
  footer: string[];
}

/** The directory that all candidates share, when leaving it out saves something. */
function sourceRootOf(items: Item[]): string {
  const paths = distinct(items.flatMap((item) => item.sourceCandidates.map(pathOf)));
  if (paths.length < 2) return '';
  let root = paths[0]?.replace(/[^/]*$/, '') ?? '';
  while (!paths.every((path) => path.startsWith(root))) root = root.replace(/[^/]*\/$/, '');
  return root.length >= 10 ? root : '';
}

function qualityLine(screens: MarkedScreen[]): string | false {
  const markers = screens.flatMap((screen) => screen.markers);
  const items = (test: (item: Item) => unknown): number =>
    markers.filter(({ item }) => test(item)).length;
  const groups = screens.flatMap((screen) =>
    distinct(present(screen.markers.map((marker) => marker.overlapGroup))),
  );
  const counts: [count: number, noun: string, suffix?: string][] = [
    [items((item) => item.targetReliability?.confidence === 'LOW'), 'low-confidence target'],
    [items((item) => item.targetReliability?.warnings.length), 'warning target'],
    [groups.length, 'overlap group'],
    [markers.filter((marker) => marker.duplicateOf).length, 'duplicate marker'],
    [items(isArea), 'visual area'],
    [items(isRedacted), 'redacted target'],
    [items((item) => item.sourceCandidates.some(({ stale }) => stale)), 'stale source candidate'],
    [items((item) => item.sourceCandidates.length === 0), 'item', ' without source candidates'],
  ];
  const parts = counts
    .filter(([count]) => count > 0)
    .map(([count, noun, suffix = '']) => counted(count, noun) + suffix);
  return parts.length > 0 && `Handoff quality: ${parts.join(', ')}`;
}

function screenHeading({ screenId, screen }: MarkedScreen, session: Session): string[] {
  const { desktopFullPath, width, height } = screen?.screenshot ?? {};
  const { activityName, displayName, app } = screen ?? {};
  const steps = screen ? stepsOf(screen) : [];
  const conditions = describeDisplay(screen);
  return present([
    `Screen ${screenId.slice(0, 8)}: ${safe(displayName || 'Screen')}`,
    desktopFullPath && `screenshot: ${safe(desktopFullPath)}`,
    width && height && `viewport: ${width}×${height}`,
    activityName && activityName !== displayName && `activity: ${safe(activityName)}`,
    app && app.packageName !== session.packageName && `package: ${safe(app.packageName)}`,
    conditions && `conditions: ${safe(conditions)}`,
    steps.length > 0 && `steps: ${safe(steps.join(' > '))}`,
  ]);
}

export function compactParts(session: Session): CompactParts {
  const marked = markScreens(session);
  const sourceRoot = sourceRootOf(session.items);
  const header = [
    TITLE,
    '',
    `Rule: a source hint is a lead, not a fact. Check the picture, the target and the code before you edit. ${SCREEN_TEXT_NOTE}`,
    '',
    ...present([
      ...reviewLines(session),
      `- Package: ${code(session.packageName)}`,
      session.simulated && SIMULATED_LINE,
      sourceRoot && `- Source root: ${code(sourceRoot)}`,
      qualityLine(marked),
    ]),
    '',
  ];

  const screens = marked.map((markedScreen) => {
    const { screenId, screen, markers } = markedScreen;
    const context = { screen, sourceRoot, attachments: session.runtimeEvidence };
    const items = markers.flatMap((marker, index) => {
      const group = marker.overlapGroup;
      const opensGroup = group && group !== markers[index - 1]?.overlapGroup;
      const heading = opensGroup ? [`Overlap group ${group} (take these one by one):`] : [];
      return [...heading, ...compactItem(marker, context), ''];
    });
    return { screenId, lines: [...screenHeading(markedScreen, session), '', ...items] };
  });

  const footer = [
    '---',
    'agent_protocol:',
    '  before_work: fixthis_claim_feedback({sessionId, itemId})',
    '  on_complete: fixthis_resolve_feedback({sessionId, itemId, status: resolved|wont_fix|needs_clarification, summary})',
    '  user_console_reflects_within: 2s',
    `session_id: ${session.sessionId}`,
    '',
  ];
  return { header, screens, footer };
}

/**
 * Prints every item of `session`, and the picture paths that it holds.
 * @param reader `mcp` says that the reader can reach this session through the MCP tools
 */
export function compactMarkdown(session: Session, reader: { mcp: boolean }): string {
  const { header, screens, footer } = compactParts(session);
  if (screens.length === 0) return [...header, 'No feedback items.', ''].join('\n');
  const body = screens.flatMap(({ lines }) => lines);
  return [...header, ...body, ...(reader.mcp ? footer : [])].join('\n');
}
