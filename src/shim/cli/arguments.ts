import type { Point, Rect } from '../../core/schema/node';

export const DEFAULT_PORT = 4747;

/** A wrong command line. */
export class UsageError extends Error {}

export function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65535) return Number(text);
  throw new UsageError(`--port takes a number from 1 to 65535, not "${text}".`);
}

export function readPoint(text: string): Point {
  const match = /^\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/.exec(text);
  if (!match) throw new UsageError(`--at takes a point such as 540,1200, not "${text}".`);
  return { xInWindow: Number(match[1]), yInWindow: Number(match[2]) };
}

export function readBounds(text: string): Rect {
  const edges = text.split(',').map((edge) => (edge.trim() ? Number(edge) : NaN));
  const [left = 0, top = 0, right = 0, bottom = 0] = edges;
  if (edges.length === 4 && edges.every(Number.isFinite) && left < right && top < bottom)
    return { left, top, right, bottom };
  throw new UsageError(`--bounds takes left,top,right,bottom such as 0,60,540,120, not "${text}".`);
}
