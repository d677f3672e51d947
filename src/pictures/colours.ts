import type { TargetColours } from '../core/schema/mark';
import type { Rect } from '../core/schema/node';
import { readPixels } from './pixels';

/** The colours of each box, as far as they can be told. None if the picture cannot be decoded. */
export async function readColours(picture: Blob, boxes: Rect[]): Promise<TargetColours[]> {
  const pixels = boxes.length > 0 && (await readPixels(picture));
  if (!pixels) return [];
  const { targetColours } = await import('../core/picture/target-colours');
  return boxes.map((box) => targetColours(pixels, box));
}
