import { describeDisplay, displaysDiffer } from '../../core/display/settings';
import { changesBetween, commonScale } from '../../core/element/changes';
import { alignScreens, followTarget, MAY_DIFFER } from '../../core/element/refind';
import { stateChanges } from '../../core/element/screen-state';
import { present } from '../../core/lists';
import { hiddenBoxes } from '../../core/privacy/cover';
import type { Item } from '../../core/schema/item';
import type { Rect } from '../../core/schema/node';
import type { Screen } from '../../core/schema/screen';
import type { Caveat, Verification } from '../../core/schema/verification';
import { fitInside, overlapArea } from '../../core/screen/geometry';
import { canvasSize, findError } from '../../core/screen/screen';

export interface Capture {
  screen: Screen;
  picture?: Blob;
}

/** What became of an item's target. */
export type Finding = Pick<
  Verification,
  'verdict' | 'caveats' | 'score' | 'reasons' | 'boundsInWindow' | 'changes' | 'changedPixelShare'
>;

export type ChangedPixels = (
  pictures: [Blob, Blob],
  boxes: [Rect, Rect][],
  scale: number,
) => Promise<number[]>;

/** A secure window's picture is black, and would look the same whatever changed. */
function usablePicture({ screen, picture }: Capture): Blob | undefined {
  return findError(screen, 'SECURE_WINDOW') ? undefined : picture;
}

function isSameInstall(before: Screen, after: Screen): boolean {
  const installId = before.app?.installId;
  return installId !== undefined && installId === after.app?.installId;
}

/**
 * A finding for each item.
 * @param sameScreen whether the two are known to show one screen. If not, nothing is matched.
 */
export async function compareCaptures(
  changedPixels: ChangedPixels,
  before: Capture,
  after: Capture,
  items: Item[],
  sameScreen: boolean,
): Promise<Finding[]> {
  const { comparable, matching, screenMatch } = alignScreens(before.screen, after.screen);
  const overruled: Caveat[] = screenMatch.verdict === 'another' ? ['overruled'] : [];
  const stateCaveats = present<Caveat>([
    displaysDiffer(before.screen, after.screen) && 'other_display',
    describeDisplay(before.screen) && !after.screen.display && 'unknown_display',
    ...(comparable && sameScreen ? [...overruled, ...stateChanges(matching)] : []),
  ]);
  const all = present<Caveat>([
    !sameScreen && 'unsure_screen',
    ...stateCaveats,
    isSameInstall(before.screen, after.screen) && 'same_install',
  ]);
  const caveats = all.length > 0 ? all : undefined;
  if (!sameScreen)
    return items.map(() => ({ verdict: 'unsure', reasons: [MAY_DIFFER], changes: [], caveats }));
  if (!comparable)
    return items.map(() => ({ verdict: 'by_eye', reasons: [], changes: [], caveats }));
  // Another screen, record or filter takes elements away without any change to the app.
  const otherData = stateCaveats.some((caveat) => caveat !== 'scrolled');

  const uncovered = new Map<Finding, [Rect, Rect]>();
  const findings = items.map(({ target, selectedNode }): Finding => {
    const { verdict, score, reasons, node, bounds } = followTarget(matching, target);
    if (!bounds)
      return { verdict: otherData ? 'unsure' : verdict, score, reasons, changes: [], caveats };
    const from = target.boundsInWindow;
    const to = fitInside(bounds, canvasSize(after.screen));
    const changes = changesBetween(
      { screen: before.screen, bounds: from, node: selectedNode },
      { screen: after.screen, bounds: to, node },
    );
    const finding = { verdict, score, reasons, boundsInWindow: to, changes, caveats };
    if (hiddenBoxes(before.screen).some((box) => overlapArea(box, from) > 0))
      return { ...finding, caveats: all.toSpliced(stateCaveats.length, 0, 'covered') };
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
