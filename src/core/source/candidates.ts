import { distinct, present } from '../lists';
import type { Confidence } from '../schema/fields';
import type { SourceCandidate } from '../schema/source';
import { callsOf, type SourceUnit } from './index/graph';
import { textOf } from './index/texts';
import { canBeHigh, probabilityOfFirst, rivalsOfFirst, strengthOf } from './match/confidence';
import { FAIR_FIT, type Hit } from './match/hits';
import type { LineMatch } from './match/line-match';
import { HIGH_PROBABILITY } from './match/weights';
import type { ScreenMatch } from './match/screen-match';
import { ANY, NUMBER } from './syntax/outline';

type RiskFlag = SourceCandidate['riskFlags'][number];

const MAX_CANDIDATES = 5;
const MAX_CALL_SITES = 10;
const CLOSE_RACE = 0.15;
const LEAST_SHARE = 0.02;

/** The first flag of a candidate gives its caution. */
const CAUTIONS: Partial<Record<RiskFlag, string>> = {
  AMBIGUOUS: 'Another line fits almost as well. Compare both with the picture.',
  SHARED_COMPONENT: 'This component is used in several places, and a change here reaches them all.',
  AREA_SELECTION: 'An area was marked, so this is the line of an element in or near it.',
  TEXT_ONLY: 'The text matches, but little else on the screen points to this code.',
  NEARBY_ONLY: 'No line writes this element’s text. It was placed by its neighbours.',
};

function reasonOf({ mention, via, byTag }: Hit, near: boolean): string {
  const whose = near ? 'nearby' : 'selected';
  if (byTag) {
    return mention.kind === 'name' && !via
      ? 'selected testTag convention composable'
      : `${whose} testTag`;
  }
  if (via?.entry.kind === 'resource' && !near) return 'selected resolved stringResource';
  return `${whose} ${mention.channel === 'description' ? 'contentDescription' : 'text'}`;
}

function termOf(hit: Hit): string {
  return textOf(hit.via ?? hit)
    .replaceAll(ANY, '…')
    .replaceAll(NUMBER, '…');
}

/** Where a component is called from, the callers most surely on this screen first. */
function callSitesOf(unit: SourceUnit, match: ScreenMatch): SourceCandidate['callSites'] {
  const sites = distinct(unit.draws ? unit.usedBy : [])
    .sort((a, b) => match.presence(b) - match.presence(a))
    .slice(0, MAX_CALL_SITES)
    .flatMap((caller) =>
      callsOf(caller)
        .filter((call) => call.name === unit.name)
        .map((call) => ({
          file: caller.file.path,
          line: call.line,
          presence: match.presence(caller),
        })),
    );
  if (sites.length < 2) return [];
  const leads = (sites[0]?.presence ?? 0) > 1.3 * (sites[1]?.presence ?? 0);
  return sites.slice(0, MAX_CALL_SITES).map(({ file, line }, rank) => {
    const mostLikely = leads && rank === 0;
    return { file, line, mostLikely, recommendedEditSite: mostLikely };
  });
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export interface Ranked {
  lead: LineMatch;
  candidate: SourceCandidate;
}

export function rankMatches(leads: LineMatch[], match: ScreenMatch, area: boolean): Ranked[] {
  const [first] = leads;
  if (!first) return [];
  const shown = leads.filter(
    ({ score, hits: [hit], features }) =>
      score > first.score * LEAST_SHARE ||
      features.setsView ||
      (hit && !hit.byTag && hit.quality > FAIR_FIT),
  );
  // Behind two lines with the same text, another kind of guess is worth more than a third such line.
  const other = shown.findIndex(({ basis }) => basis !== first.basis);
  if (other > 2 && (shown[other]?.score ?? 0) > first.score * 0.15)
    shown.splice(2, 0, ...shown.splice(other, 1));
  shown.length = Math.min(shown.length, MAX_CANDIDATES);
  const [rival] = rivalsOfFirst(leads);
  const margin = 1 - (rival?.score ?? 0) / first.score;
  // Scores are shares of the best, which itself nears 1 as the evidence grows.
  const scale = 1 / (first.score + match.noSource);
  const isSure =
    !area && canBeHigh(first) && probabilityOfFirst(leads, match.noSource) >= HIGH_PROBABILITY;

  return shown.map((each, rank): Ranked => {
    const { unit, line, hits, basis, support } = each;
    const strength = isSure && rank === 0 ? 'STRONG' : strengthOf(each);
    const callSites = callSitesOf(unit, match);
    const near = area || basis === 'position';
    const riskFlags = present<RiskFlag>([
      rank === 0 && margin < CLOSE_RACE && 'AMBIGUOUS',
      callSites.length > 0 && 'SHARED_COMPONENT',
      area && 'AREA_SELECTION',
      basis !== 'position' && support < 0.1 && strength !== 'STRONG' && 'TEXT_ONLY',
      basis === 'position' && 'NEARBY_ONLY',
    ]);
    const clear = isSure && rank === 0;
    const fair =
      strength !== 'WEAK' &&
      !area &&
      each.score >= Math.max(first.score, basis === 'position' ? 0 : match.noSource) / 2;
    const confidence: Confidence = clear ? 'HIGH' : fair ? 'MEDIUM' : 'LOW';
    const { path } = unit.file;

    const candidate: SourceCandidate = {
      file: path,
      repoFile: path,
      line,
      score: rounded(Math.min(...shown.slice(0, rank + 1).map(({ score }) => score)) * scale),
      matchedTerms: distinct(hits.map(termOf)).slice(0, 4),
      matchReasons: distinct([
        ...hits.map((hit) => reasonOf(hit, near)),
        ...present([basis === 'position' && 'selected role', support >= 0.1 && 'nearby text']),
      ]),
      confidence,
      ranking: rank + 1,
      scoreMargin: rank === 0 ? rounded(first.score * scale * margin) : undefined,
      evidenceStrength: strength,
      riskFlags,
      caution: riskFlags[0] && CAUTIONS[riskFlags[0]],
      ownerComposable: unit.draws && !path.endsWith('.xml') ? unit.name : undefined,
      callSites,
    };
    return { lead: each, candidate };
  });
}
