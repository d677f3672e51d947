import { decodeWithAlpha, fitForAgent, type AgentPicture, type Raster } from './raster';

/** A mock-up may be far longer than a screen, so it gets the most that models take unscaled. */
const SIDE = 1568;
const BACKDROPS = { white: 255, 'dark grey': 48 };

function isLight({ rgb }: Raster, alpha: Uint8Array): boolean {
  let sum = 0;
  let weight = 0;
  alpha.forEach((opacity, at) => {
    sum += opacity * Math.min(rgb[3 * at] ?? 0, rgb[3 * at + 1] ?? 0, rgb[3 * at + 2] ?? 0);
    weight += opacity;
  });
  return sum > 200 * weight;
}

/** Clients drop transparency in ways of their own, so the picture is put on a ground on which it shows. */
export function attachedForAgent(
  png: Uint8Array,
  mostBytes: number,
): AgentPicture & { backdrop?: string } {
  const { alpha, ...raster } = decodeWithAlpha(png);
  if (!alpha) return fitForAgent(raster, SIDE, mostBytes);
  const backdrop = isLight(raster, alpha) ? 'dark grey' : 'white';
  const rgb = raster.rgb.map((value, at) => {
    const opacity = (alpha[Math.floor(at / 3)] ?? 0) / 255;
    return Math.round(value * opacity + BACKDROPS[backdrop] * (1 - opacity));
  });
  return { ...fitForAgent({ ...raster, rgb }, SIDE, mostBytes), backdrop };
}
