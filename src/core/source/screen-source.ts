import type { SourceCandidate } from '../schema/source';
import type { SourceFindings } from '../target/reliability';
import { explanationText } from './explanation-text';
import { excerptAt, lineKey, type LinesOf } from './lines';
import type { Locator } from './locator';

const MAX_UNITS = 3;
/** A row or a bar can explain more labels than the screen that shows it. */
const PART_WEIGHT = 0.5;
const CAUTION =
  'The request is about the whole screen, and this is the code that draws most of it.';

/** The units that draw a screen, for a note on all of it. None is HIGH, which is fitted on elements. */
export async function findScreenSource(
  { match, explanation }: Locator,
  linesOf: LinesOf,
): Promise<SourceFindings> {
  const drawing = match.presentUnits.filter(({ draws }) => draws).slice(0, 4 * MAX_UNITS);
  const units = drawing
    .map((unit) => {
      const own = match.presence(unit);
      const isPart = unit.usedBy.some(
        (user) => user.draws && match.presence(user) > own * PART_WEIGHT,
      );
      return { unit, score: own * (isPart && !unit.isScreen ? PART_WEIGHT : 1) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_UNITS);
  const doubt = explanationText(explanation);
  const sourceExcerpts: Record<string, string> = {};
  const sourceCandidates: SourceCandidate[] = [];
  for (const [rank, { unit, score }] of units.entries()) {
    const { path } = unit.file;
    const candidate: SourceCandidate = {
      file: path,
      repoFile: path,
      line: unit.line,
      score: Math.round(score * 100) / 100,
      matchedTerms: [],
      matchReasons: ['nearby text'],
      confidence: rank === 0 && !doubt ? 'MEDIUM' : 'LOW',
      ranking: rank + 1,
      riskFlags: [],
      caution: rank === 0 ? (doubt ?? CAUTION) : undefined,
      ownerComposable: path.endsWith('.xml') ? undefined : unit.name,
      callSites: [],
    };
    const excerpt = await excerptAt(unit.file, unit.line, linesOf);
    if (excerpt !== undefined) sourceExcerpts[lineKey(candidate)] = excerpt;
    sourceCandidates.push(candidate);
  }
  return { sourceCandidates, editSurfaceCandidates: [], sourceExcerpts };
}
