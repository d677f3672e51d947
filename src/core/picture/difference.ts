/** Above what scaling a picture changes, and below two shades that a person tells apart. */
const TOLERANCE = 8;

/** The share of pixels that differ between two RGBA renderings of equal size. */
export function changedShare(a: Uint8ClampedArray, b: Uint8ClampedArray): number {
  let changed = 0;
  for (let at = 0; at < a.length; at += 4) {
    let most = 0;
    for (let channel = at; channel < at + 4; channel++)
      most = Math.max(most, Math.abs((a[channel] ?? 0) - (b[channel] ?? 0)));
    if (most > TOLERANCE) changed++;
  }
  return Math.round((changed * 4e4) / Math.max(a.length, 4)) / 1e4;
}
