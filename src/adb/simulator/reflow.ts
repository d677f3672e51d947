// Pages are written for the default display. This lays them out for any other, as a column would.
import { darkened } from './dark-theme';
import { widthOf } from './kit';
import type { Settings } from './settings';
import { DENSITY, lowered, SCREEN, type Box, type Widget } from './widget';

const MARGIN = 16;
/** What begins above this is the top bar, and what begins below that stays at the bottom. */
const BODY_TOP = 92;
const FOOTER_TOP = 630;

const GERMAN: Record<string, string> = {
  All: 'Alle',
  'Easy care': 'Pflegeleicht',
  'Under €20': 'Unter 20 €',
  'Add to cart': 'In den Warenkorb',
  'Care guide': 'Pflegeanleitung',
  'Your cart': 'Dein Warenkorb',
  'Check out': 'Zur Kasse',
  'Sign in': 'Anmelden',
  'Welcome back': 'Willkommen zurück',
  'Forgot your password?': 'Passwort vergessen?',
};

interface Layout {
  /** In dp. */
  width: number;
  height: number;
  fontScale: number;
  german: boolean;
}

const bottomOf = ({ box }: Widget): number => box[1] + box[3];

function wrapped(text: string, fontSize: number, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, fontSize) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** As from Android 14, large text grows less than small text. */
function resizedText(widget: Widget, room: number, { fontScale, german }: Layout): Widget {
  const { box, text: english = '', fontSize: size = 16 } = widget;
  const text = (german && GERMAN[english]) || english;
  const fontSize = size + Math.min(size, 14) * (fontScale - 1);
  const lines = wrapped(text, fontSize, room);
  const width = Math.max(...lines.map((line) => widthOf(line, fontSize)));
  const height = Math.round((box[3] * fontSize) / size) * lines.length;
  return {
    ...widget,
    text,
    fontSize,
    lines,
    fills: fontScale > 1,
    box: [box[0], box[1], width, height],
  };
}

/** Moves each widget down by what those above it have grown. */
function stacked(before: Widget[], after: Widget[]): Widget[] {
  const placed = new Map<Widget, Widget>();
  for (const old of before.toSorted((a, b) => a.box[1] - b.box[1])) {
    const growths = [...placed]
      .filter(([other]) => bottomOf(other) <= old.box[1])
      .map(([other, now]) => bottomOf(now) - bottomOf(other));
    const widget = after[before.indexOf(old)] ?? old;
    placed.set(old, lowered(widget, growths.length > 0 ? Math.max(...growths) : 0));
  }
  return before.map((old) => placed.get(old) ?? old);
}

function growthOf(before: Widget[], after: Widget[]): number {
  return Math.max(0, ...after.map(bottomOf)) - Math.max(0, ...before.map(bottomOf));
}

/** A widget in a parent that has gone from one box to another of the same top. */
function fitted(widget: Widget, was: Box, now: Box, layout: Layout, wraps: boolean): Widget {
  const [x, y, width, height] = widget.box;
  const left = x - was[0];
  const wider = now[2] - was[2];
  if (widget.text) {
    const room = wraps && !widget.centred ? now[2] - left - MARGIN : Infinity;
    const text = resizedText(widget, room, layout);
    const [, , across, down] = text.box;
    const box: Box = widget.centred
      ? [now[0] + (now[2] - across) / 2, y + (height - down) / 2, across, down]
      : [now[0] + left, y, across, down];
    return { ...text, box };
  }
  const fills = width >= 0.8 * was[2];
  const trails = left > was[2] / 2 && width <= 48;
  const central = !fills && Math.abs(2 * left + width - was[2]) < 1 && !widget.role;
  const box: Box = [
    now[0] + left + (trails ? wider : central ? wider / 2 : 0),
    y,
    fills ? width + wider : width,
    widget.icon ? Math.min(height, 0.42 * layout.height) : height,
  ];
  if (!widget.children) return { ...widget, box };
  const inner = widget.children.map((child) => fitted(child, widget.box, box, layout, false));
  // A button or a chip has a fixed size, and cuts off a label that outgrows it.
  if (widget.role) return { ...widget, box, children: inner, clips: true };
  const column = stacked(widget.children, inner);
  const growth = widget.scrolls ? 0 : Math.max(0, growthOf(widget.children, column));
  box[3] += growth;
  // A row keeps its picture and its button in the middle of its height.
  const children = column.map((child) => (child.text ? child : lowered(child, growth / 2)));
  return { ...widget, box, children, clips: true };
}

function zoomed(widget: Widget, factor: number): Widget {
  const { box, fontSize, radius, children } = widget;
  return {
    ...widget,
    box: box.map((value) => Math.round(value * factor * 3) / 3) as Box,
    fontSize: fontSize && fontSize * factor,
    radius: radius && radius * factor,
    children: children?.map((child) => zoomed(child, factor)),
  };
}

/** Widgets are in the panel's units, so a layout in larger dp is zoomed to them. */
function adapted(
  window: Widget,
  { configuration, appIgnores }: Settings,
  layOut: (layout: Layout) => Widget,
): Widget {
  const { night, density, landscape, locale } = configuration;
  const fontScale = appIgnores.includes('text') ? 1 : configuration.fontScale;
  const zoom = density / DENSITY;
  const sides = SCREEN.slice(2).map((side) => side / zoom);
  const [width = 0, height = 0] = landscape ? sides.toReversed() : sides;
  const german = locale.startsWith('de');
  const asWritten = zoom === 1 && fontScale === 1 && !landscape && !german;
  const laidOut = asWritten ? window : zoomed(layOut({ width, height, fontScale, german }), zoom);
  return night && !appIgnores.includes('dark') ? darkened(laidOut) : laidOut;
}

/** @param scrolls whether the page's body scrolls once it no longer fits */
export function adaptedScreen(window: Widget, settings: Settings, scrolls: boolean): Widget {
  return adapted(window, settings, (layout) => {
    const box: Box = [0, 0, layout.width, layout.height];
    const fit = (widgets: Widget[]): Widget[] =>
      stacked(
        widgets,
        widgets.map((widget) => fitted(widget, SCREEN, box, layout, true)),
      );
    const all = window.children ?? [];
    const written = all.filter((widget) => widget.box[1] >= FOOTER_TOP);
    const grown = fit(written);
    const rise = SCREEN[3] - layout.height + growthOf(written, grown);
    const footer = grown.map((widget) => lowered(widget, -rise));
    const end = Math.min(layout.height - 24, ...footer.map((widget) => widget.box[1] - 8));

    const upper = fit(all.filter((widget) => !written.includes(widget))).map((widget): Widget => {
      const [x, y, width] = widget.box;
      return widget.scrolls ? { ...widget, box: [x, y, width, Math.max(0, end - y)] } : widget;
    });
    if (!scrolls || upper.every((widget) => bottomOf(widget) <= end))
      return { ...window, box, children: [...upper, ...footer] };
    const body = upper.filter((widget) => widget.box[1] >= BODY_TOP);
    const top = Math.min(...body.map((widget) => widget.box[1])) - 4;
    const list: Widget = { box: [0, top, layout.width, end - top], scrolls: true, children: body };
    const bar = upper.filter((widget) => !body.includes(widget));
    return { ...window, box, children: [...bar, list, ...footer] };
  });
}

/** A dialog keeps its width, and stays in the middle. */
export function adaptedDialog(window: Widget, settings: Settings): Widget {
  return adapted(window, settings, (layout) => {
    const [, y, width, height] = window.box;
    const box: Box = [(layout.width - width) / 2, y, width, height];
    const written = window.children ?? [];
    const inner = written.map((child) => fitted(child, window.box, box, layout, true));
    const children = stacked(written, inner);
    box[3] += growthOf(written, children);
    return lowered({ ...window, box, children }, (layout.height - box[3]) / 2 - y);
  });
}
