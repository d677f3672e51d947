import { canvasWith } from './canvas';

/** A picture's pixels. Nothing if it cannot be decoded. */
export async function readPixels(picture: Blob): Promise<ImageData | undefined> {
  const bitmap = await createImageBitmap(picture).catch(() => undefined);
  if (!bitmap) return undefined;
  const context = canvasWith(bitmap);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}
