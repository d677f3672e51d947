import { groupBy } from '../core/lists';
import type { Item } from '../core/schema/item';
import type { Screen } from '../core/schema/screen';
import type { Session } from '../core/schema/session';
import { findScreen } from '../core/session/session';
import { quotedIn } from '../core/source/properties/request/quotes';
import type { SourceFindings } from '../core/target/reliability';

/** Looks up, screen by screen, each item that has a tree or quotes a text. The page and the shim choose the items. */
export async function lookUpItems(
  session: Session,
  items: Item[],
  find: (screen: Screen, item: Item) => Promise<SourceFindings | undefined>,
): Promise<Map<Item, SourceFindings>> {
  const found = new Map<Item, SourceFindings>();
  for (const [screenId, own] of groupBy(items, (item) => item.screenId)) {
    const screen = findScreen(session, screenId);
    for (const item of own) {
      const hasClues = screen && (screen.roots.length > 0 || quotedIn(item.comment).length > 0);
      const findings = hasClues ? await find(screen, item) : undefined;
      if (findings) found.set(item, findings);
    }
  }
  return found;
}
