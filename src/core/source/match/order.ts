import { groupBy } from '../../lists';
import type { Hit } from './hits';
import { kinOf } from './kinship';
import type { ScreenNode } from './screen-nodes';

/** How well two hits fit as neighbours. @param ahead positive if `hit`'s node comes after `other`'s */
export function agreement(hit: Hit, other: Hit, ahead: number): number {
  if (hit.unit !== other.unit) return 0.8 * (kinOf(other.unit).get(hit.unit) ?? 0);
  if (hit.call && hit.call === other.call) {
    if (ahead === 0) return 4;
    // The branches of one text's `if` or `when` are never shown side by side.
    return hit.call.widget === 'text' && hit.mention.arg === other.mention.arg ? 0.3 : 2;
  }
  const lines = hit.mention.line - other.mention.line;
  const inOrder = lines * ahead >= 0;
  return 0.7 + (inOrder ? 1.3 : 0.3) * Math.exp(-Math.abs(lines) / 35);
}

/** Where a text is shown twice and written twice in one unit, the first goes with the first. */
export function turnTaking(
  hits: Hit[],
  twins: ScreenNode[],
  shown: ScreenNode,
): (hit: Hit) => number {
  if (twins.length < 2 || twins.length > 12) return () => 1;
  const turn = twins.indexOf(shown);
  const own = new Set<Hit | undefined>();
  const strong = hits.filter(({ quality, weight }) => quality > 0.8 && weight > 0.4);
  for (const group of groupBy(strong, (hit) => hit.unit).values()) {
    if (group.length === twins.length)
      own.add(group.sort((a, b) => a.mention.line - b.mention.line)[turn]);
  }
  return (hit) => (own.has(hit) ? 1.5 : 1);
}
