import { present } from '../core/lists';
import { placedElements } from '../core/marks/marked-target';
import type { Item } from '../core/schema/item';
import type { Screen } from '../core/schema/screen';
import type { ElementSource } from '../core/schema/source';
import type { LinesOf } from '../core/source/lines';
import { checkElementSource, checkStale, succeeds } from '../core/source/stale';
import { withFindings, type SourceFindings } from '../core/target/reliability';

/** Today's files. The last two need the index, so they are called only for a line that is lost. */
export interface TodaysSource {
  linesOf: LinesOf;
  allPaths(): Promise<string[]>;
  find(screen: Screen, item: Item): Promise<SourceFindings | undefined>;
}

async function followTarget(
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

/** After an edit the old screen may fit some other line best, which must not pass for a stale one. */
function replaces([now]: ElementSource[], [was]: ElementSource[]): boolean {
  if (!was || was.confidence === 'LOW') return now !== undefined;
  if (!now || !was.staleReason) return false;
  return now.excerpt === was.excerpt || (now.confidence === 'HIGH' && now.file === was.file);
}

async function followElements(
  { linesOf, allPaths, find }: TodaysSource,
  screen: Screen | undefined,
  item: Item,
): Promise<Item['elementSources']> {
  const sources = new Map<string, ElementSource[]>();
  for (const uid of present(placedElements(item).map(({ nodeUid }) => nodeUid))) {
    const stored = item.elementSources?.[uid] ?? [];
    sources.set(
      uid,
      await Promise.all(stored.map((each) => checkElementSource(each, linesOf, allPaths))),
    );
  }
  const lost = [...sources].filter(([, [first]]) => !first || first.staleReason);
  const fresh = lost.length > 0 && screen ? await find(screen, item) : undefined;
  for (const [uid, stale] of lost) {
    const found = fresh?.elementSources?.[uid] ?? [];
    if (replaces(found, stale)) sources.set(uid, found);
  }
  return [...sources.values()].some(({ length }) => length > 0)
    ? Object.fromEntries(sources)
    : undefined;
}

/** An item with its stored lines brought up to date: followed, looked up again, or marked as stale. */
export async function followLines(
  today: TodaysSource,
  screen: Screen | undefined,
  item: Item,
): Promise<Item> {
  const followed = await followTarget(today, screen, item);
  const elementSources = await followElements(today, screen, item);
  return elementSources ? { ...followed, elementSources } : followed;
}
