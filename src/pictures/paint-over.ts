import { hiddenBoxes } from '../core/privacy/cover';
import type { Rect } from '../core/schema/node';
import type { Screen } from '../core/schema/screen';
import { canvasWith } from './canvas';

const painted = new WeakMap<Blob, string>();

/** The picture with its password fields and covers painted out. One that needs nothing is returned as it is. */
export async function paintOver(picture: Blob, screen: Screen): Promise<Blob> {
  const boxes = hiddenBoxes(screen);
  const key = JSON.stringify(boxes);
  if (boxes.length === 0 || painted.get(picture) === key) return picture;
  const covered = await paintBoxes(picture, boxes);
  painted.set(covered, key);
  return covered;
}

export async function paintBoxes(picture: Blob, boxes: Rect[]): Promise<Blob> {
  const context = canvasWith(await createImageBitmap(picture));
  const textSize = Math.min(context.canvas.width, context.canvas.height) / 30;
  Object.assign(context, {
    font: `500 ${textSize}px system-ui, sans-serif`,
    textAlign: 'center',
    textBaseline: 'middle',
  });
  for (const { left, top, right, bottom } of boxes) {
    const x = Math.floor(left);
    const y = Math.floor(top);
    const width = Math.ceil(right) - x;
    const height = Math.ceil(bottom) - y;
    if (width <= 0 || height <= 0) continue;
    Object.assign(context, { fillStyle: '#5c5a55' }).fillRect(x, y, width, height);
    // An agent must not take the patch for a part of the app.
    if (width > textSize * 5 && height > textSize * 1.2)
      Object.assign(context, { fillStyle: '#fff' }).fillText(
        'Covered',
        x + width / 2,
        y + height / 2,
      );
  }
  return context.canvas.convertToBlob();
}
