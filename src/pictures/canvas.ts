import type { Size } from '../core/screen/geometry';

type Context = OffscreenCanvasRenderingContext2D;

/** A canvas in memory encodes at once. One on the GPU must first be read back. */
export function blankCanvas({ width, height }: Size): Context {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext('2d', { willReadFrequently: true }) as Context;
}

/** A canvas that shows the bitmap, which is closed. */
export function canvasWith(bitmap: ImageBitmap): Context {
  const context = blankCanvas(bitmap);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context;
}
