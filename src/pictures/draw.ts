import type { Marker } from '../core/handoff/markers';
import { markedTargetOf } from '../core/marks/marked-target';
import type { Point, Rect } from '../core/schema/node';
import type { Screen } from '../core/schema/screen';
import { sizeOf } from '../core/screen/geometry';
import { blankCanvas, canvasWith } from './canvas';

export async function cropPictures(
  picture: Blob,
  boxes: [path: string, box: Rect][],
): Promise<Map<string, Blob>> {
  const crops = new Map<string, Blob>();
  if (boxes.length === 0) return crops;
  const bitmap = await createImageBitmap(picture);
  for (const [path, box] of boxes) {
    const context = blankCanvas(sizeOf(box));
    context.drawImage(bitmap, -box.left, -box.top);
    crops.set(path, await context.canvas.convertToBlob());
  }
  bitmap.close();
  return crops;
}

/** The picture with each marker's outline, number and marks. */
export async function drawPins(picture: Blob, screen: Screen, markers: Marker[]): Promise<Blob> {
  const { drawingOf, MARK_COLOUR, PIN_COLOUR } = await import('../core/marks/drawing');
  const context = canvasWith(await createImageBitmap(picture));
  const radius = Math.max(8, Math.min(context.canvas.width, context.canvas.height) / 30);
  const line = radius / 6;
  const targets = markers.map(({ item, number }) => ({ target: markedTargetOf(item), number }));
  const { lines, badges, tags } = drawingOf(screen, targets, radius);

  const fill = (fillStyle: string, box: Rect): void => {
    context.beginPath();
    context.roundRect(box.left, box.top, sizeOf(box).width, sizeOf(box).height, line);
    Object.assign(context, { fillStyle }).fill();
  };
  const write = ({ text, at, fontSize }: { text: string; at: Point; fontSize: number }): void => {
    Object.assign(context, { fillStyle: '#fff', font: `600 ${fontSize}px system-ui, sans-serif` });
    context.fillText(text, at.xInWindow, at.yInWindow + fontSize / 14);
  };
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });

  for (const isHalo of [true, false]) {
    for (const { points, colour, dashed } of lines) {
      context.beginPath();
      for (const { xInWindow, yInWindow } of points) context.lineTo(xInWindow, yInWindow);
      context.setLineDash(dashed && !isHalo ? [3 * line, 2 * line] : []);
      context.lineWidth = isHalo ? 2 * line : line;
      Object.assign(context, { strokeStyle: isHalo ? '#fff' : colour }).stroke();
    }
  }
  context.setLineDash([]);
  context.strokeStyle = '#fff';
  for (const tag of tags) {
    fill(MARK_COLOUR, tag.box);
    if (tag.swatch) {
      fill(tag.swatch.colour, tag.swatch.box);
      Object.assign(context, { lineWidth: line / 2 }).stroke();
    }
    write(tag);
  }
  for (const badge of badges) {
    context.beginPath();
    context.arc(badge.at.xInWindow, badge.at.yInWindow, radius - line / 2, 0, Math.PI * 2);
    Object.assign(context, { fillStyle: PIN_COLOUR, lineWidth: line }).fill();
    context.stroke();
    write(badge);
  }
  return context.canvas.convertToBlob();
}
