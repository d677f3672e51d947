import { describeDisplay, displaysDiffer } from '../../core/display/settings';
import { changesBetween, commonScale, screenChanges } from '../../core/element/changes';
import { alignScreens, followTarget, MAY_DIFFER } from '../../core/element/refind';
import { stateChanges } from '../../core/element/screen-state';
import { present } from '../../core/lists';
import { asksForColour, markedTargetOf } from '../../core/marks/marked-target';
import { verifyMarks, type Refind, type Remeasure } from '../../core/marks/verify';
import type { Pixels } from '../../core/picture/colours-in';
import { isHidden } from '../../core/privacy/cover';
import type { Item } from '../../core/schema/item';
import type { TargetColours } from '../../core/schema/mark';
import type { Rect } from '../../core/schema/node';
import { targetOf } from '../../core/schema/pin-kind';
import type { Screen } from '../../core/schema/screen';
import type { Target } from '../../core/schema/target';
import type { Caveat, Verification } from '../../core/schema/verification';
import { fitInside, frameOf } from '../../core/screen/geometry';
import { canvasSize, findError } from '../../core/screen/screen';
import { suggestionResults } from '../../core/suggestions/compare';
import { readingsOf } from '../../core/suggestions/suggest';

export interface Capture {
  screen: Screen;
  picture?: Blob;
}

/** What became of an item's target. */
export type Finding = Omit<
  Verification,
  'verificationId' | 'screenId' | 'roundId' | 'by' | 'createdAtEpochMillis'
>;

/** What a comparison needs a canvas for. */
export interface PixelJobs {
  changedPixels(pictures: [Blob, Blob], boxes: [Rect, Rect][], scale: number): Promise<number[]>;
  readColours(picture: Blob, boxes: Rect[]): Promise<TargetColours[]>;
  readPixels(picture: Blob): Promise<Pixels | undefined>;
}

const NO_PICTURE = { why: 'the capture has no usable picture' };

/** A secure window's picture is black, and would look the same whatever changed. */
function usablePicture({ screen, picture }: Capture): Blob | undefined {
  return findError(screen, 'SECURE_WINDOW') ? undefined : picture;
}

function isSameInstall(before: Screen, after: Screen): boolean {
  const installId = before.app?.installId;
  return installId !== undefined && installId === after.app?.installId;
}

/** The colours now of each found target that asks for another colour, or why they cannot be read. */
async function coloursNow(
  { readColours }: PixelJobs,
  after: Capture,
  found: [Item, Rect][],
): Promise<Map<Item, Remeasure['colours']>> {
  const asking = found.filter(([item]) => asksForColour(item));
  const picture = asking.length > 0 && usablePicture(after);
  const colours = picture
    ? await readColours(
        picture,
        asking.map(([, box]) => box),
      )
    : [];
  return new Map(
    asking.map(([item, box], at) => [
      item,
      isHidden(after.screen, box) ? { why: 'it is covered' } : (colours[at] ?? NO_PICTURE),
    ]),
  );
}

/**
 * A finding for each item.
 * @param sameScreen whether the two are known to show one screen. If not, nothing is matched.
 */
export async function compareCaptures(
  jobs: PixelJobs,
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
  // Another screen, record or filter takes elements away without any change to the app.
  const otherData = stateCaveats.some((caveat) => caveat !== 'scrolled');
  const size = canvasSize(after.screen);

  function look(target: Target, wholeScreen = false): Refind & Pick<Finding, 'score' | 'reasons'> {
    if (!sameScreen) return { verdict: 'unsure', reasons: [MAY_DIFFER] };
    if (!comparable) return { verdict: 'by_eye', reasons: [] };
    if (wholeScreen)
      return { verdict: 'found', reasons: ['the same screen'], bounds: frameOf(size) };
    const { verdict, score, reasons, node, bounds } = followTarget(matching, target);
    if (!bounds) return { verdict: otherData ? 'unsure' : verdict, score, reasons };
    return { verdict, score, reasons, node, bounds: fitInside(bounds, size) };
  }

  const looked = items.map((item) => ({ item, found: look(item.target, item.wholeScreen) }));
  const colours = await coloursNow(
    jobs,
    after,
    looked.flatMap(({ item, found: { bounds } }): [Item, Rect][] =>
      bounds ? [[item, bounds]] : [],
    ),
  );
  const read = async ({ screen, picture }: Capture) =>
    sameScreen ? readingsOf(screen, picture && (await jobs.readPixels(picture))) : [];
  const suggestionsFor = suggestionResults({
    before: await read(before),
    after: await read(after),
    follow: (nodeUid) => look(targetOf(frameOf(size), nodeUid)),
  });
  const uncovered = new Map<Finding, [Rect, Rect]>();
  const findings = looked.map(({ item, found }): Finding => {
    const { verdict, score, reasons, node, bounds: to } = found;
    const marks = verifyMarks({
      before: before.screen,
      after: after.screen,
      target: markedTargetOf(item),
      found,
      follow: ({ bounds, nodeUid }) => look(targetOf(bounds, nodeUid)),
      scrolled: stateCaveats.includes('scrolled'),
      colours: colours.get(item) ?? NO_PICTURE,
    });
    const measured = { ...marks, suggestions: suggestionsFor(item, to) };
    if (!to) return { verdict, score, reasons, changes: [], caveats, ...measured };
    const from = item.target.boundsInWindow;
    const changes = item.wholeScreen
      ? screenChanges(before.screen, after.screen)
      : changesBetween(
          { screen: before.screen, bounds: from, node: item.selectedNode },
          { screen: after.screen, bounds: to, node },
        );
    const finding = { verdict, score, reasons, boundsInWindow: to, changes, caveats, ...measured };
    if (isHidden(before.screen, from) && !item.wholeScreen)
      return { ...finding, caveats: all.toSpliced(stateCaveats.length, 0, 'covered') };
    uncovered.set(finding, [from, to]);
    return finding;
  });

  const [was, now] = [before, after].map(usablePicture);
  if (!was || !now || uncovered.size === 0) return findings;
  const scale = commonScale(before.screen, after.screen);
  const boxes = [...uncovered.values()];
  const shares = await jobs.changedPixels([was, now], boxes, scale.after / scale.before);
  for (const [at, finding] of [...uncovered.keys()].entries())
    finding.changedPixelShare = shares[at];
  return findings;
}
