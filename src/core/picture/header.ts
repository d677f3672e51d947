import { imageDimensionsFromData } from 'image-dimensions';
import { InputError } from '../errors';
import { ATTACHED_LIMITS, ATTACHED_STORED, checkLimit, PICTURE_LIMITS } from '../limits';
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

function checkSize({ width, height }: Size, limits: typeof PICTURE_LIMITS, name: string): void {
  const subject = `${name}, at ${width}×${height},`;
  checkLimit(width * height, limits.pixels, subject);
  checkLimit(Math.max(width, height), limits.side, subject);
}

/** Refuses a picture that is too large, before anything decodes it. Returns its size, if it has one. */
export function checkPicture(bytes: Uint8Array, name: string): Size | undefined {
  checkLimit(bytes.length, PICTURE_LIMITS.bytes, name);
  const size = sizeIn(bytes, ['png', 'jpeg', 'webp']);
  if (size) checkSize(size, PICTURE_LIMITS, name);
  return size;
}

/** The same for a file that is to be attached, which is also refused if it is no picture. */
export function checkAttached(bytes: Uint8Array, name: string): void {
  const size = sizeIn(bytes, ['png', 'jpeg', 'webp', 'gif']);
  if (!size)
    throw new InputError(`${name} is not a PNG, JPEG, WebP or GIF picture. Export it as a PNG.`);
  checkSize(size, ATTACHED_LIMITS, name);
}

/** The size at which an attached picture is kept. */
export function storedSize({ width, height }: Size): Size {
  const { pixels, side } = ATTACHED_STORED;
  const scale = Math.min(1, Math.sqrt(pixels / (width * height)), side / Math.max(width, height));
  const scaled = (length: number): number => Math.max(1, Math.floor(length * scale));
  return { width: scaled(width), height: scaled(height) };
}

/** `adb exec-out screencap` puts Android's warnings in front of the PNG, as on a phone that folds. */
export function withoutLeadingText(bytes: Uint8Array): Uint8Array {
  const rest = bytes.subarray(bytes.subarray(0, 2000).findIndex((byte) => byte > 0x7e));
  return pngSize(rest) ? rest : bytes;
}
