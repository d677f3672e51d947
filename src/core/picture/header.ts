import { checkLimit, PICTURE_LIMITS } from '../limits';
import type { Size } from '../screen/geometry';
import { pngSize } from '../screen/pixels';

/** The markers from C0 to CF that start no frame. */
const JPEG_TABLES = [0xc4, 0xc8, 0xcc];

function jpegSize(view: DataView): Size | undefined {
  for (let at = 2; at + 9 <= view.byteLength;) {
    const marker = view.getUint8(at + 1);
    // Decoders pass over padding, and these markers have no length.
    const bare = marker <= 1 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd9);
    if (view.getUint8(at) !== 0xff || bare) at++;
    else if (marker >> 4 === 0xc && !JPEG_TABLES.includes(marker))
      return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    else at += 2 + view.getUint16(at + 2);
  }
  return undefined;
}

function webpSize(view: DataView, kind: string): Size | undefined {
  const bits = (at: number, skip: number, count: number): number =>
    (view.getUint32(at, true) >>> skip) & (2 ** count - 1);
  if (kind === ' ') return { width: bits(26, 0, 14), height: bits(26, 16, 14) };
  if (kind === 'L') return { width: bits(21, 0, 14) + 1, height: bits(21, 14, 14) + 1 };
  return { width: bits(24, 0, 24) + 1, height: bits(26, 8, 24) + 1 };
}

/** The size in the header of a PNG, JPEG or WebP, or nothing for any other bytes. */
export function pictureSize(bytes: Uint8Array): Size | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes[0] === 0xff && bytes[1] === 0xd8) return jpegSize(view);
  const webp = /^RIFF.{4}WEBPVP8([ LX]).{14}/s.exec(String.fromCharCode(...bytes.subarray(0, 30)));
  return webp?.[1] ? webpSize(view, webp[1]) : pngSize(bytes);
}

/** Refuses a picture that is too large, before anything decodes it. Returns its size, if it has one. */
export function checkPicture(bytes: Uint8Array, name: string): Size | undefined {
  checkLimit(bytes.length, PICTURE_LIMITS.bytes, name);
  const size = pictureSize(bytes);
  const { width = 0, height = 0 } = size ?? {};
  const subject = `${name}, at ${width}×${height},`;
  checkLimit(width * height, PICTURE_LIMITS.pixels, subject);
  checkLimit(Math.max(width, height), PICTURE_LIMITS.side, subject);
  return size;
}
