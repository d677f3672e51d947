import { listedPictures, NO_FILE, type ListedPicture } from '../../core/handoff/attached';
import { findPicture } from '../../core/picture/attached';
import { attachedForAgent } from '../../core/picture/attached-for-agent';
import type { Line } from '../../core/picture/paint-lines';
import { AGENT_BYTES, markedPicture, type AgentPicture } from '../../core/picture/raster';
import type { Item } from '../../core/schema/item';
import type { Rect } from '../../core/schema/node';
import { clamp } from '../../core/screen/geometry';
import { artifactPath, attachedPicture, screenPicture } from '../../core/session/layout';
import type { Project } from './project';

/** All PNGs of one reply. */
const REPLY_PICTURE_BYTES = 2 * AGENT_BYTES;
/** What a screen may take of that beside attached pictures. */
const SHARED_SCREEN_BYTES = 200_000;
/** In less, a picture is too small to work from. */
const LEAST_BYTES = 70_000;
const MOST_ATTACHED = 8;

type View = { screenId: string; boundsInWindow?: Rect; marks?: Line[] };

/** A JSON result, and the PNGs that go with it. */
export interface Illustrated<Result = object> {
  result: Result;
  pictures: AgentPicture[];
}

/** Each screen with its box framed. A missing or damaged picture is left out, as the text still serves. */
export async function markedScreens(
  { ports: { tree } }: Project,
  sessionId: string,
  views: View[],
  mostBytes?: number,
): Promise<AgentPicture[]> {
  const pictures: AgentPicture[] = [];
  for (const { screenId, boundsInWindow, marks } of views) {
    const png = await tree.read(artifactPath(sessionId, screenPicture(screenId)));
    try {
      if (png) pictures.push(markedPicture(png, boundsInWindow, mostBytes, marks));
    } catch {
      continue;
    }
  }
  return pictures;
}

/**
 * The screens, and after them as many of the item's attached pictures as fit in a reply.
 * @param item with the paths that the agent can use
 */
export async function itemPictures(
  project: Project,
  sessionId: string,
  item: Item,
  views: View[],
): Promise<Illustrated> {
  const listed = listedPictures(item);
  if (listed.length === 0)
    return { result: {}, pictures: await markedScreens(project, sessionId, views) };
  const screens = await markedScreens(project, sessionId, views, SHARED_SCREEN_BYTES);
  let room = screens.reduce((left, { png }) => left - png.length, REPLY_PICTURE_BYTES);

  // What the reviewer sent last matters most, then the request, then what lies between.
  const latest = item.thread?.findLast(({ from }) => from === 'reviewer')?.pictures;
  const rank = (picture: ListedPicture): number =>
    findPicture(latest, picture.pictureId) ? 0 : picture.with === 'request' ? 1 : 2;
  const fitted = new Map<ListedPicture, ReturnType<typeof attachedForAgent> | 'damaged'>();
  const chosen = listed
    .filter(({ path }) => path)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_ATTACHED);
  for (const [at, picture] of chosen.entries()) {
    if (room < LEAST_BYTES) break;
    const share = clamp(room / (chosen.length - at), LEAST_BYTES, AGENT_BYTES);
    try {
      const png = await project.ports.tree.read(artifactPath(sessionId, attachedPicture(picture)));
      const image = attachedForAgent(png ?? new Uint8Array(), share);
      fitted.set(picture, image);
      room -= image.png.length;
    } catch {
      fitted.set(picture, 'damaged');
    }
  }

  const pictures = [...screens];
  const attachedPictures = listed.map((picture, at) => {
    const { name, width, height, covers, path } = picture;
    const about = {
      number: at + 1,
      with: picture.with,
      name,
      size: `${width}×${height}`,
      path,
      partlyCovered: covers && true,
    };
    const image = fitted.get(picture);
    if (image === 'damaged')
      return { ...about, leftOut: 'its file is damaged, so ask the reviewer for it' };
    if (!image)
      return {
        ...about,
        leftOut: path ? 'this reply has no room for it, so read it at its path' : NO_FILE,
      };
    pictures.push({ ...image, subject: `attached picture ${about.number}` });
    return { ...about, image: pictures.length, transparencyShownAs: image.backdrop };
  });
  return { result: { attachedPictures }, pictures };
}
