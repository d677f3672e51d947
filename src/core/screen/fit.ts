import { InputError } from '../errors';
import type { Rect, Root, SemanticsNode } from '../schema/node';
import { areaOf, encloses, frameOf, rect, scaleRect, sizeOf, union, type Size } from './geometry';

/** Older builds clip the root to the display without its system bars. */
const LEAST_COVERAGE = 0.85;
const ROUNDING = 1.01;

function placeRoots(roots: Root[], place: (box: Rect) => Rect): Root[] {
  const placed = (node: SemanticsNode): SemanticsNode => ({
    ...node,
    boundsInWindow: place(node.boundsInWindow),
  });
  return roots.map((root) => ({
    ...root,
    boundsInWindow: place(root.boundsInWindow),
    mergedNodes: root.mergedNodes.map(placed),
    unmergedNodes: root.unmergedNodes.map(placed),
  }));
}

export function scaleRoots(roots: Root[], factor: number): Root[] {
  return factor === 1 ? roots : placeRoots(roots, (box) => scaleRect(box, factor));
}

/** Takes roots from a window's own pixels to the display's. */
export function rootsInWindow(roots: Root[], { left: x, top: y }: Rect): Root[] {
  return placeRoots(roots, ({ left, top, right, bottom }) =>
    rect(left + x, top + y, right + x, bottom + y),
  );
}

/** Drops the elements that lie wholly behind `cover`, so that a click on it picks none of them. */
export function withoutCovered(roots: Root[], cover: Rect): Root[] {
  const seen = ({ boundsInWindow }: SemanticsNode): boolean => !encloses(cover, boundsInWindow);
  return roots.map((root) => ({
    ...root,
    mergedNodes: root.mergedNodes.filter(seen),
    unmergedNodes: root.unmergedNodes.filter(seen),
  }));
}

/**
 * The factor that puts a dump on a picture. A dump does not state the screen's size, and its root
 * may be a dialog or lack the system bars, so the factor comes from the edges that the root reaches.
 */
export function scaleToFit(roots: Root[], picture: Size): number {
  const windows = roots.map((root) => root.boundsInWindow).filter((box) => areaOf(box) > 0);
  if (windows.length === 0) throw new InputError('Its window has no size. Dump the screen again.');
  const box = windows.reduce(union);
  const { width, height } = picture;

  const isDialog = box.left > 0 && box.top > 0;
  const reachesEdge = box.right === width || box.bottom === height;
  if (encloses(frameOf(picture), box) && (reachesEdge || isDialog)) return 1;

  const covers = (share: number, least: number): boolean => share >= least && share <= ROUNDING;
  // In landscape the navigation bar may take width instead of height.
  const byHeight = height / box.bottom;
  const sideways = width > height && !isDialog;
  if (sideways && covers((box.right * byHeight) / width, LEAST_COVERAGE)) return byHeight;
  // A full-width window and a centred dialog both have equal margins left and right.
  const byWidth = width / (box.left + box.right);
  // A narrow window may be a menu anywhere, whose margins say nothing.
  const centred = !isDialog || (sizeOf(box).width * byWidth) / Math.min(width, height) > 0.6;
  if (centred && covers((box.bottom * byWidth) / height, isDialog ? 0.5 : LEAST_COVERAGE))
    return byWidth;

  const dumped = sizeOf(box);
  const turned = dumped.width > dumped.height !== width > height;
  throw new InputError(
    `It covers ${dumped.width}×${dumped.height} and the picture is ${width}×${height}, a different shape. ` +
      (turned
        ? 'The phone was turned between the two. Take both again.'
        : 'Use the uncropped screenshot from the same phone.'),
  );
}
