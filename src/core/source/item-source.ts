import type { Item } from '../schema/item';
import type { SemanticsNode } from '../schema/node';
import { PROPERTY_KINDS, type Properties } from '../schema/property';
import type { Screen } from '../schema/screen';
import type { SourceCandidate } from '../schema/source';
import type { SourceFindings } from '../target/reliability';
import type { Ranked } from './candidates';
import { findElementSources } from './element-sources';
import { excerptAt, excerptOf, lineKey, MARKED_RIGHT, type LinesOf } from './lines';
import { Locator } from './locator';
import type { LineMatch } from './match/line-matches';
import { quotedRoot } from './quoted-screen';
import { findScreenSource } from './screen-source';

export type SourceQuestion = Pick<
  Item,
  | 'target'
  | 'selectedNode'
  | 'selection'
  | 'tap'
  | 'comment'
  | 'confirmedSource'
  | 'marks'
  | 'wholeScreen'
>;

function confirmed(candidate: SourceCandidate): SourceCandidate {
  return {
    ...candidate,
    score: 1,
    scoreMargin: 1,
    confidence: 'HIGH',
    evidenceStrength: 'STRONG',
    matchReasons: [MARKED_RIGHT, ...candidate.matchReasons],
    riskFlags: [],
    caution: undefined,
  };
}

const BY_QUOTE =
  'The capture has no tree, so this is a line that writes words which the request quotes.';

/** The first of the request's quotes that the project writes. A new text is in no line yet. */
function rankByQuotes(
  { index }: Locator,
  comment: string,
): { locator: Locator; node?: SemanticsNode; ranked: Ranked[] } {
  const root = quotedRoot(comment);
  const locator = new Locator(index, { roots: [root] });
  for (const node of root.mergedNodes) {
    const ranked = locator
      .rank({ node, bounds: node.boundsInWindow })
      .filter(({ lead }) => lead.hits.some(({ how }) => how !== 'part'))
      .map(({ lead, candidate }, rank): Ranked => {
        const confidence =
          rank === 0 && !candidate.riskFlags.includes('AMBIGUOUS') ? 'MEDIUM' : 'LOW';
        return {
          lead,
          candidate: { ...candidate, confidence, riskFlags: ['TEXT_ONLY'], caution: BY_QUOTE },
        };
      });
    if (ranked.length > 0) return { locator, node, ranked };
  }
  return { locator, ranked: [] };
}

export interface ItemSource {
  /** What is stored with the item. */
  findings: SourceFindings;
  /** Never stored, and so never stale. */
  properties: Properties;
}

/** The candidates, properties and edit surfaces of one item, with their lines as they are now. */
export async function findSource(
  ofScreen: Locator,
  item: SourceQuestion,
  linesOf: LinesOf,
  screen?: Pick<Screen, 'roots' | 'widthPx' | 'heightPx' | 'densityDpi' | 'display'>,
): Promise<ItemSource> {
  const { selectedNode, target, selection, comment, confirmedSource, marks } = item;
  const tap = selection?.source === 'TAP_SELECT' ? item.tap : undefined;
  const bounds = target.boundsInWindow;
  const elementSources =
    screen && (await findElementSources(ofScreen, { marks, target, tap }, linesOf, screen));
  const further = elementSources && { elementSources };
  if (item.wholeScreen && ofScreen.match.shown.length > 0) {
    const findings = { ...(await findScreenSource(ofScreen, linesOf)), ...further };
    const none = PROPERTY_KINDS.map((kind) => [kind, []]);
    return { findings, properties: Object.fromEntries(none) };
  }
  const { locator, node, ranked } =
    ofScreen.match.shown.length === 0
      ? rankByQuotes(ofScreen, comment)
      : {
          locator: ofScreen,
          node: selectedNode,
          ranked: ofScreen.rank({ node: selectedNode, bounds, tap }),
        };

  const found: { lead: LineMatch; candidate: SourceCandidate; excerpt?: string }[] = [];
  for (const { lead, candidate } of ranked) {
    const excerpt = await excerptAt(lead.unit.file, lead.line, linesOf);
    const verified = excerpt !== undefined && !lead.unit.file.excerpts;
    found.push({ lead, excerpt, candidate: { ...candidate, stale: verified ? false : undefined } });
  }

  // The reviewer's choice is known again by its text, because edits above it move its number.
  const away = ({ lead }: (typeof found)[number]): number =>
    Math.abs(lead.line - (confirmedSource?.line ?? 0));
  const [chosen] = found
    .filter(
      ({ candidate, excerpt }) =>
        candidate.file === confirmedSource?.file && excerpt === confirmedSource.excerpt,
    )
    .sort((a, b) => away(a) - away(b));
  const ordered = chosen ? [chosen, ...found.filter((other) => other !== chosen)] : found;
  const sourceCandidates = ordered.map(({ candidate }, rank) => ({
    ...(chosen
      ? rank === 0
        ? confirmed(candidate)
        : { ...candidate, confidence: 'LOW' as const, scoreMargin: undefined }
      : candidate),
    ranking: rank + 1,
  }));

  // The page loads this only when a project is linked.
  const { inspectItem } = await import('./properties/inspect-item');
  const { properties, editSurfaceCandidates } = await inspectItem(
    {
      node,
      bounds,
      tap,
      screen,
      comment,
      marks,
      leads: ordered.map(({ lead }) => lead),
      confidence: sourceCandidates[0]?.confidence ?? 'NONE',
    },
    locator,
    {
      // A path that only FixThis's index names may lead anywhere, and `linesOf` checks it.
      now: (path) =>
        locator.index.files.some((file) => file.path === path && file.terms)
          ? linesOf.textNow?.(path)
          : undefined,
      async later(path) {
        const lines = await linesOf(path);
        return Array.isArray(lines) ? lines.join('\n') : undefined;
      },
    },
  );

  const sourceExcerpts: Record<string, string> = {};
  for (const surface of editSurfaceCandidates) {
    const lines = await linesOf(surface.file);
    const excerpt = Array.isArray(lines) ? excerptOf(lines[(surface.line ?? 0) - 1]) : undefined;
    if (excerpt !== undefined) sourceExcerpts[lineKey(surface)] = excerpt;
  }
  for (const { candidate, excerpt } of ordered)
    if (excerpt !== undefined) sourceExcerpts[lineKey(candidate)] = excerpt;
  return {
    findings: { sourceCandidates, editSurfaceCandidates, sourceExcerpts, ...further },
    properties,
  };
}
