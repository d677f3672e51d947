import { findScreen } from '../../core/session/session';
import { annotateAgain, newDraft, sessionFor } from './annotate';
import { withSessionCovers } from './capture';
import type { Capture } from './findings';
import type { Ports } from './ports';
import { discardDraft, saveDraft } from './save';

/** Ends the open draft. One with covers and no pins is saved too, so that its covers last. */
async function closeDraft(ports: Ports): Promise<boolean> {
  const { open } = ports.drafts;
  if (!open) return true;
  if (open.items.length > 0 || open.screen.covers?.length) return saveDraft(ports, 'done');
  await discardDraft(ports, open);
  return true;
}

/**
 * Opens a draft on one capture of a check, in place of the open draft. Resolves to its screen's id,
 * or to nothing if the reviewer backed out.
 * @param earlierId the id that it got when it was last annotated
 */
export async function annotateVariant(
  ports: Ports,
  taken: Capture,
  earlierId?: string,
): Promise<string | undefined> {
  const { clock, drafts, sessions } = ports;
  if (earlierId && drafts.open?.screen.screenId === earlierId) return earlierId;
  // Covers may have been added since the check.
  const { screen, picture } = await withSessionCovers(ports, taken, sessions.current?.sessionId);
  if (!(await closeDraft(ports))) return undefined;
  const session = await sessionFor(ports, screen.app?.packageName, screen.origin === 'simulated');
  if (!session) return undefined;
  const saved = findScreen(session, earlierId);
  if (saved && !drafts.unfinished) {
    await annotateAgain(ports, session.sessionId, saved);
    return earlierId;
  }
  const own = { ...screen, screenId: clock.newId() };
  const draft = newDraft(ports, session.sessionId, own, { deviceSerial: screen.deviceSerial });
  if (drafts.unfinished && picture) await drafts.enqueue(draft, picture);
  else drafts.begin(draft, picture);
  return own.screenId;
}
