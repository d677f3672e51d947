import type { Size } from '../../core/screen/geometry';

function effective(output: string): string {
  return (/Override \w+: (\S+)/.exec(output) ?? /Physical \w+: (\S+)/.exec(output))?.[1] ?? '';
}

/** Reads `wm size`, which ignores rotation. */
export function parseWmSize(output: string): Size | undefined {
  const [width, height] = effective(output).split('x').map(Number);
  return width && height ? { width, height } : undefined;
}

/** Reads `wm density`. */
export function parseWmDensity(output: string): number | undefined {
  return Number(effective(output)) || undefined;
}
