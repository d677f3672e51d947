import CRC32 from 'crc-32';
import { InputError } from '../errors';
import { inflateAtMost } from '../inflate';
import { BUNDLE_LIMITS, checkLimit } from '../limits';
import { printable, shorten } from '../text';

/** A file that is not read until its bytes are asked for. */
export interface Entry {
  /** With forward slashes. It comes from outside, and is never used as a path. */
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

// Signatures, methods and field offsets are those of PKWARE's APPNOTE.TXT, section 4.3.
const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const STORED = 0;
const DEFLATED = 8;
const IN_ZIP64_FIELD = 0xffffffff;

function damaged(cause: string): InputError {
  return new InputError(`It is not a whole zip file (${cause}). Export or download it again.`);
}

/**
 * Lists a zip by its central directory, which has the sizes even where Finder leaves them out of a
 * local header. fflate's reader checks neither sizes nor checksums, and zip.js is much slower.
 */
export function zipEntries(zip: Uint8Array): Entry[] {
  checkLimit(zip.length, BUNDLE_LIMITS.packed);
  const slice = (at: number, length: number): Uint8Array => {
    if (at < 0 || at + length > zip.length) throw damaged('it is cut short');
    return zip.subarray(at, at + length);
  };
  const uint = (at: number, length: number): number =>
    slice(at, length).reduceRight((value, byte) => value * 256 + byte, 0);

  // A comment of up to 64 KB may follow the end record.
  let end = zip.length - 22;
  while (uint(end, 4) !== END_RECORD)
    if (zip.length - --end > 22 + 0xffff) throw damaged('it has no end');
  const end64 = end >= 20 && uint(end - 20, 4) === ZIP64_LOCATOR && uint(end - 12, 8);
  const count = end64 === false ? uint(end + 10, 2) : uint(end64 + 32, 8);
  let next = end64 === false ? uint(end + 16, 4) : uint(end64 + 48, 8);
  checkLimit(count, BUNDLE_LIMITS.entries);

  const decoder = new TextDecoder();
  let unclaimedBytes = zip.length;
  return Array.from({ length: count }, () => {
    const at = next;
    if (uint(at, 4) !== DIRECTORY_HEADER) throw damaged('its directory is damaged');
    const extrasAt = at + 46 + uint(at + 28, 2);
    const commentAt = extrasAt + uint(at + 30, 2);
    next = commentAt + uint(at + 32, 2);
    // Windows may write backslashes.
    const name = decoder.decode(slice(at + 46, extrasAt - at - 46)).replaceAll('\\', '/');

    // Values too large for their field follow each other in the extra field with id 1.
    let extraAt = extrasAt;
    while (extraAt < commentAt && uint(extraAt, 2) !== 1) extraAt += 4 + uint(extraAt + 2, 2);
    let wideValues = 0;
    const field = (offset: number): number =>
      uint(at + offset, 4) === IN_ZIP64_FIELD && extraAt < commentAt
        ? uint(extraAt + 4 + 8 * wideValues++, 8)
        : uint(at + offset, 4);
    const size = field(24);
    const packedSize = field(20);
    const header = field(42);
    unclaimedBytes -= packedSize;
    if (unclaimedBytes < 0) throw damaged('its files overlap');

    async function bytes(): Promise<Uint8Array> {
      const fault = (what: string): InputError =>
        damaged(`${printable(shorten(name, 300))} ${what}`);
      const method = uint(at + 10, 2);
      if (uint(at + 8, 2) & 1 || (method !== STORED && method !== DEFLATED)) {
        throw new InputError(
          'It has a password or an unusual compression. Unzip it, and open the folder instead.',
        );
      }
      if (uint(header, 4) !== LOCAL_HEADER) throw fault('is not where it is listed');
      const data = slice(header + 30 + uint(header + 26, 2) + uint(header + 28, 2), packedSize);
      const file = method === STORED ? data : inflateAtMost(data, size);
      if (file?.length !== size) throw fault('does not unpack to its stated size');
      if (CRC32.buf(file) >>> 0 !== uint(at + 16, 4))
        throw fault('is damaged: its checksum is wrong');
      return file;
    }
    return { name, size, bytes };
  });
}
