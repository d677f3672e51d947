import type { WebChange } from '../../core/schema/event';
import { isUnresolved } from '../../core/session/session';
import { sessions } from '../sessions/sessions.svelte';
import { project } from './project.svelte';

/**
 * Gives the session's items their source lines. An unsent item follows the project and its own
 * comment. A sent one keeps the lines that its agent was given, if it was given any. An item
 * for which this fails goes without, and the shim finds its lines.
 */
export async function attachSources(): Promise<void> {
  await project.settled();
  if (!project.available) return;
  await sessions.change(async (session) => {
    const changes: WebChange[] = [];
    for (const item of sessions.locked ? [] : session.items.filter(isUnresolved)) {
      const screen = session.screens.find(({ screenId }) => screenId === item.screenId);
      if (!screen?.roots.length || (item.delivery === 'sent' && item.sourceCandidates.length > 0))
        continue;
      const { findings } = (await project.find(session, screen, item).catch(() => undefined)) ?? {};
      const { sourceCandidates, editSurfaceCandidates, sourceExcerpts } = item;
      const same =
        JSON.stringify(findings) ===
        JSON.stringify({ sourceCandidates, editSurfaceCandidates, sourceExcerpts });
      if (findings && !same && findings.sourceCandidates.length + sourceCandidates.length > 0) {
        changes.push({ type: 'web.sourceItem', payload: { itemId: item.itemId, findings } });
      }
    }
    return { changes };
  });
}
