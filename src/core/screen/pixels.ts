/** The clock and the status icons change on their own. */
const STATUS_BAR_SHARE = 0.05;
const CHANNEL_TOLERANCE = 20;
/** Video rarely says which colour matrix it was made with, so strong colours come out shifted. */
export const VIDEO_TOLERANCE = 60;
/** Above a blinking cursor or a spinner, below one row moving. */
const CHANGED_SHARE = 0.01;

/** Whether two small RGBA renderings of equal size show different screens. */
export function showsAnotherScreen(
  a: Uint8ClampedArray,
  b: Uint8ClampedArray,
  tolerance = CHANNEL_TOLERANCE,
): boolean {
  if (a.length !== b.length) return true;
  const pixels = a.length / 4;
  const differs = (index: number): boolean =>
    Math.abs((a[index] ?? 0) - (b[index] ?? 0)) > tolerance;
  let changed = 0;
  for (let at = Math.ceil(pixels * STATUS_BAR_SHARE) * 4; at < a.length; at += 4) {
    if (differs(at) || differs(at + 1) || differs(at + 2)) changed++;
  }
  return changed > pixels * CHANGED_SHARE;
}
