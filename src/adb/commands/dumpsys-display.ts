import type { Size } from '../../core/screen/geometry';

export interface Displays {
  /** Ids exceed 2^53, so they stay strings. */
  activeId?: string;
  count: number;
  /** In the present rotation. */
  size?: Size;
  density?: number;
}

/** Reads `dumpsys display`. On a closed foldable the first physical display is the one that is off. */
export function parseDisplays(output: string): Displays {
  const ids = new Set([...output.matchAll(/\blocal:(\d+)/g)].map((match) => match[1]));
  const viewport = /DisplayViewport\{[^}]{0,500}\bdisplayId=0,[^}]*/.exec(output)?.[0] ?? '';
  // The base info beside it is unrotated.
  const live = /mOverrideDisplayInfo=.*/.exec(output)?.[0] ?? '';
  const panel = /DisplayDeviceInfo\{.*/.exec(output)?.[0] ?? '';
  const size =
    /\breal (\d+) x (\d+)/.exec(live) ??
    /logicalFrame=Rect\(0, 0 - (\d+), (\d+)\)/.exec(viewport) ??
    /, (\d+) x (\d+),/.exec(panel);
  const density = /\bdensity (\d+)/.exec(live || panel)?.[1];
  return {
    activeId: /\blocal:(\d+)/.exec(viewport)?.[1] ?? [...ids][0],
    count: ids.size,
    size: size ? { width: Number(size[1]), height: Number(size[2]) } : undefined,
    density: density ? Number(density) : undefined,
  };
}
