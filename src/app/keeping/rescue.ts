import { coverChanges, saveChanges } from '../../core/draft/save';
import { writtenPins } from '../../core/draft/workspace';
import type { SessionContents } from '../../core/files/read-folder';
import { sendChanges } from '../../core/handoff/handoffs';
import type { WebChange } from '../../core/schema/event';
import type { Session } from '../../core/schema/session';
import { withAgentRecords } from '../../core/session/agent-records';
import { recordChanges } from '../../core/session/events';
import { onUpgradeElsewhere } from '../../storage/database';
import { shelf } from '../../storage/shelf';
import { draftArtifacts } from '../annotate/artifacts';
import { drafts } from '../annotate/drafts.svelte';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { sessions } from '../sessions/sessions.svelte';

let lastRead: SessionContents | undefined;

/** A newer version cannot upgrade the database until this page lets go, after which it can read nothing. */
export function yieldToUpgrades(): void {
  onUpgradeElsewhere(async () => {
    await Promise.all([drafts.flush(), sessions.saveTyping()]);
    lastRead = await shelf.load(sessions.current?.sessionId ?? '');
    notices.offer(
      'A newer fixthis-web is taking over this browser’s saved work, so this page can save no more. "Export bundle" still works. Reload to go on.',
      'Reload',
      async () => location.reload(),
    );
  });
}

/** The session on show with all that could not be stored, and sent. It writes nothing. */
export async function unsavedContents(): Promise<SessionContents | undefined> {
  const { stored } = sessions;
  if (!stored) return undefined;
  const { sessionId } = stored.session;
  const read = await shelf
    .load(sessionId)
    .catch(() => (lastRead?.session.sessionId === sessionId ? lastRead : undefined));
  let { session, events } = read ?? { session: stored.session, events: [] };
  const artifacts = new Map(read?.artifacts);
  const now = Date.now();
  const apply = (build: (session: Session) => WebChange[]): WebChange[] => {
    const changes = sessions.locked ? [] : build(withAgentRecords(session, stored.records));
    const recorded = recordChanges(session, events.at(-1), changes, { now, newId });
    [session, events] = [recorded.session, [...events, ...recorded.events]];
    return changes;
  };

  const draft = drafts.open;
  if (draft && writtenPins(draft).length + coverChanges(session, draft).length > 0) {
    const changes = apply((latest) =>
      saveChanges(latest, draft, { now, newId, fingerprintCheck: 'unavailable' }),
    );
    for (const [key, blob] of (await draftArtifacts(session, draft, changes)) ?? [])
      artifacts.set(key, blob);
  }
  apply((latest) => sessions.typedChanges(latest));
  apply((latest) => sendChanges(latest, { batchId: newId(), now }));
  return { session, events, artifacts, records: stored.records };
}
