/** A power of two. A word takes the place of another with the same hash. */
const SLOTS = 1 << 16;
const words = new Array<string>(SLOTS).fill('');

/** Engines keep one copy of each symbol's key, and compare such copies by address. */
export function sharedWord(word: string): string {
  return Symbol.for(word).description ?? word;
}

/**
 * The word between two positions. A project repeats a few thousand words a million times, and a slice
 * for each would be slow to compare and to look up, and would keep its whole file in memory.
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
  return (words[slot] = sharedWord(source.slice(start, end)));
}
