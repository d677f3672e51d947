import { InputError } from '../core/errors';
import { bytesOf } from '../core/files/file-tree';
import { ATTACHED_LIMITS, checkLimit } from '../core/limits';
import type { Frame } from '../core/picture/frame';
import { checkAttached, storedSize } from '../core/picture/header';
import { canvasWith } from './canvas';

/**
 * A picture file as a new PNG of its pixels alone: upright, in sRGB and without metadata. Of an
 * animation it is the first frame.
 */
export async function readAttached(file: File): Promise<Frame & { scaledDown: boolean }> {
  checkLimit(file.size, ATTACHED_LIMITS.bytes, file.name);
  checkAttached(await bytesOf(file), file.name);
  const whole = await createImageBitmap(file).catch(() => {
    throw new InputError(
      `${file.name} is damaged, or too large for this browser. Export it again.`,
    );
  });
  const { width, height } = storedSize(whole);
  const scaledDown = width !== whole.width || height !== whole.height;
  const resize = { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' } as const;
  const bitmap = scaledDown
    ? await createImageBitmap(whole, resize).finally(() => whole.close())
    : whole;
  return { blob: await canvasWith(bitmap).canvas.convertToBlob(), width, height, scaledDown };
}
