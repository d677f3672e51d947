import { withCapturePart, openDraft, revise } from '../../core/draft/workspace';
import { withTitle } from '../../core/element/screen-name';
import { InputError, messageOf } from '../../core/errors';
import { present } from '../../core/lists';
import type { Frame } from '../../core/picture/frame';
import type { DraftWorkspace } from '../../core/schema/draft';
import { captureError, type Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { SCREEN_CHANGED } from '../../core/screen/conditions';
import type { Size } from '../../core/screen/geometry';
import { withPart } from '../../core/screen/screen';
import { mixesDemo } from '../../core/session/demo';
import { captureFiles, capturePhone, newPhoneScreen, pictureFields } from './capture';
import type { Ports } from './ports';
import { markRoute } from './routes';

const CHANGED = captureError('SCREEN_CHANGED_DURING_CAPTURE', SCREEN_CHANGED);
/** Stored until the screenshot arrives. Video is lossy, so its frame is never kept. */
const NO_SCREENSHOT_YET =
  'The page closed before the screenshot arrived. Capture the screen again.';

export function newDraft(
  { clock }: Ports,
  sessionId: string,
  screen: Screen,
  start?: { lifecycle?: 'capturing'; deviceSerial?: string; now?: number },
): DraftWorkspace {
  const workspaceId = clock.newId();
  return openDraft({
    sessionId,
    workspaceId,
    screen,
    lifecycle: 'editing',
    now: clock.now(),
    ...start,
  });
}

/**
 * Fills in a draft that began with the preview's frame or video. A failure becomes an error of its
 * screen. Returns that frame if a picture of another screen took its place.
 */
async function completeDraft(
  ports: Ports,
  workspaceId: string,
  preview: { frame?: Frame; video?: Size },
  signal: AbortSignal,
): Promise<Frame | undefined> {
  const { device, drafts } = ports;
  let { frame } = preview;
  let leftVideo: Promise<boolean> | undefined;
  const land = (part: Partial<Screen>, picture?: Blob): void =>
    drafts.update(workspaceId, (draft) => named(withCapturePart(draft, part), part), picture);
  const named = (draft: DraftWorkspace, { roots }: Partial<Screen>): DraftWorkspace =>
    roots ? { ...draft, screen: withTitle(draft.screen, ports.sessions.current?.screens) } : draft;
  const failPicture = (captureFailedReason: string): void => {
    if (!frame) land({ screenshot: { ...preview.video, captureFailedReason } });
  };
  const takePicture = (fresh: Frame): void => {
    const pinned = Boolean(drafts.open?.items.length);
    // Pins stay on the screenshot that they were placed on. Those placed on video move to this one.
    if (frame && pinned) return;
    if (preview.video && pinned) leftVideo = device.differsFromVideo(fresh);
    frame = fresh;
    land(pictureFields(fresh), fresh.blob);
  };

  try {
    const routeTo = markRoute(ports);
    const { checked, screen } = await capturePhone(ports, signal, (update) => {
      if ('part' in update) land(update.part);
      else if ('frame' in update) takePicture(update.frame);
      else failPicture(update.pictureFailed);
    });
    const route = await routeTo(screen);
    if (route) land({ route });
    if ((await leftVideo) || (frame && checked && (await device.framesDiffer(frame, checked))))
      land({ errors: [CHANGED] });
    if (!preview.frame || !frame || frame === preview.frame) return undefined;
    return (await device.framesDiffer(preview.frame, frame)) ? preview.frame : undefined;
  } catch (error) {
    failPicture(messageOf(error));
    land({ errors: [captureError('ROOT_DISCOVERY_FAILED', messageOf(error))] });
    return undefined;
  } finally {
    drafts.update(workspaceId, (draft) =>
      draft.lifecycle === 'capturing' ? revise(draft, { lifecycle: 'editing' }) : draft,
    );
  }
}

/**
 * The session for a capture of this app. The first capture of another app than the session's is
 * put to the reviewer. Nothing if they back out.
 */
export async function sessionFor(
  { sessions, drafts, questions }: Ports,
  packageName: string | undefined,
  simulated = false,
): Promise<Session | undefined> {
  const session =
    (drafts.unfinished && sessions.current) || (await sessions.ensure(packageName, simulated));
  const screens = [
    ...session.screens,
    ...present([drafts.open, ...drafts.waiting]).map(({ screen }) => screen),
  ];
  const known = [session.packageName, ...screens.map(({ app }) => app?.packageName)];
  if (!packageName || known.includes(packageName) || known[0] === UNKNOWN_PACKAGE) return session;
  const startsNew = await questions.ask({
    title: 'This is another app',
    message: `This review is about ${session.packageName}, and this screen is from ${packageName}.`,
    choices: present([
      { label: 'Add to this review', answer: false },
      !drafts.unfinished && { label: 'Start a new review', answer: true, kind: 'primary' as const },
    ]),
  });
  if (!startsNew) return startsNew === false ? session : undefined;
  await sessions.show();
  return sessions.ensure(packageName, simulated);
}

/** Opens a draft on the preview's frame at once. The screenshot, facts and tree arrive later. */
export async function annotatePhone(ports: Ports): Promise<void> {
  const { phone, drafts } = ports;
  const { video } = phone;
  const frame = video ? undefined : phone.frame;
  const { sessionId } =
    (await sessionFor(ports, phone.link.frontPackage, phone.link.simulated)) ?? {};
  if (!sessionId || drafts.unfinished) return;
  const awaited = video && { screenshot: { ...video, captureFailedReason: NO_SCREENSHOT_YET } };
  const screen = withPart(newPhoneScreen(ports), frame ? pictureFields(frame) : { ...awaited });
  const deviceSerial = phone.serial ?? '';
  const draft = newDraft(ports, sessionId, screen, { lifecycle: 'capturing', deviceSerial });
  drafts.begin(draft, frame?.blob, (signal) =>
    completeDraft(ports, draft.workspaceId, { frame, video }, signal),
  );
}

/** Goes back to the preview's frame, for a state such as a snackbar that has since passed. */
export function restoreFrame({ drafts }: Ports, workspaceId: string, frame: Frame): void {
  const part = { ...pictureFields(frame), errors: [CHANGED] };
  drafts.update(workspaceId, (draft) => withCapturePart(draft, part), frame.blob);
}

/** Opens a draft on a picture file, behind any that are unfinished. */
export async function annotateFiles(ports: Ports, picture: File, dump?: File): Promise<void> {
  const { clock, sessions, drafts } = ports;
  const capture = await captureFiles(ports, picture, dump);
  if (drafts.unfinished && sessions.current && mixesDemo(sessions.current, { simulated: false }))
    throw new InputError(`Finish or discard the demo screen, then open ${picture.name} again.`);
  const session = await sessionFor(ports, capture.screen.app?.packageName);
  if (!session) return;
  const last = drafts.waiting.at(-1) ?? drafts.open;
  // Waiting drafts are ordered by this time, so no two share one.
  const now = Math.max(clock.now(), (last?.context.frozenAtEpochMillis ?? 0) + 1);
  const screen = { ...capture.screen, capturedAtEpochMillis: now };
  const draft = newDraft(ports, session.sessionId, screen, { now });
  if (drafts.unfinished) await drafts.enqueue(draft, capture.picture);
  else drafts.begin(draft, capture.picture);
}

/** Opens a saved screen for more pins. */
export async function annotateAgain(
  ports: Ports,
  sessionId: string,
  screen: Screen,
): Promise<void> {
  const { sessions, drafts } = ports;
  const draft = { ...newDraft(ports, sessionId, screen), reopened: true };
  const picture = await sessions.artifact(sessionId, draft.screenshotUrl);
  if (!drafts.unfinished) drafts.begin(draft, picture);
}
