import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

export function collapseSpace(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ').trim();
}

/** For a line in a terminal, where text from a file or a phone must not act as control codes. */
export function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}

export function isBlank(text: string | undefined): boolean {
  return !text?.trim();
}

/** Cuts by code point, so that an emoji is never halved. */
export function shorten(text: string, limit: number, mark = '…'): string {
  const characters = [...text];
  if (characters.length <= limit) return text;
  return characters.slice(0, limit - mark.length).join('') + mark;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first 8 bytes of SHA-256, in lowercase hex. */
export function shortHash(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)).subarray(0, 8));
}

export function textBytes(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function jsonBytes(value: unknown): Uint8Array {
  return textBytes(`${JSON.stringify(value)}\n`);
}

/** Decodes a saved text file: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(detectEncoding(bytes)).decode(bytes);
}

function detectEncoding(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] && bytes[1] === 0 && bytes[3] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0) return 'utf-16be';
  return 'utf-8';
}

export function byteSize(bytes: number): string {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log10(bytes || 1) / 3)));
  return `${Number((bytes / 1000 ** power).toPrecision(2))} ${['kB', 'MB', 'GB'][power - 1]}`;
}
