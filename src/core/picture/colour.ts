/** A colour as `0xRRGGBB`. */
export type Rgb = number;

export function channelsOf(colour: Rgb): [red: number, green: number, blue: number] {
  return [colour >> 16, (colour >> 8) & 255, colour & 255];
}

export function hexOf(colour: Rgb): string {
  return `#${colour.toString(16).padStart(6, '0').toUpperCase()}`;
}

export function rgbOf(hex: string): Rgb {
  return parseInt(hex.slice(1), 16);
}

/** The largest difference in one channel, from 0 to 255. */
export function colourDifference(a: Rgb, b: Rgb): number {
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}

function luminanceOf(colour: Rgb): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour).map((channel) => {
    const share = channel / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's contrast ratio, from 1 to 21. */
export function contrastOf(a: Rgb, b: Rgb): number {
  const ratio = (luminanceOf(a) + 0.05) / (luminanceOf(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Rounded down, so that 4.49 never reads as the 4.5 that passes. */
export function describeContrast(ratio: number): string {
  return `${(Math.floor(ratio * 10 + 1e-6) / 10).toFixed(1)}:1`;
}
