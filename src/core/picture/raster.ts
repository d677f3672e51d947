import { convertIndexedToRgb, encode, type DecodedPng } from 'fast-png';
import { InputError } from '../errors';
import type { Rect } from '../schema/node';
import { fitInside, grow, scaleRect, type Size } from '../screen/geometry';
import { decodeBounded } from './decode-png';
import { paintLines, type Line } from './paint-lines';

/** Three bytes a pixel, row by row. */
export interface Raster extends Size {
  rgb: Uint8Array;
}

/** A language model scales a larger picture down anyway, and it costs more tokens. */
const AGENT_SIDE = 1024;
/** Two such pictures in base64 leave room for text in a reply of 1 MB. */
export const AGENT_BYTES = 330_000;
const MARK = [210, 60, 12];
const HALO = [255, 255, 255];

/** Each sample as a byte. Depths under 8 are packed, and each row starts on a byte. */
function samplesOf(png: DecodedPng): { samples: ArrayLike<number>; channels: number } {
  const { data, depth, channels, width, height, palette } = png;
  if (palette && channels === 1) {
    try {
      return { samples: convertIndexedToRgb(png), channels: 3 };
    } catch {
      throw new InputError('The picture’s palette is damaged. Capture the screen again.');
    }
  }
  if (depth >= 8)
    return { samples: depth === 8 ? data : data.map((value) => value >> 8), channels };
  const rowBytes = Math.ceil((width * depth) / 8);
  const most = 2 ** depth - 1;
  const samples = new Uint8Array(width * height).map((_, at) => {
    const bit = (at % width) * depth;
    const byte = data[Math.floor(at / width) * rowBytes + (bit >> 3)] ?? 0;
    return (((byte >> (8 - depth - (bit & 7))) & most) * 255) / most;
  });
  return { samples, channels };
}

function rasterOf(
  { width, height }: Size,
  { samples, channels }: ReturnType<typeof samplesOf>,
): Raster {
  const step = channels < 3 ? 0 : 1;
  const rgb = new Uint8Array(width * height * 3);
  for (let to = 0, from = 0; to < rgb.length; to += 3, from += channels) {
    rgb[to] = samples[from] ?? 0;
    rgb[to + 1] = samples[from + step] ?? 0;
    rgb[to + 2] = samples[from + 2 * step] ?? 0;
  }
  return { width, height, rgb };
}

export function decodePng(bytes: Uint8Array): Raster {
  const png = decodeBounded(bytes);
  return rasterOf(png, samplesOf(png));
}

/** @returns `alpha`, one byte a pixel, only for a picture that has transparent parts */
export function decodeWithAlpha(bytes: Uint8Array): Raster & { alpha?: Uint8Array } {
  const png = decodeBounded(bytes);
  const { samples, channels } = samplesOf(png);
  const raster = rasterOf(png, { samples, channels });
  if (channels % 2 === 1) return raster;
  const alpha = new Uint8Array(png.width * png.height);
  for (let at = 0; at < alpha.length; at++) alpha[at] = samples[(at + 1) * channels - 1] ?? 0;
  return alpha.some((value) => value < 255) ? { ...raster, alpha } : raster;
}

/** Each new pixel is the mean of those it covers, which keeps small text legible. */
function shrink(source: Raster, factor: number): Raster {
  const width = Math.ceil(source.width * factor);
  const height = Math.ceil(source.height * factor);
  const columns = Uint32Array.from({ length: source.width }, (_, x) => Math.floor(x * factor) * 4);
  const pixels = source.rgb;
  const rgb = new Uint8Array(width * height * 3);
  // Red, green, blue and the count, for each pixel of one new row.
  const sums = new Uint32Array(width * 4);
  for (let y = 0, from = 0, to = 0; y < source.height; y++) {
    for (let x = 0; x < columns.length; x++, from += 3) {
      const at = columns[x] ?? 0;
      sums[at] = (sums[at] ?? 0) + (pixels[from] ?? 0);
      sums[at + 1] = (sums[at + 1] ?? 0) + (pixels[from + 1] ?? 0);
      sums[at + 2] = (sums[at + 2] ?? 0) + (pixels[from + 2] ?? 0);
      sums[at + 3] = (sums[at + 3] ?? 0) + 1;
    }
    if (y + 1 < source.height && Math.floor((y + 1) * factor) === Math.floor(y * factor)) continue;
    for (let at = 0; at < sums.length; at += 4) {
      const count = sums[at + 3] || 1;
      for (let channel = 0; channel < 3; channel++) rgb[to++] = (sums[at + channel] ?? 0) / count;
    }
    sums.fill(0);
  }
  return { width, height, rgb };
}

function outline(raster: Raster, box: Rect, colour: number[]): void {
  const { left, top, right, bottom } = fitInside(box, raster);
  const paint = (x: number, y: number): void => raster.rgb.set(colour, (y * raster.width + x) * 3);
  for (let x = left; x < right; x++) for (const y of [top, bottom - 1]) paint(x, y);
  for (let y = top; y < bottom; y++) for (const x of [left, right - 1]) paint(x, y);
}

/** A picture as a model gets it. */
export interface AgentPicture {
  png: Uint8Array;
  size: Size;
  /** The size that it was scaled from. */
  screen: Size;
  /** What it shows, if that is not the screen. */
  subject?: string;
}

function drawMarked(source: Raster, factor: number, target: Rect | undefined, coarse: boolean) {
  const { rgb, ...size } = shrink(source, factor);
  // With 16 levels of each colour a photo packs into about half the bytes.
  const raster = { ...size, rgb: coarse ? rgb.map((value) => Math.round(value / 17) * 17) : rgb };
  [HALO, MARK, MARK, MARK, HALO].forEach((colour, ring) => {
    if (target) outline(raster, grow(scaleRect(target, factor), ring + 1), colour);
  });
  return { size, png: encode({ ...size, data: raster.rgb, channels: 3 }) };
}

/** A picture at a size for a model, with a frame just outside the target, and with its marks. */
export function markedPicture(
  png: Uint8Array,
  target?: Rect,
  mostBytes = AGENT_BYTES,
  marks: Line[] = [],
): AgentPicture {
  const source = decodePng(png);
  paintLines(source, marks);
  return fitForAgent(source, AGENT_SIDE, mostBytes, target);
}

export function fitForAgent(
  source: Raster,
  side: number,
  mostBytes: number,
  target?: Rect,
): AgentPicture {
  const screen = { width: source.width, height: source.height };
  let factor = Math.min(1, side / Math.max(screen.width, screen.height));
  let picture = drawMarked(source, factor, target, false);
  while (picture.png.length > mostBytes) {
    picture = drawMarked(source, factor, target, true);
    factor *= 0.95 * Math.sqrt(mostBytes / picture.png.length);
  }
  return { ...picture, screen };
}
