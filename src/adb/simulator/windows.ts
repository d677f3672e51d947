import type { Desktop } from './desktop';
import { button, label, MUTED } from './kit';
import type { Settings } from './settings';
import { LOCK_SCREEN } from './system-apps';
import { KEYBOARD_BOX, lowered, SCREEN, type Box, type Widget } from './widget';

const DIALOG_BOX: Box = [32, 300, 296, 168];
/** How far from each side a swipe is Back, in dp. */
export const BACK_EDGE = 24;
const LOWER_HALF: Box = [0, 400, 360, 400];

export function displayBox({ landscape }: Settings): Box {
  return landscape ? [0, 0, SCREEN[3], SCREEN[2]] : SCREEN;
}

export function appBox(settings: Settings): Box {
  return settings.split ? LOWER_HALF : displayBox(settings);
}

export function navigationBox(settings: Settings): Box {
  const [, , width, height] = displayBox(settings);
  const bar = settings.gestural ? 16 : 40;
  return [0, height - bar, width, bar];
}

function appWidget(desktop: Desktop, settings: Settings): Widget {
  const box = appBox(settings);
  return { ...lowered(desktop.screen(), box[1]), box };
}

/** The app's own dialog, or the one that the setting puts over any screen. */
export function dialogWidget(desktop: Desktop, settings: Settings): Widget | undefined {
  if (!settings.dialog) return desktop.dialog();
  const children = [
    label('Empty your cart?', 56, 324, 20, { bold: true }),
    button('Keep', [208, 400, 96, 44], () => (settings.dialog = false)),
  ];
  return { box: DIALOG_BOX, fill: '#fff', radius: 24, children };
}

/** The one window that accessibility describes. */
export function focusedWidget(desktop: Desktop, settings: Settings): Widget {
  if (settings.locked) return LOCK_SCREEN;
  return dialogWidget(desktop, settings) ?? appWidget(desktop, settings);
}

export function wholeScreen(desktop: Desktop, settings: Settings): Widget {
  const { split, keyboard, locked } = settings;
  if (locked) return LOCK_SCREEN;
  const dialog = dialogWidget(desktop, settings);
  const box = displayBox(settings);
  const app = appWidget(desktop, settings);
  const children: Widget[] = [app];
  if (split) children.push(label('Another app', 120, 190, 18, { color: MUTED }));
  if (keyboard)
    children.push({ box: KEYBOARD_BOX, fill: '#dfe1e5', text: 'Keyboard', centred: true });
  if (dialog) children.push({ box, fill: '#0007' }, dialog);
  return children.length > 1 ? { box, fill: '#e6e4dc', children } : app;
}
