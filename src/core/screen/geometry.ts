import type { Point, Rect } from '../schema/node';

export interface Size {
  width: number;
  height: number;
}

export function rect(left: number, top: number, right: number, bottom: number): Rect {
  return { left, top, right, bottom };
}

export function point(xInWindow: number, yInWindow: number): Point {
  return { xInWindow, yInWindow };
}

export function frameOf(size: Size): Rect {
  return rect(0, 0, size.width, size.height);
}

/** Zero for the inverted bounds that dumps give to nodes scrolled out of view. */
export function sizeOf(box: Rect): Size {
  return { width: Math.max(0, box.right - box.left), height: Math.max(0, box.bottom - box.top) };
}

export function areaOf(box: Rect): number {
  const { width, height } = sizeOf(box);
  return width * height;
}

export function centreOf(box: Rect): Point {
  return point((box.left + box.right) / 2, (box.top + box.bottom) / 2);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.xInWindow - b.xInWindow, a.yInWindow - b.yInWindow);
}

export function contains(box: Rect, { xInWindow: x, yInWindow: y }: Point): boolean {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

export function encloses(outer: Rect, inner: Rect): boolean {
  return (
    outer.left <= inner.left &&
    outer.top <= inner.top &&
    outer.right >= inner.right &&
    outer.bottom >= inner.bottom
  );
}

export function sameRect(a: Rect, b: Rect): boolean {
  return encloses(a, b) && encloses(b, a);
}

export function intersection(a: Rect, b: Rect): Rect {
  return rect(
    Math.max(a.left, b.left),
    Math.max(a.top, b.top),
    Math.min(a.right, b.right),
    Math.min(a.bottom, b.bottom),
  );
}

export function overlapArea(a: Rect, b: Rect): number {
  return areaOf(intersection(a, b));
}

export function union(a: Rect, b: Rect): Rect {
  return rect(
    Math.min(a.left, b.left),
    Math.min(a.top, b.top),
    Math.max(a.right, b.right),
    Math.max(a.bottom, b.bottom),
  );
}

export function spanning(a: Point, b: Point): Rect {
  const dot = ({ xInWindow: x, yInWindow: y }: Point): Rect => rect(x, y, x, y);
  return union(dot(a), dot(b));
}

/** The point of `to` that lies as `at` does in `from`. */
export function samePointIn(to: Rect, from: Rect, at: Point): Point {
  const was = sizeOf(from);
  const now = sizeOf(to);
  return point(
    to.left + ((at.xInWindow - from.left) * now.width) / (was.width || 1),
    to.top + ((at.yInWindow - from.top) * now.height) / (was.height || 1),
  );
}

export function grow(box: Rect, by: number): Rect {
  return rect(box.left - by, box.top - by, box.right + by, box.bottom + by);
}

/** Scales about the origin, to whole pixels. */
export function scaleRect(box: Rect, factor: number): Rect {
  const scale = (value: number): number => Math.round(value * factor);
  return rect(scale(box.left), scale(box.top), scale(box.right), scale(box.bottom));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The part of a box that is on the picture, in whole pixels and never empty. */
export function fitInside(box: Rect, size: Size): Rect {
  const left = clamp(Math.round(box.left), 0, size.width - 1);
  const top = clamp(Math.round(box.top), 0, size.height - 1);
  return rect(
    left,
    top,
    clamp(Math.round(box.right), left + 1, size.width),
    clamp(Math.round(box.bottom), top + 1, size.height),
  );
}
