import { GREEN, INK, MUTED, PAPER } from './kit';
import type { Widget } from './widget';

const LIGHT_INK = '#e6ede7';
const DARK: Record<string, string> = {
  [PAPER]: '#111814',
  [INK]: LIGHT_INK,
  [MUTED]: '#a3b2a8',
  [GREEN]: '#86cfa3',
  '#cfd3c6': '#46544a',
};
const CARD = '#1e2922';
const ON_ACCENT = '#10231a';

/** A pale tint at a quarter of its brightness. */
function dimmed(fill: string): string {
  return fill.replace(/[\da-f]{2}/g, (pair) =>
    (parseInt(pair, 16) >> 2).toString(16).padStart(2, '0'),
  );
}

/** A text colour that is not the theme's stays as it is, like one that an app hard-codes. */
export function darkened(widget: Widget): Widget {
  const { fill, outline, color = INK, children } = widget;
  return {
    ...widget,
    fill: fill && (fill === '#fff' ? CARD : (DARK[fill] ?? dimmed(fill))),
    outline: outline && (DARK[outline] ?? outline),
    color: color === '#fff' ? ON_ACCENT : (DARK[color] ?? color),
    children: children?.map(darkened),
  };
}
