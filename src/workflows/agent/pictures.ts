import { markedPicture, type AgentPicture } from '../../core/picture/raster';
import type { Rect } from '../../core/schema/node';
import { artifactPath, screenPicture } from '../../core/session/layout';
import type { Project } from './project';

/** A JSON result, and the PNGs that go with it. */
export interface Illustrated<Result = object> {
  result: Result;
  pictures: AgentPicture[];
}

/** Each screen with its box framed. A missing or damaged picture is left out, as the text still serves. */
export async function markedScreens(
  { ports: { tree } }: Project,
  sessionId: string,
  views: { screenId: string; boundsInWindow?: Rect }[],
): Promise<AgentPicture[]> {
  const pictures: AgentPicture[] = [];
  for (const { screenId, boundsInWindow } of views) {
    const png = await tree.read(artifactPath(sessionId, screenPicture(screenId)));
    try {
      if (png) pictures.push(markedPicture(png, boundsInWindow));
    } catch {
      continue;
    }
  }
  return pictures;
}
