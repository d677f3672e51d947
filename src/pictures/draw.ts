import type { Marker } from '../core/handoff/markers';
import type { Point, Rect } from '../core/schema/node';
import { clamp, distance, point, sizeOf } from '../core/screen/geometry';
import { blankCanvas, canvasWith } from './canvas';

const PIN_COLOUR = '#d23c0c';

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

/** The picture with each marker's outline and number. */
export async function drawPins(picture: Blob, markers: Marker[]): Promise<Blob> {
  const context = canvasWith(await createImageBitmap(picture));
  const { width, height } = context.canvas;
  const radius = Math.max(8, Math.min(width, height) / 30);
  const line = radius / 6;

  for (const { item } of markers) {
    const box = item.target.boundsInWindow;
    const outline = [box.left, box.top, sizeOf(box).width, sizeOf(box).height] as const;
    Object.assign(context, { strokeStyle: '#fff', lineWidth: line * 2 }).strokeRect(...outline);
    Object.assign(context, { strokeStyle: PIN_COLOUR, lineWidth: line }).strokeRect(...outline);
  }

  const taken: Point[] = [];
  context.font = `600 ${radius * 1.15}px system-ui, sans-serif`;
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', strokeStyle: '#fff' });
  for (const { item, number } of markers) {
    const { left, top } = item.target.boundsInWindow;
    const at = point(clamp(left, radius, width - radius), clamp(top, radius, height - radius));
    // Pins that share a corner stand side by side, so that no number hides another.
    const aside = at.xInWindow < width / 2 ? radius : -radius;
    while (taken.some((other) => distance(other, at) < radius * 2)) at.xInWindow += aside;
    taken.push(at);
    context.beginPath();
    context.arc(at.xInWindow, at.yInWindow, radius, 0, Math.PI * 2);
    Object.assign(context, { fillStyle: PIN_COLOUR }).fill();
    context.stroke();
    Object.assign(context, { fillStyle: '#fff' }).fillText(
      String(number),
      at.xInWindow,
      at.yInWindow + line / 2,
    );
  }
  return context.canvas.convertToBlob();
}
