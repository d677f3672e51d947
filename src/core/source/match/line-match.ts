import { groupBy } from '../../lists';
import type { Graph, SourceUnit } from '../index/graph';
import type { Call } from '../syntax/outline';
import type { CallSite } from './elements';
import { scoreOf, type Features, type Weights } from './features';
import type { Hit } from './hits';

/** A line that may be the one meant. */
export interface LineMatch {
  unit: SourceUnit;
  line: number;
  call?: Call;
  /** For a position: the call inside the line's component that draws the element. */
  drawnBy?: CallSite;
  features: Features;
  score: number;
  /**
   * `label`: it writes the target's text or id. `control` and `group`: it makes the control, or the
   * mere container, around such a line. `position`: it lies where the target does.
   */
  basis: 'label' | 'control' | 'group' | 'position';
  hits: Hit[];
  /** How much of the rest of the screen speaks for it. */
  support: number;
}

export function withFeatures(
  match: Omit<LineMatch, 'score'>,
  more: Features,
  weights: Weights,
): LineMatch {
  const features = { ...match.features, ...more };
  return { ...match, features, score: scoreOf(features, weights) };
}

/** Whether a line makes an element, and not a datum that some element shows. */
export function isDrawn({ call, unit }: LineMatch, { graph }: { graph: Graph }): boolean {
  if (!call || !unit.draws) return false;
  return call.widget !== 'other' || call.clickable || graph.component(call, unit) !== undefined;
}

export function isViewId({ hits }: LineMatch): boolean {
  return hits.some(({ mention }) => mention.kind === 'id');
}

/** Best first. Matches of one call add up where they rest on different evidence. */
export function merged(matches: LineMatch[], weights: Weights): LineMatch[] {
  const keyOf = ({ call, unit, line }: LineMatch): unknown => call ?? `${unit.file.path}:${line}`;
  const evidenceOf = ({ hits: [hit], basis }: LineMatch): unknown =>
    basis === 'label' ? hit?.byTag : {};
  const sorted = matches.toSorted((a, b) => b.score - a.score);
  return [...groupBy(sorted, keyOf).values()]
    .flatMap((group) => {
      const kinds = groupBy(group, evidenceOf);
      const all = [...kinds.values()].flatMap((alike) => alike.slice(0, 1));
      const [first] = all;
      if (!first || all.length === 1) return all;
      const total = all.reduce((sum, { score }) => sum + score, 0);
      const more = {
        moreEvidence: Number(first.features.moreEvidence ?? 0) + Math.log(total / first.score),
        idAndText: kinds.has(true) && kinds.has(false),
      };
      return [withFeatures({ ...first, hits: all.flatMap(({ hits }) => hits) }, more, weights)];
    })
    .sort((a, b) => b.score - a.score);
}
