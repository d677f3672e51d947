import { figuresIn } from './figures';

/** Each pattern is exact, because `(legacy)` and `gpu percentile` lines look much the same. */
const FIGURES = {
  totalFrames: /^Total frames rendered: (\d+)/m,
  jankyFrames: /^Janky frames: (\d+)/m,
  jankyPercent: /^Janky frames: \d+ \(([\d.,]+)%/m,
  p50Ms: /^50th percentile: (\d+)/m,
  p90Ms: /^90th percentile: (\d+)/m,
  p99Ms: /^99th percentile: (\d+)/m,
};

/** Reads `dumpsys gfxinfo <package>`. */
export function parseFrames(output: string): Partial<Record<keyof typeof FIGURES, number>> {
  return figuresIn(output, FIGURES);
}

export function frameSummary(output: string): string | undefined {
  const {
    totalFrames,
    jankyFrames = 0,
    jankyPercent = 0,
    p50Ms,
    p90Ms,
    p99Ms,
  } = parseFrames(output);
  if (totalFrames === undefined) return undefined;
  if (totalFrames === 0) return 'No frames were counted. The app may draw on a surface of its own';
  const times =
    p99Ms === undefined ? '' : `; median ${p50Ms} ms, 90th ${p90Ms} ms, 99th ${p99Ms} ms`;
  return `${jankyFrames} of ${totalFrames} frames janky (${jankyPercent}%) since the app started${times}`;
}
