import { encode } from 'fast-png';
import { decodeBounded } from '../picture/decode-png';
import type { Grey } from '../picture/grey';
import type { Rect } from '../schema/node';

/** Above the noise of video and of scaling. */
const TOLERANCE = 36;
/** Sixteen shades pack several times smaller. */
const SHADE = 17;

export function rowsOf({ width, data }: Grey, top: number, height: number): Grey {
  return { width, height, data: data.slice(top * width, (top + height) * width) };
}

/** Each pixel is the mean of a square of this side. */
export function shrunk({ width, height, data }: Grey, side: number): Grey {
  const small = { width: Math.floor(width / side), height: Math.floor(height / side) };
  const means = Uint8Array.from({ length: small.width * small.height }, (_, cell) => {
    const corner = side * (Math.floor(cell / small.width) * width + (cell % small.width));
    let sum = 0;
    for (let y = 0; y < side; y++)
      for (let x = 0; x < side; x++) sum += data[corner + y * width + x] ?? 0;
    return sum / side ** 2;
  });
  return { ...small, data: means };
}

/** A scroll moves by parts of a pixel, so a shade between those above and below counts as equal. */
function fitsAt({ width, data }: Grey, at: number, shade: number): boolean {
  const here = data[at] ?? 0;
  const above = data[at - width] ?? here;
  const below = data[at + width] ?? here;
  return (
    shade >= Math.min(above, here, below) - TOLERANCE &&
    shade <= Math.max(above, here, below) + TOLERANCE
  );
}

/**
 * Whether a box of `part` looks like `whole` at `top` rows down.
 * @param allowed how many pixels may differ
 */
export function looksAlike(
  part: Grey,
  whole: Grey,
  top: number,
  box: Rect,
  allowed: number,
): boolean {
  if (part.width !== whole.width) return false;
  let differing = 0;
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) {
      const own = y * part.width + x;
      const other = own + top * whole.width;
      const equal =
        fitsAt(whole, other, part.data[own] ?? 0) && fitsAt(part, own, whole.data[other] ?? 0);
      if (!equal && ++differing > allowed) return false;
    }
  }
  return true;
}

/** Whether a box has any edge in it. A plain one looks like any other. */
export function hasDetail({ width, data }: Grey, box: Rect): boolean {
  const first = data[box.top * width + box.left] ?? 0;
  for (let y = box.top; y < box.bottom; y++)
    for (let x = box.left; x < box.right; x++)
      if (Math.abs((data[y * width + x] ?? 0) - first) > TOLERANCE) return true;
  return false;
}

export function packGrey({ width, height, data }: Grey): string {
  const shades = data.map((shade) => Math.round(shade / SHADE) * SHADE);
  return btoa(String.fromCharCode(...encode({ width, height, data: shades, channels: 1 })));
}

/** Nothing if it is damaged. */
export function unpackGrey(base64: string): Grey | undefined {
  try {
    const png = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const { width, height, data, channels } = decodeBounded(png);
    return channels === 1 ? { width, height, data: Uint8Array.from(data) } : undefined;
  } catch {
    return undefined;
  }
}
