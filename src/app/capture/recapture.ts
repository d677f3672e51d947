import { openDraft } from '../../core/draft/workspace';
import { messageOf } from '../../core/errors';
import type { DraftWorkspace } from '../../core/schema/draft';
import { hasPicture } from '../../core/screen/screen';
import { drafts } from '../annotate/drafts.svelte';
import { phone } from '../connect/phone.svelte';
import { compareWorker } from '../frame/compare-worker';
import { newId } from '../frame/ids';
import { withCovers } from '../privacy/later-captures';
import { project } from '../project/project.svelte';
import { capturing } from './freeze.svelte';
import { captureWhole, type WholeCapture } from './whole';

async function captureInPlaceOf(old: DraftWorkspace): Promise<WholeCapture> {
  const { screen, picture } = await captureWhole().catch((error: unknown) => {
    throw new Error(`Your draft is as it was. ${messageOf(error)}`);
  });
  if (phone.link.locked)
    throw new Error('The phone is locked, so your draft is as it was. Unlock it first.');
  if (!hasPicture(screen) && (hasPicture(old.screen) || screen.roots.length === 0))
    throw new Error(`Your draft is as it was. ${screen.screenshot?.captureFailedReason}`);
  if (screen.treeSource === 'sidekick' && screen.app) project.takeAppIndex(screen.app.packageName);
  return { screen, picture };
}

/** Replaces a draft with what the phone shows now. The old one goes only once the new one is stored. */
export async function recapture(old: DraftWorkspace): Promise<void> {
  capturing.again = true;
  try {
    const captured = await captureInPlaceOf(old);
    for (;;) {
      const latest = drafts.open ?? old;
      const { screen, picture } = await withCovers(
        captured,
        [latest.screen],
        latest.screen.screenId,
      );
      const fresh = openDraft({
        sessionId: old.sessionId,
        workspaceId: newId(),
        screen,
        lifecycle: 'editing',
        now: Date.now(),
        deviceSerial: screen.deviceSerial ?? '',
      });
      const carried = await compareWorker().carryPins(latest, fresh);
      // The reviewer may have typed or covered meanwhile.
      if (latest === (drafts.open ?? old)) return await drafts.replace(latest, carried, picture);
    }
  } finally {
    capturing.again = false;
  }
}
