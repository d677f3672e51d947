import type { Item } from '../core/schema/item';
import type { Screen } from '../core/schema/screen';
import type { LinesOf } from '../core/source/lines';
import { checkStale, succeeds } from '../core/source/stale';
import { withFindings, type SourceFindings } from '../core/target/reliability';

/** Today's files. The last two need the index, so they are called only for a line that is lost. */
export interface TodaysSource {
  linesOf: LinesOf;
  allPaths(): Promise<string[]>;
  find(screen: Screen, item: Item): Promise<SourceFindings | undefined>;
}

/** An item with its stored lines brought up to date: followed, looked up again, or marked as stale. */
export async function followLines(
  { linesOf, allPaths, find }: TodaysSource,
  screen: Screen | undefined,
  item: Item,
): Promise<Item> {
  const checked = await checkStale(item, linesOf, allPaths, screen);
  // A line that was stale and is back has edit surfaces to regain.
  const stale = [item, checked].some(({ sourceCandidates: [first] }) => first?.stale);
  const surfaces = item.sourceExcerpts ? checked.editSurfaceCandidates : [];
  const files = await Promise.all(surfaces.map(({ file }) => linesOf(file)));
  const lost = stale || files.some((lines) => 'reason' in lines);
  const fresh = lost && screen ? await find(screen, item) : undefined;
  return fresh && succeeds(fresh, checked) ? withFindings(item, fresh, screen) : checked;
}
