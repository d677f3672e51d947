import type { WebChange } from '../schema/event';
import type { Item } from '../schema/item';
import type { AttachedPicture } from '../schema/mark';
import type { Rect } from '../schema/node';
import type { Session } from '../schema/session';
import { sameRect } from '../screen/geometry';

interface Pictured {
  pictures?: AttachedPicture[];
}

/** Gives the picture that takes one's place, or nothing to drop it. */
export type PictureChange = (picture: AttachedPicture) => AttachedPicture | undefined;

/** Those of the request, then those of its answers and reopenings. */
export function picturesOf({ pictures = [], rounds = [] }: Item): AttachedPicture[] {
  return [...pictures, ...rounds.flatMap((round) => round.pictures ?? [])];
}

export function findPicture(
  pictures: AttachedPicture[] | undefined,
  pictureId: string | undefined,
): AttachedPicture | undefined {
  return pictures?.find((picture) => picture.pictureId === pictureId);
}

/** Adds those that the list lacks. */
export function joinPictures(
  pictures: AttachedPicture[] = [],
  added: AttachedPicture[] = [],
): AttachedPicture[] | undefined {
  const all = [...pictures, ...added.filter(({ pictureId }) => !findPicture(pictures, pictureId))];
  return all.length > 0 ? all : undefined;
}

export function changePictures<Holder extends Pictured>(
  holder: Holder,
  change: PictureChange,
): Holder {
  if (!holder.pictures) return holder;
  const pictures = holder.pictures.flatMap((picture) => change(picture) ?? []);
  return { ...holder, pictures: pictures.length > 0 ? pictures : undefined };
}

/** Changes an item's pictures in every place that lists them. */
export function changeItemPictures(item: Item, change: PictureChange): Item {
  const { rounds, thread } = item;
  return {
    ...changePictures(item, change),
    ...(rounds && { rounds: rounds.map((round) => changePictures(round, change)) }),
    ...(thread && { thread: thread.map((entry) => changePictures(entry, change)) }),
  };
}

export function lacksCover({ covers = [] }: AttachedPicture, box: Rect): boolean {
  return !covers.some((own) => sameRect(own, box));
}

export function covering(pictureId: string, box: Rect): PictureChange {
  return (picture) =>
    picture.pictureId === pictureId && lacksCover(picture, box)
      ? { ...picture, covers: [...(picture.covers ?? []), box] }
      : picture;
}

export function dropping(pictureId: string): PictureChange {
  return (picture) => (picture.pictureId === pictureId ? undefined : picture);
}

export function withPictureDeleted(item: Item, pictureId: string): Item {
  const deletedPictureIds = [...new Set(item.deletedPictureIds).add(pictureId)].sort();
  return { ...changeItemPictures(item, dropping(pictureId)), deletedPictureIds };
}

/** The changes that give a session's items the deletions and covers that their pictures have in another. */
export function missingPictureChanges(session: Session, other: Session): WebChange[] {
  const others = new Map(other.items.map((item) => [item.itemId, item]));
  return session.items.flatMap((item) => {
    const { itemId } = item;
    const there = others.get(itemId);
    if (!there) return [];
    const deletions = (there.deletedPictureIds ?? [])
      .filter((pictureId) => !item.deletedPictureIds?.includes(pictureId))
      .map((pictureId): WebChange => ({
        type: 'web.deletePicture',
        payload: { itemId, pictureId },
      }));
    const covers = picturesOf(there).flatMap(({ pictureId, covers = [] }) => {
      const own = findPicture(picturesOf(item), pictureId);
      return covers
        .filter((box) => own && lacksCover(own, box))
        .map((box): WebChange => ({
          type: 'web.coverPicture',
          payload: { itemId, pictureId, box },
        }));
    });
    return [...deletions, ...covers];
  });
}
