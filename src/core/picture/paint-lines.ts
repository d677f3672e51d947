import type { Point } from '../schema/node';
import { distance, frameOf, grow, intersection, rect, type Size } from '../screen/geometry';
import { channelsOf, rgbOf } from './colour';

/** A run of points to be joined, in `#RRGGBB`. */
export interface Line {
  points: Point[];
  colour: string;
  dashed?: boolean;
}

type Canvas = Size & { rgb: Uint8Array };

function dab(canvas: Canvas, x: number, y: number, radius: number, channels: number[]): void {
  const { left, top, right, bottom } = intersection(
    grow(rect(x, y, x, y), radius),
    frameOf(canvas),
  );
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++)
      canvas.rgb.set(channels, (row * canvas.width + column) * 3);
}

function stroke(canvas: Canvas, { points, colour, dashed }: Line, radius: number): void {
  const channels = channelsOf(rgbOf(colour));
  for (const [at, to] of points.entries()) {
    const from = points[at - 1] ?? to;
    // A mark from a file can be of any length.
    const steps =
      Math.min(Math.ceil(distance(from, to) / radius), canvas.width + canvas.height) || 1;
    for (let step = 0; step <= steps; step++) {
      if (dashed && step % 10 > 4) continue;
      const along = (axis: keyof Point): number =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
      dab(canvas, along('xInWindow'), along('yInWindow'), radius, channels);
    }
  }
}

/** Paints lines where there is no canvas, each over a wider white one. */
export function paintLines(canvas: Canvas, lines: Line[]): void {
  const radius = Math.max(1, Math.round(Math.max(canvas.width, canvas.height) / 800));
  for (const { points } of lines)
    stroke(canvas, { points, colour: '#FFFFFF' }, Math.ceil(1.5 * radius));
  for (const line of lines) stroke(canvas, line, radius);
}
