import { proxy } from 'comlink';
import { withCapturePart, openDraft, revise } from '../../core/draft/workspace';
import { messageOf } from '../../core/errors';
import type { DraftWorkspace } from '../../core/schema/draft';
import { captureError, type Screen } from '../../core/schema/screen';
import type { Size } from '../../core/screen/geometry';
import { blankScreen, withPart } from '../../core/screen/screen';
import { SCREEN_CHANGED } from '../../core/screen/conditions';
import type { Frame } from '../../workers/device';
import { drafts } from '../annotate/drafts.svelte';
import { phone } from '../connect/phone.svelte';
import { newId } from '../frame/ids';
import { project } from '../project/project.svelte';
import { sessions } from '../sessions/sessions.svelte';

class Capturing {
  /** Resolves when the open draft has all its parts. */
  finished = Promise.resolve();
  /** Set during a recapture. */
  again = $state(false);
  /** The frame that was on show at the freeze, if the phone had already left it. */
  superseded = $state.raw<{ workspaceId: string; frame: Frame }>();
  /** The draft that was frozen from video, until its screenshot is there. */
  fromVideo = $state<string>();

  showsVideo({ workspaceId }: DraftWorkspace): boolean {
    return this.fromVideo === workspaceId;
  }
}

export const capturing = new Capturing();

const CHANGED = captureError('SCREEN_CHANGED_DURING_CAPTURE', SCREEN_CHANGED);
/** Stored from the freeze until the screenshot lands. Video is lossy, so it is never the evidence. */
const NO_SCREENSHOT_YET =
  'The page closed before the screenshot arrived. Capture the screen again.';

interface Receiver {
  /** The picture being annotated, if there is one yet. */
  frame?: Frame;
  /** Set instead if the video's last frame is on show. */
  video?: Size;
  /** Whether pins already depend on that picture. */
  inUse(): boolean;
  land(part: Partial<Screen>, picture?: Blob): void;
  /** Told if the first picture gave way to one of another screen. */
  onSuperseded(frame: Frame): void;
}

function pictureFields({ width, height }: Frame): Partial<Screen> {
  return { screenshot: { width, height } };
}

/** Never rejects: whatever fails is landed as an error of the screen. */
async function capture({
  frame: frozen,
  video,
  inUse,
  land,
  onSuperseded,
}: Receiver): Promise<void> {
  let frame = frozen;
  let leftVideo: Promise<boolean> | undefined;
  let read: Partial<Screen> = {};
  const failPicture = (captureFailedReason: string): void => {
    if (!frame) land({ screenshot: { ...video, captureFailedReason } });
  };
  try {
    const check = await phone.worker.capture(
      proxy((update) => {
        if ('part' in update) {
          read = { ...read, ...update.part };
          land(update.part);
        } else if ('pictureFailed' in update) failPicture(update.pictureFailed);
        else if (!frame || !inUse()) {
          // Pins that were placed on the video now lie on this picture.
          if (video && inUse()) leftVideo = phone.worker.differsFromVideo(update.frame);
          land(pictureFields((frame = update.frame)), frame.blob);
        }
      }),
    );
    if (read.treeSource === 'sidekick' && read.app) project.takeAppIndex(read.app.packageName);
    if ((await leftVideo) || (frame && check && (await phone.worker.framesDiffer(frame, check))))
      land({ errors: [CHANGED] });
    const replaced =
      frozen && frame && frame !== frozen && (await phone.worker.framesDiffer(frozen, frame));
    if (replaced) onSuperseded(frozen);
  } catch (error) {
    failPicture(messageOf(error));
    land({ errors: [captureError('ROOT_DISCOVERY_FAILED', messageOf(error))] });
  }
}

/** Freezes the frame on show at once. The fresh picture, the facts and the tree land on it later. */
export async function annotate(): Promise<void> {
  const { video } = phone.preview;
  const frame = video ? undefined : phone.frame;
  const awaited = video && { screenshot: { ...video, captureFailedReason: NO_SCREENSHOT_YET } };
  const { sessionId } = await sessions.ensure(phone.link.frontPackage, phone.simulated);
  if (drafts.unfinished) return;
  const now = Date.now();
  const blank = blankScreen(newId(), now, phone.simulated ? 'simulated' : 'phone');
  const draft = openDraft({
    sessionId,
    workspaceId: newId(),
    screen: withPart(blank, frame ? pictureFields(frame) : { ...awaited }),
    lifecycle: 'capturing',
    now,
    deviceSerial: phone.status.selectedDevice?.serial ?? '',
  });
  const { workspaceId } = draft;
  capturing.fromVideo = video && workspaceId;
  drafts.begin(draft, frame?.blob);

  capturing.finished = capture({
    frame,
    video,
    inUse: () => Boolean(drafts.open?.items.length),
    onSuperseded: (frame) => (capturing.superseded = { workspaceId, frame }),
    land(part, picture) {
      if (picture && drafts.open?.workspaceId === workspaceId) drafts.picture = picture;
      if (part.screenshot && capturing.fromVideo === workspaceId) capturing.fromVideo = undefined;
      drafts.update((open) => withCapturePart(open, part), workspaceId);
    },
  }).then(() =>
    drafts.update(
      (open) => (open.lifecycle === 'capturing' ? revise(open, { lifecycle: 'editing' }) : open),
      workspaceId,
    ),
  );
}

/** Goes back to the frame that was frozen, for a state such as a snackbar that has since passed. */
export function restoreFrozenFrame(): void {
  const { frame } = capturing.superseded ?? {};
  if (!frame) return;
  capturing.superseded = undefined;
  drafts.picture = frame.blob;
  drafts.update((open) => withCapturePart(open, { ...pictureFields(frame), errors: [CHANGED] }));
}
