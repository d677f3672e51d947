import { GREEN, INK, MUTED } from './kit';
import { DP, shownValue, type Widget } from './widget';

type Pen = OffscreenCanvasRenderingContext2D;

function font(size: number, bold = false): string {
  return `${bold ? 600 : 400} ${size}px Roboto, system-ui, sans-serif`;
}

function paintIcon(
  pen: Pen,
  { box: [x, y, width, height], icon, color = INK, fill }: Widget,
): void {
  const side = fill ? Math.min(width, height) * 0.62 : width;
  pen.save();
  pen.translate(x + (width - side) / 2, y + (height - side) / 2);
  pen.scale(side / 24, side / 24);
  pen.strokeStyle = color;
  pen.lineWidth = fill ? 1.1 : 1.8;
  pen.lineCap = pen.lineJoin = 'round';
  pen.stroke(new Path2D(icon));
  pen.restore();
}

function paintWidget(pen: Pen, widget: Widget): void {
  const [x, y, width, height] = widget.box;
  pen.save();
  pen.beginPath();
  pen.roundRect(x, y, width, height, widget.radius ?? 0);
  if (widget.scrolls || widget.clips) pen.clip();
  pen.fillStyle = widget.fill ?? 'transparent';
  pen.strokeStyle = (widget.focused ? GREEN : widget.outline) ?? 'transparent';
  pen.fill();
  pen.stroke();
  if (widget.icon) paintIcon(pen, widget);
  pen.fillStyle = widget.color ?? INK;
  pen.font = font(widget.fontSize ?? 16, widget.bold);
  pen.textAlign = widget.centred ? 'center' : 'left';
  const anchor = widget.centred ? x + width / 2 : x;
  const lines = widget.lines ?? (widget.text ? [widget.text] : []);
  if (widget.fills) {
    const gaps = lines.map((line) => (width - pen.measureText(line).width) / line.length);
    pen.letterSpacing = `${Math.max(0, Math.min(...gaps))}px`;
  }
  for (const [at, line] of lines.entries())
    pen.fillText(line, anchor, y + (height * (at + 0.5)) / lines.length + 1, width);
  if (widget.field) pen.fillText(shownValue(widget.field), x + 16, y + height - 20);
  for (const child of widget.children ?? []) paintWidget(pen, child);
  pen.restore();
}

/** Its status bar says that it is simulated, wherever the picture ends up. */
export function drawScreen(screen: Widget): OffscreenCanvas {
  const [, , width, height] = screen.box;
  const canvas = new OffscreenCanvas(width * DP, height * DP);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as Pen;
  pen.scale(DP, DP);
  pen.textBaseline = 'middle';
  paintWidget(pen, screen);
  pen.font = font(12, true);
  pen.fillStyle = MUTED;
  pen.fillText('9:30', 16, 18);
  pen.textAlign = 'right';
  pen.fillText('Simulated phone', width - 16, 18);
  paintWidget(pen, { box: [width / 2 - 54, height - 14, 108, 4], fill: MUTED, radius: 2 });
  return canvas;
}

/** The screen as a PNG. */
export async function paintScreen(screen: Widget): Promise<Uint8Array> {
  return new Uint8Array(await (await drawScreen(screen).convertToBlob()).arrayBuffer());
}
