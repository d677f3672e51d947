import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { checkLimit, type Limit } from '../../core/limits';

const PIPE_STEP = 64 * 1024;

/** Reads a file that is within its limit. A pipe has no size, so it is measured as it comes. */
export function readWithin(file: string, limit: Limit): Uint8Array {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    checkLimit(size, limit);
    let bytes = Buffer.allocUnsafe(size + PIPE_STEP);
    for (let filled = 0; ;) {
      const read = readSync(descriptor, bytes, filled, bytes.length - filled, null);
      if (read === 0) return bytes.subarray(0, filled);
      checkLimit((filled += read), limit);
      if (filled === bytes.length) bytes = Buffer.concat([bytes], 2 * filled);
    }
  } finally {
    closeSync(descriptor);
  }
}
