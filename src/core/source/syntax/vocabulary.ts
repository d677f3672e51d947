/** A power of two. A word takes the place of another with the same hash. */
const SLOTS = 1 << 16;
const words = new Array<string>(SLOTS).fill('');

/**
 * The word between two positions. A project repeats a few thousand words a million times, and a new
 * string for each would have to be made, and hashed again for every look-up.
 * @param hash any hash of its characters
 */
export function wordAt(source: string, start: number, end: number, hash: number): string {
  const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
  const known = words[slot] ?? '';
  if (known.length === end - start) {
    let at = start;
    while (at < end && source.charCodeAt(at) === known.charCodeAt(at - start)) at++;
    if (at === end) return known;
  }
  return (words[slot] = source.slice(start, end));
}
