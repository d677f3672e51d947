import type { Size } from '../screen/geometry';

/** A picture with one byte for each pixel. */
export interface Grey extends Size {
  data: Uint8Array;
}

/** A phone's picture is scaled to this many pixels on its shorter side, about one for each dp. */
export const GREY_SIDE = 360;
