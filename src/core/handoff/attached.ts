import { present } from '../lists';
import type { Item } from '../schema/item';
import type { AttachedPicture } from '../schema/mark';
import type { ThreadEntry } from '../schema/thread';
import { kebab, quoted, safe } from './format';

export interface ListedPicture extends AttachedPicture {
  /** What it came with. */
  with: 'request' | ThreadEntry['kind'];
}

/** An item's attached pictures, in the order in which they were sent. */
export function listedPictures({ pictures = [], thread = [] }: Item): ListedPicture[] {
  return [{ kind: 'request' as const, pictures }, ...thread].flatMap(({ kind, pictures = [] }) =>
    pictures.map((picture) => ({ ...picture, with: kind })),
  );
}

export const NO_FILE = 'its file is not here, so ask the reviewer for it';

/** One line for each picture, which ends in its path. */
export function pictureLines(item: Item, showPath = safe): string[] {
  return listedPictures(item).map((picture, at) => {
    const { name, width, height, covers, path } = picture;
    const facts = present([
      `with the ${kebab(picture.with)}`,
      name && quoted(name),
      `${width}×${height}`,
      covers && 'partly covered',
    ]);
    return `attached picture ${at + 1} (${facts.join(', ')}): ${path ? showPath(path) : NO_FILE}`;
  });
}
