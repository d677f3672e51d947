import type { Rect } from '../../core/schema/node';
import { rect, scaleRect } from '../../core/screen/geometry';

/** `[x, y, width, height]` in dp, from the screen's top left. */
export type Box = [number, number, number, number];

/** One element of the demo app. The same tree is painted, dumped and tapped. */
export interface Widget {
  box: Box;
  fill?: string;
  outline?: string;
  radius?: number;
  text?: string;
  fontSize?: number;
  bold?: boolean;
  centred?: boolean;
  color?: string;
  /** An SVG path on a 24 by 24 grid, stroked in `color`. */
  icon?: string;
  description?: string;
  tag?: string;
  role?: 'Button' | 'Checkbox';
  checked?: boolean;
  field?: { value: string; password?: boolean };
  scrolls?: boolean;
  onTap?: () => void;
  children?: Widget[];
}

export const DP = 3;
export const SCREEN: Box = [0, 0, 360, 800];
export const WIDTH_PX = SCREEN[2] * DP;
export const HEIGHT_PX = SCREEN[3] * DP;
export const DENSITY = 160 * DP;

/** @param scale the display's size as a share of the panel's */
export function pixelsOf([x, y, width, height]: Box, scale = 1): Rect {
  return scaleRect(rect(x, y, x + width, y + height), DP * scale);
}

export function shownValue({ value, password }: NonNullable<Widget['field']>): string {
  return password ? '•'.repeat(value.length) : value;
}

/** The innermost widget under a point that reacts to a tap. */
export function tapTarget(widget: Widget, x: number, y: number): Widget | undefined {
  const [left, top, width, height] = widget.box;
  if (x < left || y < top || x >= left + width || y >= top + height) return undefined;
  const inner = widget.children?.map((child) => tapTarget(child, x, y)).findLast(Boolean);
  return inner ?? (widget.onTap && widget);
}
