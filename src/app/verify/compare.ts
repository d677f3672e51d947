import { screenPicture } from '../../core/session/layout';
import { groupBy } from '../../core/lists';
import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import type { Session } from '../../core/schema/session';
import type { Verification } from '../../core/schema/verification';
import { currentRound } from '../../core/session/rounds';
import { loadArtifact } from '../../storage/sessions';
import type { Finding } from '../../workers/compare';
import { screenEdit, type WholeCapture } from '../capture/whole';
import { newId } from '../frame/ids';
import { compareWorker } from '../frame/compare-worker';
import { sessions } from '../sessions/sessions.svelte';

/**
 * Looks for items on a capture, and stores what became of those whose screen it shows. Returns their ids.
 * @param byEye the screen that the capture is taken to show if either has no tree
 */
export async function storeComparisons(
  { sessionId, screens }: Session,
  items: Item[],
  capture: WholeCapture,
  { by, byEye }: { by: Verification['by']; byEye?: string },
): Promise<string[]> {
  const findings = new Map<string, Finding | undefined>();
  const byScreen = groupBy(items, ({ screenId }) => screenId);
  for (const screen of screens) {
    const own = byScreen.get(screen.screenId);
    if (!own) continue;
    const picture = await loadArtifact(sessionId, screenPicture(screen.screenId));
    const found = await compareWorker().compare(
      { screen, picture },
      capture,
      own,
      screen.screenId === byEye && capture.picture !== undefined,
    );
    for (const [at, { itemId }] of own.entries()) findings.set(itemId, found?.[at]);
  }

  const compared: string[] = [];
  await sessions.change(async (session) => {
    const changes = session.items.flatMap((item): WebChange[] => {
      const finding = findings.get(item.itemId);
      if (!finding) return [];
      compared.push(item.itemId);
      const verification = {
        verificationId: newId(),
        screenId: capture.screen.screenId,
        roundId: currentRound(item),
        by,
        createdAtEpochMillis: Date.now(),
        ...finding,
      };
      return [{ type: 'web.verifyItem', payload: { itemId: item.itemId, verification } }];
    });
    const edit = screenEdit(capture, 'verification');
    return changes.length > 0 ? { ...edit, changes: [...edit.changes, ...changes] } : { changes };
  }, sessionId);
  return compared;
}
