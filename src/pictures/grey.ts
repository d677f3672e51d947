import { GREY_SIDE, type Grey } from '../core/picture/grey';
import type { Size } from '../core/screen/geometry';
import { canvasWith } from './canvas';

/**
 * A phone's picture, small and grey.
 * @param whole of the source, which may have bars around a picture of the shape of `shown`
 */
export async function greyOf(source: ImageBitmapSource, whole: Size, shown = whole): Promise<Grey> {
  const scale = GREY_SIDE / Math.min(shown.width, shown.height);
  const width = Math.round(shown.width * scale);
  const height = Math.round(shown.height * scale);
  const fit = Math.min(whole.width / shown.width, whole.height / shown.height);
  const bitmap = await createImageBitmap(
    source,
    (whole.width - shown.width * fit) / 2,
    (whole.height - shown.height * fit) / 2,
    shown.width * fit,
    shown.height * fit,
    { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' },
  );
  const { data: colours } = canvasWith(bitmap).getImageData(0, 0, width, height);
  const data = new Uint8Array(width * height);
  for (let at = 0; at < data.length; at++) {
    const red = 4 * at;
    data[at] =
      0.3 * (colours[red] ?? 0) + 0.59 * (colours[red + 1] ?? 0) + 0.11 * (colours[red + 2] ?? 0);
  }
  return { width, height, data };
}
