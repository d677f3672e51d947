import type { Length } from '../schema/mark';
import type { Rect, Root, SemanticsNode } from '../schema/node';
import type { CaptureError, ErrorCode, Origin, Screen } from '../schema/screen';
import { collapseSpace, shorten } from '../text';
import { contentSignature, screenFingerprint, type DisplayFacts } from './fingerprint';
import { sizeOf, type Size } from './geometry';
import { allNodes } from './node';

export function blankScreen(screenId: string, now: number, origin: Origin): Screen {
  return {
    screenId,
    capturedAtEpochMillis: now,
    displayName: defaultName(undefined),
    roots: [],
    sourceIndexAvailable: false,
    errors: [],
    origin,
  };
}

function defaultName(activityName: string | undefined): string {
  return activityName?.split('.').at(-1) ?? 'Screen';
}

/** How many characters of a title go into a screen's name. */
export const MAX_TITLE = 40;

/** Whether a person or a file gave the screen its name. */
export function isNamed({ displayName, title, activityName }: Screen): boolean {
  return displayName !== (title ?? defaultName(activityName));
}

/** Takes away a title that quotes one of these labels. */
export function withoutTitleFrom(screen: Screen, labels: string[]): Screen {
  const quoted = (label: string): string => shorten(collapseSpace(label), MAX_TITLE);
  if (!labels.some((label) => screen.title?.includes(quoted(label)))) return screen;
  const displayName = isNamed(screen) ? screen.displayName : defaultName(screen.activityName);
  return { ...screen, displayName, title: undefined };
}

export function factFields(facts: DisplayFacts): Partial<Screen> {
  return { ...facts, fingerprint: screenFingerprint(facts) };
}

export function treeFields(roots: Root[]): Partial<Screen> {
  return { roots, contentSignature: contentSignature(roots) };
}

/** One part of a capture. Its errors are added to the screen's, and other fields replace them. */
export function withPart(screen: Screen, part: Partial<Screen>): Screen {
  const displayName =
    isNamed(screen) || screen.title
      ? screen.displayName
      : defaultName(part.activityName ?? screen.activityName);
  return { ...screen, displayName, ...part, errors: [...screen.errors, ...(part.errors ?? [])] };
}

export function findError(screen: Screen | undefined, code: ErrorCode): CaptureError | undefined {
  return screen?.errors.find((error) => error.code === code);
}

export function hasPicture(screen: Screen): boolean {
  return screen.screenshot !== undefined && !screen.screenshot.captureFailedReason;
}

/** The space that all bounds are in: the picture's, or the display's when the picture failed. */
export function canvasSize(screen: Screen): Size {
  const window = screen.roots[0]?.boundsInWindow;
  return {
    width: screen.screenshot?.width ?? screen.widthPx ?? (window?.right || 1080),
    height: screen.screenshot?.height ?? screen.heightPx ?? (window?.bottom || 2400),
  };
}

export function mergedNodes(screen: Screen): SemanticsNode[] {
  return screen.roots.flatMap((root) => root.mergedNodes);
}

export function findNode(
  screen: Pick<Screen, 'roots'>,
  uid: string | undefined,
): SemanticsNode | undefined {
  return allNodes(screen.roots).find((node) => node.uid === uid);
}

/** How many of the picture's pixels make a dp, or 1 when the density is unknown. */
export function pixelsPerUnit(screen: Screen): number {
  const { densityDpi, widthPx } = screen;
  return densityDpi ? (densityDpi / 160) * (widthPx ? canvasSize(screen).width / widthPx : 1) : 1;
}

/** A distance on the picture in whole dp, or in pixels when the density is unknown. */
export function lengthOf(screen: Screen, pixels: number): Length {
  return {
    amount: Math.round(pixels / pixelsPerUnit(screen)),
    unit: screen.densityDpi ? 'dp' : 'px',
  };
}

export function describeLength({ amount, unit }: Length): string {
  return `${amount} ${unit}`;
}

/** Such as `48 × 48 dp`. */
export function describeSize(screen: Screen, box: Rect): string {
  const { width, height } = sizeOf(box);
  return `${lengthOf(screen, width).amount} × ${describeLength(lengthOf(screen, height))}`;
}
