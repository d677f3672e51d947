import { coverChanges } from '../../core/draft/save';
import { coverDraft } from '../../core/draft/workspace';
import type { Rect } from '../../core/schema/node';
import { fitInside } from '../../core/screen/geometry';
import { canvasSize } from '../../core/screen/screen';
import { draftArtifacts } from '../annotate/artifacts';
import { drafts } from '../annotate/drafts.svelte';
import { capturing } from '../capture/freeze.svelte';
import { asking } from '../frame/question.svelte';
import { sessions } from '../sessions/sessions.svelte';

/** Set while the next click or drag on the picture covers, and does not pin. */
export const covering = $state({ armed: false });

/** Takes a region out of the open draft for good, and out of the session if its screen is saved there. */
export async function coverRegion(region: Rect): Promise<void> {
  covering.armed = false;
  const { workspaceId } = drafts.open ?? {};
  const message =
    'It is painted out of the picture, and the text under it is removed. This cannot be undone.';
  if (!(await asking.confirm('Cover this region?', message, 'Cover'))) return;
  await capturing.finished;
  if (!drafts.open || drafts.open.workspaceId !== workspaceId) return;
  const box = fitInside(region, canvasSize(drafts.open.screen));
  drafts.update((draft) => coverDraft(draft, box));
  const covered = drafts.open;
  await sessions.change(async (session) => {
    const changes = coverChanges(session, covered);
    return { changes, artifacts: await draftArtifacts(session, covered, changes) };
  });
}
