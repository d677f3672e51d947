import { placedElements } from '../marks/marked-target';
import type { Item } from '../schema/item';
import type { Point, Rect } from '../schema/node';
import type { ElementSource } from '../schema/source';
import { contains, point, sizeOf } from '../screen/geometry';
import { findNode } from '../screen/screen';
import type { Screen } from '../schema/screen';
import { excerptAt, type LinesOf } from './lines';
import type { Locator } from './locator';

const LINES_EACH = 2;

/** In a row like the target's, the place that was clicked in the target. It chooses among a row's labels. */
function tapIn(other: Rect, target: Rect, tap: Point): Point | undefined {
  const [own, theirs] = [sizeOf(target), sizeOf(other)];
  const at = point(
    other.left + tap.xInWindow - target.left,
    other.top + tap.yInWindow - target.top,
  );
  return own.width === theirs.width && contains(other, at) ? at : undefined;
}

/** The best lines of each further element, by its `nodeUid`. */
export async function findElementSources(
  locator: Locator,
  { marks, target, tap }: Pick<Item, 'marks' | 'target' | 'tap'>,
  linesOf: LinesOf,
  screen: Pick<Screen, 'roots'>,
): Promise<Item['elementSources']> {
  const sources: Record<string, ElementSource[]> = {};
  for (const { nodeUid, bounds } of placedElements({ marks })) {
    const node = findNode(screen, nodeUid);
    if (!node) continue;
    const ranked = locator.rank({
      node,
      bounds,
      tap: tap && tapIn(bounds, target.boundsInWindow, tap),
    });
    sources[node.uid] = await Promise.all(
      ranked
        .slice(0, LINES_EACH)
        .map(async ({ lead, candidate: { file, repoFile, line, confidence } }) => {
          const excerpt = await excerptAt(lead.unit.file, lead.line, linesOf);
          return { file, repoFile, line, confidence, excerpt };
        }),
    );
  }
  return Object.keys(sources).length > 0 ? sources : undefined;
}
