import type { Rect } from '../../core/schema/node';
import { rect, scaleRect } from '../../core/screen/geometry';

/** `[x, y, width, height]` in dp, from the screen's top left. */
export type Box = [number, number, number, number];

export interface Field {
  value: string;
  password?: boolean;
}

/** One element of a simulated app. The same tree is painted, dumped and tapped. */
export interface Widget {
  box: Box;
  /** What the log of touches calls it. No dump shows it. */
  id?: string;
  fill?: string;
  outline?: string;
  radius?: number;
  text?: string;
  /** The text as it is wrapped, if it needs more than one line. */
  lines?: string[];
  /** Its longest line is spaced out to the box, so that an overlap of boxes can be seen in any font. */
  fills?: boolean;
  /** Its children are not painted beyond it. */
  clips?: boolean;
  fontSize?: number;
  bold?: boolean;
  centred?: boolean;
  color?: string;
  /** An SVG path on a 24 by 24 grid, stroked in `color`. */
  icon?: string;
  description?: string;
  tag?: string;
  role?: 'Button' | 'Checkbox' | 'ProgressBar';
  checked?: boolean;
  /** Typing changes this object, so the page must keep it. */
  field?: Field;
  focused?: boolean;
  scrolls?: boolean;
  onTap?: () => void;
  onLongPress?: () => void;
  onScroll?: (dp: number) => void;
  children?: Widget[];
}

export const DP = 3;
export const SCREEN: Box = [0, 0, 360, 800];
export const KEYBOARD_BOX: Box = [0, 500, 360, 300];
export const WIDTH_PX = SCREEN[2] * DP;
export const HEIGHT_PX = SCREEN[3] * DP;
export const DENSITY = 160 * DP;

/** @param scale the display's size as a share of the panel's */
export function pixelsOf([x, y, width, height]: Box, scale = 1): Rect {
  return scaleRect(rect(x, y, x + width, y + height), DP * scale);
}

export function shownValue({ value, password }: Field): string {
  return password ? '•'.repeat(value.length) : value;
}

export function holds([left, top, width, height]: Box, x: number, y: number): boolean {
  return x >= left && y >= top && x < left + width && y < top + height;
}

/** The innermost widget under a point that `fits`. */
export function widgetAt(
  widget: Widget,
  x: number,
  y: number,
  fits: (widget: Widget) => unknown,
): Widget | undefined {
  if (!holds(widget.box, x, y)) return undefined;
  const inner = widget.children?.map((child) => widgetAt(child, x, y, fits)).findLast(Boolean);
  return inner ?? (fits(widget) ? widget : undefined);
}

/** The first text in a widget, or else the first description. */
export function labelOf(widget: Widget | undefined): string | undefined {
  const first = (each: Widget, key: 'text' | 'description'): string | undefined =>
    each[key] ?? each.children?.map((child) => first(child, key)).find(Boolean);
  return widget && (first(widget, 'text') ?? first(widget, 'description'));
}

export function lowered(widget: Widget, by: number): Widget {
  const [x, y, width, height] = widget.box;
  const children = widget.children?.map((child) => lowered(child, by));
  return { ...widget, box: [x, y + by, width, height], children };
}
