import { encode } from 'fast-png';
import { InputError } from '../errors';
import { checkLimit, PICTURE_LIMITS } from '../limits';
import type { Rect } from '../schema/node';
import { fitInside, frameOf, rect, type Size } from '../screen/geometry';
import { decodePng, decodeWithAlpha, type Raster } from './raster';

/** The page's colour for a cover. */
const COVER = [0x5c, 0x5a, 0x55];

/** The offset and length, in bytes, of each row of a box. Every pixel that the box touches is in it. */
function rowsOf({ left, top, right, bottom }: Rect, size: Size): [number, number][] {
  const whole = rect(Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom));
  const box = fitInside(whole, size);
  return Array.from({ length: box.bottom - box.top }, (_, row) => [
    ((box.top + row) * size.width + box.left) * 3,
    (box.right - box.left) * 3,
  ]);
}

function fill(raster: Raster, box: Rect): void {
  for (const [start, length] of rowsOf(box, raster))
    for (let at = start; at < start + length; at += 3) raster.rgb.set(COVER, at);
}

function decodeAs(png: Uint8Array, { width, height }: Size): Raster | undefined {
  try {
    const raster = decodePng(png);
    return raster.width === width && raster.height === height ? raster : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/**
 * One picture with all covers, from versions that each have some. A cover is copied from a version
 * that has it, for its label. With no version that can be read, the whole picture is covered.
 */
export function coveredTogether(
  versions: { png: Uint8Array; covers: Rect[] }[],
  covers: Rect[],
  size: Size,
): Raster {
  checkLimit(size.width * size.height, PICTURE_LIMITS.pixels, 'A screen');
  const readable = versions.flatMap(({ png, covers }) => {
    const raster = decodeAs(png, size);
    return raster ? { rgb: raster.rgb, covers } : [];
  });
  const first = readable[0]?.rgb.slice();
  const result = { ...size, rgb: first ?? new Uint8Array(size.width * size.height * 3) };
  for (const box of first ? covers : [frameOf(size)]) fill(result, box);
  for (const { rgb, covers } of readable)
    for (const [start, length] of covers.flatMap((box) => rowsOf(box, size)))
      result.rgb.set(rgb.subarray(start, start + length), start);
  return result;
}

/** The same as a PNG, for a picture whose transparent parts must stay so. */
export function coveredWithAlpha(
  versions: { png: Uint8Array; covers: Rect[] }[],
  covers: Rect[],
  { width, height }: Size,
): Uint8Array {
  const raster = coveredTogether(versions, covers, { width, height });
  const readable = versions.find(({ png }) => decodeAs(png, raster));
  const alpha = readable && decodeWithAlpha(readable.png).alpha;
  if (!alpha) return encodePart(raster);
  for (const [start, length] of covers.flatMap((box) => rowsOf(box, raster)))
    alpha.fill(255, start / 3, (start + length) / 3);
  const data = new Uint8Array(alpha.length * 4).map(
    (_, at) => (at % 4 === 3 ? alpha[at >> 2] : raster.rgb[at - (at >> 2)]) ?? 0,
  );
  return encode({ width, height, data, channels: 4 });
}

/** A part of a picture, or all of it, as a PNG. */
export function encodePart(raster: Raster, box = frameOf(raster)): Uint8Array {
  const rows = rowsOf(box, raster);
  const length = rows[0]?.[1] ?? 0;
  const data = new Uint8Array(rows.length * length);
  rows.forEach(([start], row) =>
    data.set(raster.rgb.subarray(start, start + length), row * length),
  );
  return encode({ width: length / 3, height: rows.length, data, channels: 3 });
}
