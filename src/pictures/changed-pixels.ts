import { changedShare } from '../core/picture/difference';
import type { Rect } from '../core/schema/node';
import { sizeOf, type Size } from '../core/screen/geometry';
import { blankCanvas } from './canvas';

function scaledSize(box: Rect, scale: number): Size {
  const { width, height } = sizeOf(box);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

function pixelsOf(bitmap: ImageBitmap, box: Rect, drawn: Size, canvas: Size): Uint8ClampedArray {
  const context = blankCanvas(canvas);
  const { width, height } = sizeOf(box);
  context.drawImage(bitmap, box.left, box.top, width, height, 0, 0, drawn.width, drawn.height);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/**
 * For each pair of boxes, the share of pixels that differ when their top left corners are laid on
 * each other. Nothing if a picture cannot be decoded.
 * @param scale brings the later picture to the scale of the earlier
 */
export async function changedPixels(
  pictures: [before: Blob, after: Blob],
  boxes: [before: Rect, after: Rect][],
  scale: number,
): Promise<number[]> {
  const [before, after] = await Promise.all(
    pictures.map((picture) => createImageBitmap(picture).catch(() => undefined)),
  );
  const shares = boxes.flatMap(([from, to]) => {
    if (!before || !after) return [];
    const was = scaledSize(from, 1);
    const now = scaledSize(to, scale);
    const canvas = {
      width: Math.max(1, was.width, now.width),
      height: Math.max(1, was.height, now.height),
    };
    return changedShare(pixelsOf(before, from, was, canvas), pixelsOf(after, to, now, canvas));
  });
  before?.close();
  after?.close();
  return shares;
}
