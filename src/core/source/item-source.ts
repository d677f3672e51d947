import type { Item } from '../schema/item';
import type { Properties } from '../schema/property';
import type { SourceCandidate } from '../schema/source';
import type { SourceFindings } from '../target/reliability';
import { excerptOf, lineKey, MARKED_RIGHT, type LinesOf } from './lines';
import type { Locator } from './locator';
import type { LineMatch } from './match/line-matches';

export type SourceQuestion = Pick<
  Item,
  'target' | 'selectedNode' | 'selection' | 'tap' | 'comment' | 'confirmedSource'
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

export interface ItemSource {
  /** What is stored with the item. */
  findings: SourceFindings;
  /** Never stored, and so never stale. */
  properties: Properties;
}

/** The candidates, properties and edit surfaces of one item, with their lines as they are now. */
export async function inspectSource(
  locator: Locator,
  item: SourceQuestion,
  linesOf: LinesOf,
): Promise<ItemSource> {
  const { selectedNode: node, target, selection, comment, confirmedSource } = item;
  const tap = selection?.source === 'TAP_SELECT' ? item.tap : undefined;
  const ranked = locator.rank({ node, bounds: target.boundsInWindow, tap });

  const found: { lead: LineMatch; candidate: SourceCandidate; excerpt?: string }[] = [];
  for (const { lead, candidate } of ranked) {
    const lines = lead.unit.file.excerpts ? [] : await linesOf(candidate.file);
    const excerpt = excerptOf(
      lead.unit.file.excerpts?.[lead.line] ??
        (Array.isArray(lines) ? lines[lead.line - 1] : undefined),
    );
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
      bounds: target.boundsInWindow,
      tap,
      comment,
      leads: ordered.map(({ lead }) => lead),
      confidence: sourceCandidates[0]?.confidence ?? 'NONE',
    },
    locator,
    async (path) => {
      const lines = await linesOf(path);
      return Array.isArray(lines) ? lines.join('\n') : undefined;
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
  return { findings: { sourceCandidates, editSurfaceCandidates, sourceExcerpts }, properties };
}

export async function findSource(
  locator: Locator,
  item: SourceQuestion,
  linesOf: LinesOf,
): Promise<SourceFindings> {
  return (await inspectSource(locator, item, linesOf)).findings;
}
