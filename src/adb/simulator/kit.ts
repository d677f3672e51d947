import type { Navigator } from './app';
import type { Box, Field, Widget } from './widget';

export const INK = '#1d2a22';
export const MUTED = '#66746b';
export const GREEN = '#2f6b4a';
export const PAPER = '#f7f5ee';

export const ICONS = {
  back: 'M19 12H5m6-6-6 6 6 6',
  bag: 'M5 8h14l-1 12H6zM9 8V7a3 3 0 0 1 6 0v1',
  person: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-7 15-7 16 0',
  heart: 'M12 20C5 15 3 12 3 9a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 3-2 6-9 11',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  plant: 'M8 15h8l-1 6H9zM12 15V9M12 11C8 11 6 9 6 5c4 0 6 2 6 6M12 9c0-4 2-6 6-6 0 4-2 6-6 6',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  spinner: 'M12 3a9 9 0 1 1-9 9',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2',
};

type Style = Pick<Widget, 'color' | 'bold' | 'centred'>;

/** The painter fits the text to this width, so that tree and picture agree in any font. */
export function widthOf(text: string, fontSize: number): number {
  return Math.ceil(text.length * fontSize * 0.55);
}

export function label(text: string, x: number, y: number, fontSize: number, style?: Style): Widget {
  const box: Box = [x, y, widthOf(text, fontSize), Math.round(fontSize * 1.4)];
  return { box, text, fontSize, color: INK, ...style };
}

function centredLabel(
  text: string,
  [x, y, width, height]: Box,
  size: number,
  style: Style,
): Widget {
  const [left, top] = [x + (width - widthOf(text, size)) / 2, y + (height - size * 1.4) / 2];
  return label(text, left, top, size, { ...style, centred: true });
}

export function button(text: string, box: Box, onTap: () => void, tag?: string): Widget {
  const children = [centredLabel(text, box, 15, { color: '#fff', bold: true })];
  return { box, fill: GREEN, radius: box[3] / 2, role: 'Button', onTap, tag, children };
}

export function textButton(text: string, box: Box, onTap: () => void): Widget {
  const children = [centredLabel(text, box, 15, { color: GREEN, bold: true })];
  return { box, outline: '#cfd3c6', radius: box[3] / 2, role: 'Button', onTap, children };
}

export function chip(text: string, box: Box, checked: boolean, onTap: () => void): Widget {
  const look = checked ? { fill: INK } : { outline: '#cfd3c6' };
  const children = [centredLabel(text, box, 13, { color: checked ? '#fff' : INK })];
  return { box, radius: 10, role: 'Checkbox', checked, onTap, children, ...look };
}

export function iconButton(
  icon: string,
  description: string,
  x: number,
  y: number,
  onTap: () => void,
): Widget {
  const children: Widget[] = [{ box: [x + 12, y + 12, 24, 24], icon, description, color: INK }];
  return { box: [x, y, 48, 48], role: 'Button', onTap, children };
}

export function topBar(navigator: Navigator, title: string): Widget[] {
  return [
    iconButton(ICONS.back, 'Back', 4, 40, () => navigator.back()),
    label(title, 56, 50, 20, { bold: true }),
  ];
}

export function artwork(icon: string, description: string, box: Box, fill: string): Widget {
  return { box, fill, radius: 14, icon, color: GREEN, description };
}

export function textField(hint: string, y: number, field: Field): Widget {
  const children = [label(hint, 32, y + 8, 12, { color: MUTED })];
  return {
    box: [16, y, 328, 60],
    fill: '#fff',
    outline: '#cfd3c6',
    radius: 12,
    field,
    children,
  };
}
