import { InputError } from '../errors';
import { inflateAtMost } from '../inflate';
import { BUNDLE_LIMITS, checkLimit } from '../limits';

/** A file that is not read until its bytes are asked for. */
export interface Entry {
  /** With forward slashes. It comes from outside, and is never used as a path. */
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

const [LOCAL, LISTED, END, END_64_LOCATOR] = [0x04034b50, 0x02014b50, 0x06054b50, 0x07064b50];
const [STORED, DEFLATED] = [0, 8];
const IN_ZIP_64 = 0xffffffff;

function damaged(cause: string): InputError {
  return new InputError(`It is not a whole zip file (${cause}). Export or download it again.`);
}

/**
 * Lists a zip by its directory, which has the sizes even where Finder leaves them out of an entry's
 * own header. fflate's reader believes those sizes, and cuts an entry to fit without a word.
 */
export function zipEntries(zip: Uint8Array): Entry[] {
  checkLimit(zip.length, BUNDLE_LIMITS.packed);
  const part = (at: number, length: number): Uint8Array => {
    if (at < 0 || at + length > zip.length) throw damaged('it is cut short');
    return zip.subarray(at, at + length);
  };
  const number = (at: number, length: number): number =>
    part(at, length).reduceRight((value, byte) => value * 256 + byte, 0);

  // A comment of up to 64 KB may follow the end record.
  let end = zip.length - 22;
  while (number(end, 4) !== END)
    if (zip.length - --end > 22 + 0xffff) throw damaged('it has no end');
  const end64 = end >= 20 && number(end - 20, 4) === END_64_LOCATOR && number(end - 12, 8);
  const count = end64 === false ? number(end + 10, 2) : number(end64 + 32, 8);
  let next = end64 === false ? number(end + 16, 4) : number(end64 + 48, 8);
  checkLimit(count, BUNDLE_LIMITS.entries);

  const decoder = new TextDecoder();
  let unclaimed = zip.length;
  return Array.from({ length: count }, () => {
    const at = next;
    if (number(at, 4) !== LISTED) throw damaged('its directory is damaged');
    const extras = at + 46 + number(at + 28, 2);
    const comment = extras + number(at + 30, 2);
    next = comment + number(at + 32, 2);
    // Windows may write backslashes.
    const name = decoder.decode(part(at + 46, extras - at - 46)).replaceAll('\\', '/');

    let extra = extras;
    while (extra < comment && number(extra, 2) !== 1) extra += 4 + number(extra + 2, 2);
    let wide = extra + 4 - 8;
    const [size = 0, packed = 0, header = 0] = [24, 20, 42]
      .map((field) => number(at + field, 4))
      .map((value) => (value === IN_ZIP_64 && extra < comment ? number((wide += 8), 8) : value));
    if ((unclaimed -= packed) < 0) throw damaged('its files overlap');

    async function bytes(): Promise<Uint8Array> {
      const method = number(at + 10, 2);
      if (number(at + 8, 2) & 1 || (method !== STORED && method !== DEFLATED)) {
        throw new InputError(
          'It has a password or an unusual compression. Unzip it, and open the folder instead.',
        );
      }
      if (number(header, 4) !== LOCAL) throw damaged('a file is not where it is listed');
      const data = part(header + 30 + number(header + 26, 2) + number(header + 28, 2), packed);
      const file = method === STORED ? data : inflateAtMost(data, size);
      if (file?.length !== size) throw damaged('a file does not unpack to its stated size');
      return file;
    }
    return { name, size, bytes };
  });
}
