import { describeDisplay } from '../display/settings';
import { present } from '../lists';
import { stepsOf } from '../route/wording';
import type { Item } from '../schema/item';
import type { Properties } from '../schema/property';
import type { Session } from '../schema/session';
import type { EditSurface, SourceCandidate } from '../schema/source';
import { describeSize } from '../screen/screen';
import { findScreen } from '../session/session';
import { reopeningOf, verificationBrief } from '../session/verdicts';
import { lineKey, type LinesOf } from '../source/lines';
import { shorten } from '../text';
import { warningsOf } from './advice';
import { bounds, camel, pathOf } from './format';
import { markLines, requestOf } from './marks';
import { propertiesByFile } from './properties';
import { targetSummary } from './surroundings';

const CANDIDATES = 3;
const CONTEXT_LINES = 2;
const LINE_LENGTH = 110;

async function codeAt(
  linesOf: LinesOf,
  path: string,
  line: number | undefined,
  around: number,
): Promise<string | undefined> {
  const all = await linesOf(path);
  if (!Array.isArray(all) || !line) return undefined;
  const first = Math.max(1, line - around);
  const lines = all
    .slice(first - 1, line + around)
    .map((text, at) => `${first + at}: ${shorten(text.trim(), LINE_LENGTH)}`);
  return lines.join('\n');
}

async function candidateBrief(
  candidate: SourceCandidate,
  rank: number,
  linesOf: LinesOf,
): Promise<object> {
  const { confidence, ownerComposable, stale, staleReason, caution, line } = candidate;
  return {
    at: lineKey(candidate),
    confidence,
    owner: ownerComposable,
    stale: stale ? staleReason : undefined,
    caution,
    code: stale
      ? undefined
      : await codeAt(linesOf, pathOf(candidate), line, rank === 0 ? CONTEXT_LINES : 0),
  };
}

async function surfaceBrief(surface: EditSurface, linesOf: LinesOf): Promise<object> {
  const { kind, repoFile, file, line, note } = surface;
  return {
    kind: camel(kind),
    at: lineKey(surface),
    code: await codeAt(linesOf, repoFile ?? file, line, 0),
    note,
  };
}

function unlessEmpty<T>(values: T[]): T[] | undefined {
  return values.length > 0 ? values : undefined;
}

/** All that an agent needs to start on one item, and little else. Its request and thread are whole. */
export async function itemBrief(
  session: Session,
  item: Item,
  linesOf: LinesOf,
  properties?: Properties,
): Promise<object> {
  const screen = findScreen(session, item.screenId);
  const reopened = reopeningOf(item);
  const box = item.target.boundsInWindow;
  const evidence = session.runtimeEvidence.filter(
    ({ evidenceId, status }) => item.runtimeEvidenceIds.includes(evidenceId) && status !== 'failed',
  );
  const nearby = present(
    item.nearbyNodes.map((node) => node.text[0] ?? node.contentDescription[0]),
  );
  return {
    sessionId: session.sessionId,
    itemId: item.itemId,
    number: item.sequenceNumber,
    simulated: session.simulated,
    severity: item.severity,
    request: requestOf(item),
    marks: unlessEmpty(markLines(item, screen)),
    thread: (item.thread ?? []).flatMap(({ from, kind, text, late }) =>
      text || from === 'reviewer' ? [{ from, kind, text, late }] : [],
    ),
    screen: {
      name: screen?.displayName,
      activity: screen?.activityName,
      picture: screen?.screenshot?.desktopFullPath,
      conditions: describeDisplay(screen),
      steps: screen && unlessEmpty(stepsOf(screen)),
    },
    target: {
      summary: targetSummary(item, screen),
      bounds: bounds(box),
      size: screen && describeSize(screen, box),
      near:
        item.selectedNode || item.wholeScreen
          ? undefined
          : unlessEmpty(nearby.slice(0, 4).map((label) => shorten(label, 40))),
      confidence: item.targetReliability?.confidence,
      warnings: unlessEmpty(warningsOf(item, screen)),
    },
    reopenedOn: reopened && verificationBrief(reopened),
    sourceCandidates: await Promise.all(
      item.sourceCandidates
        .slice(0, CANDIDATES)
        .map((each, rank) => candidateBrief(each, rank, linesOf)),
    ),
    editSurfaces: unlessEmpty(
      await Promise.all(
        item.editSurfaceCandidates
          .filter(({ line }) => line)
          .slice(0, 2)
          .map((each) => surfaceBrief(each, linesOf)),
      ),
    ),
    properties: properties && propertiesByFile(properties),
    runtimeEvidence: unlessEmpty(evidence.slice(-3).map(({ summary }) => shorten(summary, 140))),
  };
}
