import { InputError } from '../core/errors';
import { checkLimit, PICTURE_LIMITS } from '../core/limits';
import { pngFrame, sameBytes, type Frame } from '../core/picture/frame';
import { checkPicture, pngSize, withoutLeadingText } from '../core/picture/header';
import { showsAnotherScreen } from '../core/screen/pixels';
import { canvasWith } from './canvas';

async function smallPixels({ blob, width, height }: Frame): Promise<Uint8ClampedArray> {
  const scale = 240 / Math.max(width, height);
  const resizeWidth = Math.ceil(width * scale);
  const resizeHeight = Math.ceil(height * scale);
  const small = await createImageBitmap(blob, {
    resizeWidth,
    resizeHeight,
    resizeQuality: 'medium',
  });
  return canvasWith(small).getImageData(0, 0, resizeWidth, resizeHeight).data;
}

export async function framesDiffer(a: Frame, b: Frame, tolerance?: number): Promise<boolean> {
  if (a.width !== b.width || a.height !== b.height) return true;
  const [bytesA, bytesB] = await Promise.all([a.blob.arrayBuffer(), b.blob.arrayBuffer()]);
  if (sameBytes(new Uint8Array(bytesA), new Uint8Array(bytesB))) return false;
  const [pixelsA, pixelsB] = await Promise.all([smallPixels(a), smallPixels(b)]);
  return showsAnotherScreen(pixelsA, pixelsB, tolerance);
}

/** Decodes a picture file. A PNG is kept byte for byte, and anything else becomes one. */
export async function readPicture(file: File): Promise<Frame> {
  checkLimit(file.size, PICTURE_LIMITS.bytes, file.name);
  const bytes = withoutLeadingText(new Uint8Array(await file.arrayBuffer()));
  // The browser decodes other formats too, whose size would go unchecked.
  const known = checkPicture(bytes, file.name);
  const bitmap =
    known && (await createImageBitmap(new Blob([bytes as BlobPart])).catch(() => undefined));
  if (!bitmap) {
    // PowerShell's ">" re-encodes a program's output as UTF-16 text.
    const redirected = bytes[0] === 0xff && bytes[1] === 0xfe;
    throw new InputError(
      redirected
        ? `${file.name} was saved as text by PowerShell's ">". Take it again with "adb shell screencap -p /sdcard/s.png" and "adb pull /sdcard/s.png".`
        : `${file.name} is damaged or is not a PNG, JPEG or WebP picture. Take the screenshot again.`,
    );
  }
  const { width, height } = bitmap;
  if (pngSize(bytes)?.width !== width) {
    const blob = await canvasWith(bitmap).canvas.convertToBlob();
    checkLimit(blob.size, PICTURE_LIMITS.bytes, `${file.name}, as a PNG,`);
    return { blob, width, height };
  }
  bitmap.close();
  return pngFrame({ png: bytes, width, height });
}
