import type { Rect } from '../../../core/schema/node';
import { clamp, intersection, sizeOf, type Size } from '../../../core/screen/geometry';
import { SIDE_ROOM } from './drawn-pin';

/** In the window's CSS pixels. */
export interface CommentPlace {
  left: number;
  top: number;
  width: number;
  maxHeight: number;
  /** It lies on the picture, so it must give way to the pointer's tools. */
  onPicture: boolean;
}

const NARROWEST = 232;
const WIDEST = 300;
const LOWEST = 116;
const GAP = 14;
const EDGE = 8;
/** A number lies outside its box. */
const BADGE = 24;
const SMALLEST_STAGE = { width: 420, height: 320 };
/** In a narrower stage, the comment would hide too much of the picture. */
const ROOMY_WIDTH = 600;

function isCramped({ width, height }: Size): boolean {
  return width < SMALLEST_STAGE.width || height < SMALLEST_STAGE.height;
}

/** How far left of the middle the picture stands, so that a comment fits beside it. */
export function pictureShift(stage: Size, pictureWidth: number, margin: number): number {
  const side = (stage.width - pictureWidth) / 2;
  const shift = NARROWEST + SIDE_ROOM + EDGE + 1 - side;
  return shift > 0 && shift <= side - margin && !isCramped(stage) ? shift : 0;
}

/**
 * Where a comment of this height floats: off the picture and level with its target, or else on the
 * picture next to the target. Nothing if it has to dock in the panel.
 */
export function placeComment(
  stage: Rect,
  picture: Rect,
  target: Rect,
  height: number,
): CommentPlace | undefined {
  if (isCramped(sizeOf(stage))) return undefined;
  const top = stage.top + EDGE;
  const bottom = stage.bottom - EDGE;
  const left = stage.left + EDGE;
  const right = stage.right - EDGE;

  function around(box: Rect, gap: number, onPicture: boolean): CommentPlace | undefined {
    const level = Math.max(top, Math.min(target.top - EDGE, bottom - height));
    const beside = { top: level, maxHeight: bottom - top, onPicture };
    const after = Math.min(WIDEST, right - box.right - gap);
    if (after >= NARROWEST) return { ...beside, left: box.right + gap, width: after };
    const before = Math.min(WIDEST, box.left - gap - left);
    if (before >= NARROWEST) return { ...beside, left: box.left - gap - before, width: before };

    const inLine = { left: clamp(target.left, left, right - WIDEST), width: WIDEST, onPicture };
    const below = bottom - box.bottom - gap;
    if (below >= LOWEST) return { ...inLine, top: box.bottom + gap, maxHeight: below };
    const above = box.top - gap - top;
    if (above < LOWEST) return undefined;
    return { ...inLine, top: box.top - gap - Math.min(height, above), maxHeight: above };
  }

  const shown = intersection(target, stage);
  const inView = shown.right > shown.left && shown.bottom > shown.top;
  const roomy = sizeOf(stage).width >= ROOMY_WIDTH;
  return (
    around(picture, SIDE_ROOM, false) ??
    (roomy && inView ? around(shown, GAP + BADGE, true) : undefined)
  );
}
