import { hexOf } from '../core/picture/colour';
import type { TargetColours } from '../core/schema/mark';
import type { Rect } from '../core/schema/node';
import { canvasWith } from './canvas';

/** The colours of each box, as far as they can be told. None if the picture cannot be decoded. */
export async function readColours(picture: Blob, boxes: Rect[]): Promise<TargetColours[]> {
  const bitmap = boxes.length > 0 && (await createImageBitmap(picture).catch(() => undefined));
  if (!bitmap) return [];
  const { coloursIn } = await import('../core/picture/colours-in');
  const context = canvasWith(bitmap);
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return boxes.map((box) => {
    const { ink, background } = coloursIn(pixels, box);
    return {
      'text-colour': ink === undefined ? undefined : hexOf(ink),
      background: background === undefined ? undefined : hexOf(background),
    };
  });
}
