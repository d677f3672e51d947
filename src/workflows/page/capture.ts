import { withTitle } from '../../core/element/screen-name';
import { InputError } from '../../core/errors';
import { screenPicture } from '../../core/session/layout';
import { present } from '../../core/lists';
import type { Frame } from '../../core/picture/frame';
import { coverScreen } from '../../core/privacy/cover';
import type { Screen } from '../../core/schema/screen';
import { stemOf } from '../../core/screen/opened-files';
import { blankScreen, hasPicture, withPart } from '../../core/screen/screen';
import type { Capture } from './findings';
import type { CaptureUpdate, Edit, Ports } from './ports';

export function pictureFields({ width, height }: Frame): Partial<Screen> {
  return { screenshot: { width, height } };
}

export function newPhoneScreen({ clock, phone }: Pick<Ports, 'clock' | 'phone'>): Screen {
  return blankScreen(clock.newId(), clock.now(), phone.link.simulated ? 'simulated' : 'phone');
}

/**
 * Captures what the phone shows. The picture is the one that goes with the tree, which `checked`
 * says; if there is no tree, it is the first that was taken.
 * @param watch gets each part as it arrives
 */
export async function capturePhone(
  ports: Ports,
  signal?: AbortSignal,
  watch?: (update: CaptureUpdate) => void,
): Promise<Capture & { checked?: Frame }> {
  const { device, phone, project, recorder } = ports;
  signal?.throwIfAborted();
  let screen: Screen = { ...newPhoneScreen(ports), deviceSerial: phone.serial };
  let first: Frame | undefined;
  const checked = await device.capture((update) => {
    if ('part' in update) screen = withPart(screen, update.part);
    else if ('frame' in update) first = update.frame;
    else screen = withPart(screen, { screenshot: { captureFailedReason: update.pictureFailed } });
    watch?.(update);
  });
  signal?.throwIfAborted();
  if (screen.treeSource === 'sidekick' && screen.app) project.takeAppIndex(screen.app.packageName);
  const frame = checked ?? first;
  const capture = {
    screen: { ...screen, ...(frame && pictureFields(frame)) },
    picture: frame?.blob,
  };
  if (checked) recorder.saw(capture);
  return { ...capture, checked };
}

/** Reads a picture file and its dump. */
export async function captureFiles(
  { clock, device }: Ports,
  picture: File,
  dump?: File,
): Promise<Required<Capture>> {
  const { frame, part } = await device.openCapture(picture, dump);
  const fields = {
    ...part,
    ...pictureFields(frame),
    displayName: stemOf(picture.name) || 'Screen',
  };
  const blank = blankScreen(clock.newId(), clock.now(), 'file');
  return { screen: withPart(blank, fields), picture: frame.blob };
}

/** Throws if neither the picture nor the tree arrived. */
export function checkContent({ screen }: Capture): void {
  if (hasPicture(screen) || screen.roots.length > 0) return;
  throw new InputError(
    screen.screenshot?.captureFailedReason ?? 'Nothing was captured. Try again.',
  );
}

/**
 * Hides on a new capture what the reviewer covered on earlier ones of the same screen.
 * @param byEye the screen that it is taken to show even without a tree
 */
export async function withCovers(
  { matcher, pictures }: Ports,
  capture: Capture,
  earlier: Screen[],
  byEye?: string,
): Promise<Capture> {
  let { screen } = capture;
  for (const each of earlier) {
    // Covers that were only followed would grow from capture to capture.
    if ((each.covers?.length ?? 0) <= (each.followedCovers ?? 0)) continue;
    screen = coverScreen(screen, await matcher.followCovers(each, screen, each.screenId === byEye));
  }
  return {
    screen,
    picture: capture.picture && (await pictures.paintOver(capture.picture, screen)),
  };
}

/** Applies every cover of a session and of the drafts, for a capture that is kept unseen. */
export async function withSessionCovers(
  ports: Ports,
  capture: Capture,
  sessionId = '',
  byEye?: string,
): Promise<Capture> {
  const { sessions, drafts } = ports;
  const saved = (await sessions.read(sessionId))?.screens ?? [];
  const unsaved = present([drafts.open, ...drafts.waiting]).map(({ screen }) => screen);
  return withCovers(ports, capture, [...saved, ...unsaved], byEye);
}

/** The edit that adds a capture which has no pins of its own. */
export function screenEdit({ screen, picture }: Capture, purpose: Screen['purpose']): Edit {
  const stored = { ...withTitle(screen), purpose, followedCovers: screen.covers?.length };
  return {
    changes: [{ type: 'web.addScreen', payload: { screen: stored } }],
    artifacts: picture && new Map([[screenPicture(screen.screenId), picture]]),
  };
}
