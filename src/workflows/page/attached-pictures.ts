import { updatePin } from '../../core/draft/history';
import { coverDraftPicture } from '../../core/draft/workspace';
import { InputError, messageOf } from '../../core/errors';
import { ATTACHED_COUNT, checkLimit } from '../../core/limits';
import { present } from '../../core/lists';
import type { Item } from '../../core/schema/item';
import type { AttachedPicture } from '../../core/schema/mark';
import type { Rect } from '../../core/schema/node';
import type { Session } from '../../core/schema/session';
import { fitInside } from '../../core/screen/geometry';
import {
  changePictures,
  covering,
  dropping,
  findPicture,
  joinPictures,
  picturesOf,
} from '../../core/picture/attached';
import { attachedPicture } from '../../core/session/layout';
import { editChange } from '../../core/session/rounds';
import { findItem, isEditable, isUnresolved } from '../../core/session/session';
import { shorten } from '../../core/text';
import type { Ports } from './ports';

/** What pictures are attached to: a pin of the open draft, a saved item, or the unsent reply to one. */
export interface PictureOwner {
  kind: 'pin' | 'item' | 'reply';
  sessionId: string;
  /** The pin's `draftItemId`, or the `itemId`. */
  id: string;
}

/** What Chromium calls every picture that is pasted as pixels. */
const PASTED_NAME = 'image.png';

/** A picture for a saved item goes with what the reviewer would write next: an answer, an edit or a reopening. */
export function ownerFor(sessionId: string, item: Item): PictureOwner {
  const replies =
    item.status === 'needs_clarification' || !(isEditable(item) || isUnresolved(item));
  return { kind: replies ? 'reply' : 'item', sessionId, id: item.itemId };
}

function pinOf({ drafts }: Ports, { id }: PictureOwner) {
  return drafts.open?.items.find(({ draftItemId }) => draftItemId === id);
}

/** Those of an item include the pictures in its thread. */
export function picturesOwnedBy(ports: Ports, owner: PictureOwner): AttachedPicture[] {
  if (owner.kind === 'pin') return pinOf(ports, owner)?.pictures ?? [];
  if (owner.kind === 'reply') return ports.replies.picturesOf(owner.sessionId, owner.id);
  const item = findItem(ports.sessions.current, owner.id);
  return item ? picturesOf(item) : [];
}

export async function loadAttached(
  { drafts, sessions }: Pick<Ports, 'drafts' | 'sessions'>,
  sessionId: string,
  picture: Pick<AttachedPicture, 'pictureId'>,
): Promise<Blob | undefined> {
  const key = attachedPicture(picture);
  return drafts.unstored.get(key) ?? sessions.artifact(sessionId, key);
}

function changePin(
  ports: Ports,
  owner: PictureOwner,
  change: (pictures?: AttachedPicture[]) => AttachedPicture[] | undefined,
  artifacts?: Map<string, Blob>,
): void {
  const { drafts } = ports;
  const pin = pinOf(ports, owner);
  const { lifecycle, workspaceId = '' } = drafts.open ?? {};
  if (!pin || lifecycle === 'saving' || lifecycle === 'closed')
    throw new InputError('That pin was closed meanwhile. Select its request, and try again.');
  const pictures = change(pin.pictures);
  if (artifacts) drafts.keep(artifacts);
  drafts.update(workspaceId, (draft) => updatePin(draft, owner.id, { pictures }));
}

function itemToChange({ sessions }: Ports, session: Session | undefined, itemId: string): Item {
  const item = findItem(session, itemId);
  if (!session || !item) throw new InputError('That request was deleted meanwhile.');
  if (sessions.isLocked(session))
    throw new InputError('This session is read-only. Reopen it or take it over, and try again.');
  return item;
}

async function add(
  ports: Ports,
  owner: PictureOwner,
  picture: AttachedPicture,
  blob: Blob,
): Promise<void> {
  const { replies, sessions } = ports;
  const { kind, sessionId, id: itemId } = owner;
  const artifacts = new Map([[attachedPicture(picture), blob]]);
  const withAdded = (pictures: AttachedPicture[] = []): AttachedPicture[] => {
    checkLimit(pictures.length + 1, ATTACHED_COUNT, 'With another picture, this comment');
    return joinPictures(pictures, [picture]) ?? [];
  };
  if (kind === 'pin') return changePin(ports, owner, withAdded, artifacts);
  if (kind === 'reply') {
    itemToChange(ports, await sessions.read(sessionId), itemId);
    const pictures = withAdded(replies.picturesOf(sessionId, itemId));
    return replies.setPictures(sessionId, itemId, pictures, artifacts);
  }
  await sessions.change(sessionId, async (session) => {
    const item = itemToChange(ports, session, itemId);
    if (!isEditable(item)) {
      const step = item.status === 'in_progress' ? 'Take it back' : 'Reopen it';
      throw new InputError(`Request ${item.sequenceNumber} takes no picture now. ${step} first.`);
    }
    withAdded(item.pictures);
    const attach = { type: 'web.attachPicture', payload: { itemId, picture } } as const;
    return { changes: [editChange(item, {}), attach], artifacts };
  });
}

/** Adds picture files to a comment, in their order. One bad file stops no other. */
export function attachPictures(ports: Ports, owner: PictureOwner, files: File[]): Promise<void> {
  const { attaching, clock, notices, pictures } = ports;
  return attaching.inTurn(async () => {
    const problems = new Set<string>();
    for (const file of files) {
      try {
        const { blob, width, height, scaledDown } = await pictures.readAttached(file);
        const name = file.name === PASTED_NAME ? undefined : shorten(file.name, 80);
        await add(ports, owner, { pictureId: clock.newId(), name, width, height }, blob);
        if (scaledDown)
          notices.done(`${name ?? 'The picture'} was scaled down to ${width}×${height}.`);
      } catch (error) {
        problems.add(messageOf(error));
      }
    }
    if (problems.size > 0) notices.problem([...problems].join('\n'));
  });
}

/** In a draft it can be undone. A saved picture goes for good, so the reviewer is asked. */
export async function deletePicture(
  ports: Ports,
  owner: PictureOwner,
  pictureId: string,
): Promise<void> {
  const { attaching, questions, replies, sessions } = ports;
  const { kind, sessionId, id: itemId } = owner;
  const without = (pictures?: AttachedPicture[]): AttachedPicture[] | undefined =>
    changePictures({ pictures }, dropping(pictureId)).pictures;
  const message = 'It is deleted for good: here, in the linked folder and from later bundles.';
  if (kind === 'item' && !(await questions.confirm('Delete this picture?', message, 'Delete')))
    return;
  await attaching.inTurn(async () => {
    if (kind === 'pin') return changePin(ports, owner, without);
    if (kind === 'reply')
      return replies.setPictures(sessionId, itemId, without(replies.picturesOf(sessionId, itemId)));
    await sessions.change(sessionId, () => [
      { type: 'web.deletePicture', payload: { itemId, pictureId } },
    ]);
  });
}

/** Paints a region out of an attached picture for good, wherever that picture is kept. */
export async function coverPicture(
  ports: Ports,
  owner: PictureOwner,
  pictureId: string,
  region: Rect,
): Promise<void> {
  const { attaching, drafts, pictures, questions, replies, sessions } = ports;
  const { kind, sessionId, id } = owner;
  const message = 'It is painted out of the picture. This cannot be undone.';
  if (!(await questions.confirm('Cover this region?', message, 'Cover'))) return;
  await attaching.inTurn(async () => {
    const picture = findPicture(picturesOwnedBy(ports, owner), pictureId);
    const blob = picture && (await loadAttached(ports, sessionId, picture));
    if (!blob) throw new InputError('This picture is no longer here, so nothing was covered.');
    const box = fitInside(region, picture);
    const artifacts = new Map([[attachedPicture(picture), await pictures.paintBoxes(blob, [box])]]);
    if (kind === 'reply') {
      const unsent = { pictures: replies.picturesOf(sessionId, id) };
      const covered = changePictures(unsent, covering(pictureId, box)).pictures;
      return replies.setPictures(sessionId, id, covered, artifacts);
    }
    if (kind === 'pin' && drafts.open) {
      drafts.keep(artifacts);
      drafts.update(drafts.open.workspaceId, (draft) => coverDraftPicture(draft, pictureId, box));
    }
    // A pin's picture is also its item's, once the draft has been saved.
    await sessions.change(sessionId, async ({ items }) => {
      const { itemId } = items.find((item) => findPicture(picturesOf(item), pictureId)) ?? {};
      const changes = present([
        itemId && ({ type: 'web.coverPicture', payload: { itemId, pictureId, box } } as const),
      ]);
      return { changes, artifacts };
    });
  });
}
