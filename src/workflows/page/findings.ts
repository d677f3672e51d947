import { changesBetween, commonScale } from '../../core/element/changes';
import { alignScreens, refind } from '../../core/element/refind';
import { hiddenBoxes } from '../../core/privacy/cover';
import type { Item } from '../../core/schema/item';
import type { Rect } from '../../core/schema/node';
import type { Screen } from '../../core/schema/screen';
import type { Verification } from '../../core/schema/verification';
import { fitInside, overlapArea } from '../../core/screen/geometry';
import { canvasSize, findError } from '../../core/screen/screen';

export interface Capture {
  screen: Screen;
  picture?: Blob;
}

/** What became of an item's target. */
export type Finding = Pick<
  Verification,
  'verdict' | 'score' | 'reasons' | 'boundsInWindow' | 'changes' | 'changedPixelShare'
>;

type ChangedPixels = (
  pictures: [Blob, Blob],
  boxes: [Rect, Rect][],
  scale: number,
) => Promise<number[]>;

/** A secure window's picture is black, and would look the same whatever changed. */
function usablePicture({ screen, picture }: Capture): Blob | undefined {
  return findError(screen, 'SECURE_WINDOW') ? undefined : picture;
}

/**
 * A finding for each item. Nothing if the later capture shows another screen.
 * @param byEye pairs the two even though one has no tree
 */
export async function compareCaptures(
  changedPixels: ChangedPixels,
  before: Capture,
  after: Capture,
  items: Item[],
  byEye: boolean,
): Promise<Finding[] | undefined> {
  const alignment = alignScreens(before.screen, after.screen);
  if (!alignment.comparable && byEye)
    return items.map(() => ({ verdict: 'by_eye', reasons: [], changes: [] }));
  if (alignment.screenMatch.verdict !== 'same') return undefined;

  const uncovered = new Map<Finding, [Rect, Rect]>();
  const findings = items.map(({ target, selectedNode }): Finding => {
    const { verdict, score, reasons, node, bounds } = refind(alignment, target);
    if (!bounds) return { verdict, score, reasons, changes: [] };
    const from = target.boundsInWindow;
    const to = fitInside(bounds, canvasSize(after.screen));
    const changes = changesBetween(
      { screen: before.screen, bounds: from, node: selectedNode },
      { screen: after.screen, bounds: to, node },
    );
    const finding = { verdict, score, reasons, boundsInWindow: to, changes };
    if (hiddenBoxes(before.screen).every((box) => overlapArea(box, from) === 0))
      uncovered.set(finding, [from, to]);
    return finding;
  });

  const [was, now] = [before, after].map(usablePicture);
  if (!was || !now) return findings;
  const scale = commonScale(before.screen, after.screen);
  const boxes = [...uncovered.values()];
  const shares = await changedPixels([was, now], boxes, scale.after / scale.before);
  for (const [at, finding] of [...uncovered.keys()].entries())
    finding.changedPixelShare = shares[at];
  return findings;
}
