import { zipSync } from 'fflate';
import { closeSync, ftruncateSync, openSync } from 'node:fs';
import { deflateRawSync, constants } from 'node:zlib';
import { png } from './fixtures';

export const MB = 1024 ** 2;

/** A file of zeros that takes no room on disk. */
export function sparseFile(path, size) {
  const file = openSync(path, 'w');
  ftruncateSync(file, size);
  closeSync(file);
  return path;
}

/** Raw DEFLATE of this many megabytes of one character, made without holding them. */
export function deflatedRun(megabytes) {
  const one = deflateRawSync(Buffer.alloc(MB, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([...Array(megabytes).fill(one), deflateRawSync('')]);
}

/** A zip of raw DEFLATE streams, whose directory gives each of them `size` bytes, true or not. */
export function zipStating(size, streams) {
  const zip = Buffer.from(zipSync(streams, { level: 0 }));
  let at = zip.readUInt32LE(zip.length - 6);
  for (let left = Object.keys(streams).length; left > 0; left--) {
    zip.writeUInt16LE(8, at + 10);
    zip.writeUInt32LE(size, at + 24);
    at += 46 + zip.readUInt16LE(at + 28);
  }
  return zip;
}

export function pngHeader(width, height) {
  const bytes = png(1, 1);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

/** A PNG of one pixel, whose data goes on for this many megabytes. */
export function overfullPng(megabytes) {
  const data = Buffer.concat([Buffer.from([0x78, 0x9c]), deflatedRun(megabytes), Buffer.alloc(8)]);
  const head = png(1, 1).subarray(0, 41);
  head.writeUInt32BE(data.length - 4, 33);
  return Buffer.concat([head, data, png(1, 1).subarray(-12)]);
}

/** It has a thumbnail's frame inside its Exif, a table and padding before its own frame. */
export function jpegHeader(width, height) {
  const bytes = Buffer.from(
    'ffd8ffe1000bffc000110800010001ffc400040000ffffc2000b080000000001011100',
    'hex',
  );
  bytes.writeUInt16BE(height, 27);
  bytes.writeUInt16BE(width, 29);
  return bytes;
}

/** Lossy, lossless and extended. */
export function webpHeaders(width, height) {
  const [lossy, lossless, extended] = [...' LX'].map((kind) =>
    Buffer.from(`RIFF\0\0\0\0WEBPVP8${kind}\x14\0\0\0`.padEnd(40, '\0')),
  );
  lossy.writeUInt16LE(width, 26);
  lossy.writeUInt16LE(height, 28);
  lossless.writeUInt8(0x2f, 20);
  lossless.writeUInt32LE(width - 1 + (height - 1) * 2 ** 14, 21);
  extended.writeUIntLE(width - 1, 24, 3);
  extended.writeUIntLE(height - 1, 27, 3);
  return [lossy, lossless, extended];
}
