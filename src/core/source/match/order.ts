import { groupBy } from '../../lists';
import { mentionsOf, type SourceUnit } from '../index/graph';
import type { Features } from './features';
import { CLEAR_FIT, type Hit } from './hits';
import { kinOf } from './kinship';
import type { ScreenNode } from './screen-nodes';

const MAX_TWINS = 12;
const NEAR_LINES = 35;

/** A label near a node, with the hits that it believes in and the units that it votes for. */
export interface Neighbour {
  believed: { hit: Hit; belief: number }[];
  votes: Map<SourceUnit, number>;
  /** Its share of all the neighbours' weight. */
  say: number;
  /** Positive if the node comes after it. */
  ahead: number;
  /** No other label lies between the two. */
  isNext: boolean;
}

/** Whether one line shows both labels, from two records that are written near each other and in this order. */
function isNextRecord({ mention, via }: Hit, other: Hit, ahead: number): boolean {
  if (mention !== other.mention || !via || via.file !== other.via?.file) return false;
  const lines = via.entry.line - other.via.entry.line;
  return lines * ahead > 0 && Math.abs(lines) < NEAR_LINES;
}

/** How well two hits fit as neighbours. @param ahead positive if `hit`'s node comes after `other`'s */
function agreement(hit: Hit, other: Hit, ahead: number): number {
  if (hit.unit !== other.unit) return 0.8 * kinOf(other.unit).of(hit.unit);
  if (hit.call && hit.call === other.call) {
    if (ahead === 0) return 4;
    if (isNextRecord(hit, other, ahead)) return 2;
    // The branches of one text's `if` or `when` are never shown side by side.
    return hit.call.widget === 'text' && hit.mention.arg === other.mention.arg ? 0.3 : 2;
  }
  const lines = hit.mention.line - other.mention.line;
  const inOrder = lines * ahead >= 0;
  return 0.7 + (inOrder ? 1.3 : 0.3) * Math.exp(-Math.abs(lines) / NEAR_LINES);
}

/** Whether no other text or id stands between two mentions of one unit. */
function follows({ unit, mention }: Hit, earlier: Hit): boolean {
  if (unit !== earlier.unit) return false;
  const mentions = mentionsOf(unit);
  for (let at = mentions.indexOf(mention) - 1; at >= 0; at--) {
    if (mentions[at] === earlier.mention) return true;
    if (mentions[at]?.kind === earlier.mention.kind && !mentions[at]?.isKey) return false;
  }
  return false;
}

/** Adds to `features` what a node's neighbours say of one of its hits, and returns `neighboursAgree`. */
export function addAgreement(hit: Hit, neighbours: Neighbour[], features: Features): number {
  let agreed = 0;
  let sameCall = 0;
  let nextInSource = 0;
  for (const { believed, votes, say, ahead, isNext } of neighbours) {
    if (!votes.has(hit.unit)) continue;
    for (const { hit: other, belief } of believed) {
      agreed += say * belief * agreement(hit, other, ahead);
      if (hit.call && hit.call === other.call && hit.mention.arg !== other.mention.arg)
        sameCall += say * belief;
      if (isNext && ahead !== 0 && (ahead > 0 ? follows(hit, other) : follows(other, hit)))
        nextInSource += belief;
    }
  }
  features.neighboursAgree = agreed;
  features.sameCall = sameCall;
  features.nextInSource = Math.min(2, nextInSource);
  return agreed;
}

/** Where a text is shown twice and written twice in one unit, the first goes with the first. */
export function hitsInTurn(
  hits: Hit[],
  twins: ScreenNode[],
  shown: ScreenNode,
): Set<Hit | undefined> {
  const inTurn = new Set<Hit | undefined>();
  if (twins.length < 2 || twins.length > MAX_TWINS) return inTurn;
  const clear = hits.filter(
    ({ quality, features }) => quality > CLEAR_FIT && !features.otherChannel,
  );
  for (const group of groupBy(clear, (hit) => hit.unit).values()) {
    if (group.length === twins.length)
      inTurn.add(group.sort((a, b) => a.mention.line - b.mention.line)[twins.indexOf(shown)]);
  }
  return inTurn;
}
