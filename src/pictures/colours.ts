import type { TargetColours } from '../core/schema/mark';
import type { Rect } from '../core/schema/node';
import { canvasWith } from './canvas';

/** The colours of each box, as far as they can be told. None if the picture cannot be decoded. */
export async function readColours(picture: Blob, boxes: Rect[]): Promise<TargetColours[]> {
  const bitmap = boxes.length > 0 && (await createImageBitmap(picture).catch(() => undefined));
  if (!bitmap) return [];
  const { targetColours } = await import('../core/picture/target-colours');
  const context = canvasWith(bitmap);
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return boxes.map((box) => targetColours(pixels, box));
}
