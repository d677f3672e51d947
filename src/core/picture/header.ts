import { imageDimensionsFromData } from 'image-dimensions';
import { checkLimit, PICTURE_LIMITS } from '../limits';
import type { Size } from '../screen/geometry';

/** The size in a picture's header, or nothing for bytes of any other format. */
function sizeIn(bytes: Uint8Array, formats: string[]): Size | undefined {
  const header = imageDimensionsFromData(bytes);
  if (!header || !formats.includes(header.type)) return undefined;
  return { width: header.width, height: header.height };
}

export function pngSize(bytes: Uint8Array): Size | undefined {
  return sizeIn(bytes, ['png']);
}

/** Refuses a picture that is too large, before anything decodes it. Returns its size, if it has one. */
export function checkPicture(bytes: Uint8Array, name: string): Size | undefined {
  checkLimit(bytes.length, PICTURE_LIMITS.bytes, name);
  const size = sizeIn(bytes, ['png', 'jpeg', 'webp']);
  const { width = 0, height = 0 } = size ?? {};
  const subject = `${name}, at ${width}×${height},`;
  checkLimit(width * height, PICTURE_LIMITS.pixels, subject);
  checkLimit(Math.max(width, height), PICTURE_LIMITS.side, subject);
  return size;
}

/** `adb exec-out screencap` puts Android's warnings in front of the PNG, as on a phone that folds. */
export function withoutLeadingText(bytes: Uint8Array): Uint8Array {
  const rest = bytes.subarray(bytes.subarray(0, 2000).findIndex((byte) => byte > 0x7e));
  return pngSize(rest) ? rest : bytes;
}
