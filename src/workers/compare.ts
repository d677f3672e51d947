import { carryPins } from '../core/draft/recapture';
import { changesBetween, commonScale } from '../core/element/changes';
import { alignScreens, refind, type Refound } from '../core/element/refind';
import { changedShare } from '../core/picture/difference';
import { hiddenBoxes } from '../core/privacy/cover';
import { followCovers } from '../core/privacy/follow-covers';
import type { Item } from '../core/schema/item';
import type { Rect } from '../core/schema/node';
import type { Screen } from '../core/schema/screen';
import type { Target } from '../core/schema/target';
import type { Verification } from '../core/schema/verification';
import { fitInside, overlapArea, sizeOf } from '../core/screen/geometry';
import { canvasSize, findError } from '../core/screen/screen';
import { exposeToPage } from './expose';

export interface Pictured {
  screen: Screen;
  picture?: Blob;
}

export type Finding = Pick<
  Verification,
  'verdict' | 'score' | 'reasons' | 'boundsInWindow' | 'changes' | 'changedPixelShare'
>;

/** Lays the two targets on each other by their corners. Where only one reaches, the pixels differ. */
function pixelShare(crops: [ImageBitmap, Rect, scale: number][]): number {
  const sizes = crops.map(([, box, scale]) =>
    [sizeOf(box).width * scale, sizeOf(box).height * scale].map(Math.round),
  );
  const [width = 1, height = 1] = [0, 1].map((side) =>
    Math.max(1, ...sizes.map((size) => size[side] ?? 0)),
  );
  const [a, b] = crops.map(([bitmap, box], at) => {
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    const [drawnWidth = 0, drawnHeight = 0] = sizes[at] ?? [];
    pen?.drawImage(
      bitmap,
      box.left,
      box.top,
      sizeOf(box).width,
      sizeOf(box).height,
      0,
      0,
      drawnWidth,
      drawnHeight,
    );
    return pen?.getImageData(0, 0, width, height).data;
  });
  return a && b ? changedShare(a, b) : 0;
}

/** A secure window's picture is black, and would look the same whatever changed. */
async function bitmapOf({ screen, picture }: Pictured): Promise<ImageBitmap | undefined> {
  return picture && !findError(screen, 'SECURE_WINDOW')
    ? createImageBitmap(picture).catch(() => undefined)
    : undefined;
}

const api = {
  carryPins,
  followCovers,

  refind: (before: Screen, after: Screen, target: Target): Refound =>
    refind(alignScreens(before, after), target),

  /**
   * What became of each item. Nothing if the later capture shows another screen.
   * @param byEye pairs the two even though one has no tree
   */
  async compare(
    before: Pictured,
    after: Pictured,
    items: Pick<Item, 'target' | 'selectedNode'>[],
    byEye: boolean,
  ): Promise<Finding[] | undefined> {
    const alignment = alignScreens(before.screen, after.screen);
    if (!alignment.comparable && byEye)
      return items.map(() => ({ verdict: 'by_eye', reasons: [], changes: [] }));
    if (!alignment.sameScreen) return undefined;
    const [was, now] = await Promise.all([bitmapOf(before), bitmapOf(after)]);
    const scale = commonScale(before.screen, after.screen);
    const findings = items.map(({ target, selectedNode }): Finding => {
      const { verdict, score, reasons, node, bounds } = refind(alignment, target);
      if (!bounds) return { verdict, score, reasons, changes: [] };
      const [from, to] = [target.boundsInWindow, fitInside(bounds, canvasSize(after.screen))];
      const hidden = hiddenBoxes(before.screen).some((box) => overlapArea(box, from) > 0);
      return {
        verdict,
        score,
        reasons,
        boundsInWindow: to,
        changes: changesBetween(
          { screen: before.screen, bounds: from, node: selectedNode },
          { screen: after.screen, bounds: to, node },
        ),
        changedPixelShare: hidden
          ? undefined
          : was &&
            now &&
            pixelShare([
              [was, from, 1],
              [now, to, scale.after / scale.before],
            ]),
      };
    });
    for (const bitmap of [was, now]) bitmap?.close();
    return findings;
  },
};

export type CompareWorker = typeof api;

exposeToPage(api);
