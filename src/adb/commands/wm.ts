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

export interface WmDisplay {
  /** In pixels, with any override. */
  shortSide: number;
  physical: { shortSide: number; density: number; landscape: boolean };
}

/** Reads `wm size; wm density`. */
export function parseWmDisplay(output: string): WmDisplay | undefined {
  const line = (start: string): string => new RegExp(`^${start}: .*`, 'm').exec(output)?.[0] ?? '';
  const made = parseWmSize(line('Physical size'));
  const size = parseWmSize(line('Override size')) ?? made;
  const density = parseWmDensity(line('Physical density'));
  if (!made || !size || !density) return undefined;
  const { width, height } = made;
  return {
    shortSide: Math.min(size.width, size.height),
    physical: { shortSide: Math.min(width, height), density, landscape: width > height },
  };
}
