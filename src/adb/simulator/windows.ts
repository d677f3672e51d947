import type { Desktop } from './desktop';
import { button, label, MUTED } from './kit';
import type { Settings } from './settings';
import { SCREEN, type Box, type Widget } from './widget';

export const DIALOG_BOX: Box = [32, 300, 296, 168];
export const KEYBOARD_BOX: Box = [0, 500, 360, 300];
const LOWER_HALF: Box = [0, 400, 360, 400];

export function displayBox({ landscape }: Settings): Box {
  return landscape ? [0, 0, SCREEN[3], SCREEN[2]] : SCREEN;
}

export function appBox(settings: Settings): Box {
  return settings.split ? LOWER_HALF : displayBox(settings);
}

function lowered(widget: Widget, by: number): Widget {
  const [x, y, width, height] = widget.box;
  const children = widget.children?.map((child) => lowered(child, by));
  return { ...widget, box: [x, y + by, width, height], children };
}

function appWidget(desktop: Desktop, settings: Settings): Widget {
  const box = appBox(settings);
  return { ...lowered(desktop.screen(), box[1]), box };
}

function dialogWidget(settings: Settings): Widget {
  const children = [
    label('Empty your cart?', 56, 324, 20, { bold: true }),
    button('Keep', [208, 400, 96, 44], () => (settings.dialog = false)),
  ];
  return { box: DIALOG_BOX, fill: '#fff', radius: 24, children };
}

/** The one window that accessibility describes. */
export function focusedWidget(desktop: Desktop, settings: Settings): Widget {
  return settings.dialog ? dialogWidget(settings) : appWidget(desktop, settings);
}

export function wholeScreen(desktop: Desktop, settings: Settings): Widget {
  const { split, keyboard, dialog } = settings;
  const box = displayBox(settings);
  const app = appWidget(desktop, settings);
  const children: Widget[] = [app];
  if (split) children.push(label('Another app', 120, 190, 18, { color: MUTED }));
  if (keyboard)
    children.push({ box: KEYBOARD_BOX, fill: '#dfe1e5', text: 'Keyboard', centred: true });
  if (dialog) children.push({ box, fill: '#0007' }, dialogWidget(settings));
  return children.length > 1 ? { box, fill: '#e6e4dc', children } : app;
}
