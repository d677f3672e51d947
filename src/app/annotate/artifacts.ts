import { itemCrop } from '../../core/session/layout';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { WebChange } from '../../core/schema/event';
import type { Session } from '../../core/schema/session';
import { cropBounds } from '../../core/target/describe';
import { cropPictures } from '../handoff/draw';
import { drafts } from './drafts.svelte';

/** The pictures that go with the open draft's changes to a session. */
export async function draftArtifacts(
  session: Session,
  { screen, screenshotUrl }: DraftWorkspace,
  changes: WebChange[],
): Promise<Map<string, Blob> | undefined> {
  const picture = changes.length > 0 && (await drafts.coveredPicture());
  if (!picture) return undefined;
  const redraws = changes.some(
    ({ type }) => type === 'web.addScreen' || type === 'web.coverScreen',
  );
  const deleted = changes.map(
    (change) => change.type === 'web.deleteItem' && change.payload.itemId,
  );
  const items = [
    ...session.items.filter(
      (item) =>
        redraws &&
        item.screenId === screen.screenId &&
        item.screenshotCrop &&
        !deleted.includes(item.itemId),
    ),
    ...changes.flatMap((change) => (change.type === 'web.putItem' ? [change.payload.item] : [])),
  ];
  const crops = await cropPictures(
    picture,
    items.map((item) => [itemCrop(item), cropBounds(screen, item.target.boundsInWindow)]),
  );
  // The draft's own write of its picture may have failed.
  return redraws ? crops.set(screenshotUrl, picture) : crops;
}
