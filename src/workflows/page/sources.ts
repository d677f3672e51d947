import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import { isUnresolved } from '../../core/session/session';
import { lookUpItems } from '../attach-sources';
import type { Ports } from './ports';

/** An unsent item follows the project and its comment. A sent one keeps the lines it went with. */
function followsProject(item: Item): boolean {
  return isUnresolved(item) && (item.delivery === 'draft' || item.sourceCandidates.length === 0);
}

/** Stores the items' source lines. An item for which this fails goes without, until the shim reads it. */
export async function attachSources({ project, sessions }: Ports, sessionId = ''): Promise<void> {
  await project.settled();
  await sessions.change(sessionId, async (session) => {
    const items = project.covers(session) && !sessions.isLocked(session) ? session.items : [];
    const found = await lookUpItems(session, items.filter(followsProject), (screen, item) =>
      project.find(session, screen, item).then(
        (answer) => answer?.findings,
        () => undefined,
      ),
    );
    const changes = [...found].flatMap(([item, findings]): WebChange[] => {
      const { itemId, sourceCandidates, editSurfaceCandidates, sourceExcerpts } = item;
      const stored = { sourceCandidates, editSurfaceCandidates, sourceExcerpts };
      const none = findings.sourceCandidates.length + sourceCandidates.length === 0;
      const same = none || JSON.stringify(findings) === JSON.stringify(stored);
      return same ? [] : [{ type: 'web.sourceItem', payload: { itemId, findings } }];
    });
    return { changes };
  });
}
