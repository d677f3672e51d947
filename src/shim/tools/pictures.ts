import type { Rect } from '../../core/schema/node';
import { artifactPath, screenPicture } from '../../core/session/layout';
import type { Project } from '../project';
import type { Block } from './tool';

/** A screen as image content, or nothing if its picture is missing or damaged: the text still serves. */
export async function screenImage(
  project: Project,
  sessionId: string,
  screenId: string,
  target?: Rect,
): Promise<Block[]> {
  const png = await project.tree.read(artifactPath(sessionId, screenPicture(screenId)));
  if (!png) return [];
  const { markedPicture } = await import('../../core/picture/raster');
  try {
    return [
      {
        type: 'image',
        mimeType: 'image/png',
        data: Buffer.from(markedPicture(png, target)).toString('base64'),
      },
    ];
  } catch {
    return [];
  }
}
