import { Inflate } from 'fflate';

/** One step inflates to 16 MB at most. */
const STEP = 16 * 1024;
/** A valid stream gives output at least every 64 KB, the size of a stored block. */
const MAX_IDLE_STEPS = 8;

/**
 * Inflates raw DEFLATE. Nothing if it is damaged, or as soon as it gives more than `most` bytes:
 * fflate's one-step functions would go on to its end, which can be a thousand times its size.
 */
export function inflateAtMost(packed: Uint8Array, most: number): Uint8Array | undefined {
  const whole = new Uint8Array(most);
  let filled = 0;
  let idle = 0;
  const stream = new Inflate((part) => {
    whole.set(part, filled);
    filled += part.length;
    idle = part.length > 0 ? 0 : idle + 1;
  });
  try {
    for (let at = 0; at < packed.length; at += STEP) {
      stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
      if (idle > MAX_IDLE_STEPS) return undefined;
    }
  } catch {
    return undefined;
  }
  return whole.subarray(0, filled);
}
