import { decode, type DecodedPng } from 'fast-png';
import { zlibSync } from 'fflate';
import { joinBytes } from '../bytes';
import { InputError } from '../errors';
import { inflateAtMost } from '../inflate';
import { checkPicture } from './header';

/** The signature and IHDR. */
const HEAD = 33;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** Far more than an encoder writes for a PNG within the size limit. */
const MAX_CHUNKS = 100_000;

function chunksOf(png: Uint8Array, wanted: string): Uint8Array[] {
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  const found: Uint8Array[] = [];
  for (let at = HEAD; at + 12 <= png.length && found.length < MAX_CHUNKS;) {
    const length = view.getUint32(at);
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    if (type === wanted) found.push(png.subarray(at + 8, at + 8 + length));
    at += 12 + length;
  }
  return found;
}

/** The decoder checks no checksum, so it is left zero. */
function chunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array[] {
  const length = [24, 16, 8, 0].map((shift) => data.length >>> shift);
  return [Uint8Array.of(...length, ...new TextEncoder().encode(type)), data, new Uint8Array(4)];
}

/**
 * fast-png inflates whatever a file holds, whatever size its header gives. So it gets only the
 * chunks that make the pixels, already inflated to no more than that size.
 */
export function decodeBounded(png: Uint8Array): DecodedPng {
  const damaged = new InputError('The picture is damaged or is no PNG. Capture the screen again.');
  const { width = 0, height = 0 } = checkPicture(png, 'The picture') ?? {};
  const bits = (png[24] ?? 0) * (CHANNELS[png[25] ?? 1] ?? 0);
  const least = Math.floor((width * height * bits) / 8);
  if (width * height * bits === 0 || bits > 64) throw damaged;
  // Each row has a filter byte and may end in padding, and interlacing doubles the rows.
  const rows = inflateAtMost(joinBytes(chunksOf(png, 'IDAT')).subarray(2), least + 4 * height + 32);
  if (!rows || rows.length < least) throw damaged;
  const [palette] = chunksOf(png, 'PLTE');
  try {
    return decode(
      joinBytes([
        png.subarray(0, HEAD),
        ...(palette ? chunk('PLTE', palette.subarray(0, 3 * 256)) : []),
        ...chunk('IDAT', zlibSync(rows, { level: 0 })),
        ...chunk('IEND'),
      ]),
    );
  } catch {
    throw damaged;
  }
}
