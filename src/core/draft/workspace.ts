import { marksAfterMove, snapMarks } from '../marks/move';
import { isWritten } from '../marks/request-text';
import { coverScreen, labelsUnder } from '../privacy/cover';
import { coverMarks } from '../privacy/cover-marks';
import type {
  DraftItem,
  DraftOperation,
  DraftWorkspace,
  FingerprintMismatch,
} from '../schema/draft';
import type { Rect } from '../schema/node';
import { pinKind } from '../schema/pin-kind';
import { captureError, type Screen } from '../schema/screen';
import { elementTree } from '../screen/elements';
import { plainTitle } from '../screen/plain-names';
import { canvasSize, findNode, withPart } from '../screen/screen';
import { changePictures, covering } from '../picture/attached';
import { attachedPicture, screenPicture } from '../session/layout';
import { onTap } from '../target/placement';

export interface DraftStart {
  sessionId: string;
  workspaceId: string;
  screen: Screen;
  lifecycle: 'capturing' | 'editing';
  now: number;
  deviceSerial?: string;
}

export function openDraft(start: DraftStart): DraftWorkspace {
  const { sessionId, workspaceId, screen, lifecycle, now, deviceSerial } = start;
  return {
    schemaVersion: 2,
    sessionId,
    workspaceId,
    revision: 1,
    lifecycle,
    updatedAtEpochMillis: now,
    context: {
      sessionId,
      previewId: workspaceId,
      screenId: screen.screenId,
      screenFingerprint: screen.fingerprint,
      deviceSerial,
      frozenAtEpochMillis: now,
      activityName: screen.activityName,
    },
    screen,
    screenshotUrl: screenPicture(screen.screenId),
    items: [],
    history: { undoStack: [], redoStack: [] },
  };
}

export function revise(draft: DraftWorkspace, changes: Partial<DraftWorkspace>): DraftWorkspace {
  return { ...draft, ...changes, revision: draft.revision + 1 };
}

/** Changes every pin of a draft, also those that only an undo or a redo would bring back. */
function mapPins(
  { items, history }: DraftWorkspace,
  change: (pin: DraftItem) => DraftItem,
): Pick<DraftWorkspace, 'items' | 'history'> {
  const changeStep = (step: DraftOperation): DraftOperation => ({
    ...step,
    ...('before' in step && { before: change(step.before) }),
    ...('after' in step && { after: change(step.after) }),
  });
  return {
    items: items.map(change),
    history: {
      undoStack: history.undoStack.map(changeStep),
      redoStack: history.redoStack.map(changeStep),
    },
  };
}

/** @param labels what the screen said under its newest cover */
export function coverPin(pin: DraftItem, screen: Screen, labels: string[] = []): DraftItem {
  if (!screen.covers?.length) return pin;
  const node = findNode(screen, pin.nodeUid);
  return {
    ...pin,
    label: node ? plainTitle(node, canvasSize(screen)) : pin.label,
    marks: coverMarks(pin, screen, labels),
  };
}

/** A pin's label and marks quote the screen, and so does every step of the undo history. */
export function coverDraft(draft: DraftWorkspace, box: Rect): DraftWorkspace {
  const screen = coverScreen(draft.screen, [box]);
  const labels = labelsUnder(draft.screen, [box]);
  return revise(draft, { screen, ...mapPins(draft, (pin) => coverPin(pin, screen, labels)) });
}

/** No undo takes a cover back, since its pixels are gone. */
export function coverDraftPicture(
  draft: DraftWorkspace,
  pictureId: string,
  box: Rect,
): DraftWorkspace {
  return revise(
    draft,
    mapPins(draft, (pin) => changePictures(pin, covering(pictureId, box))),
  );
}

/** The keys of the pictures that a draft's pins have, or would have after an undo or a redo. */
export function attachedKeys(draft: DraftWorkspace): Set<string> {
  const keys = new Set<string>();
  mapPins(draft, (pin) => {
    for (const picture of pin.pictures ?? []) keys.add(attachedPicture(picture));
    return pin;
  });
  return keys;
}

/** Adds a part of the capture as it arrives. When it is the tree, early pins snap to their elements. */
export function withCapturePart(draft: DraftWorkspace, part: Partial<Screen>): DraftWorkspace {
  const screen = withPart(draft.screen, part);
  const { fingerprint: screenFingerprint, activityName } = screen;
  const updated = revise(draft, {
    screen,
    context: { ...draft.context, screenFingerprint, activityName },
  });
  if (!part.roots) return updated;

  const tree = elementTree(screen.roots, canvasSize(screen));
  const snap = (pin: DraftItem): DraftItem => {
    const place = pinKind(pin) === 'point' && !pin.unplaced ? onTap(pin.tap, tree) : pin;
    const marks = marksAfterMove({ ...pin, marks: snapMarks(pin.marks, tree) }, place);
    return { ...pin, ...place, ...(marks && { marks }) };
  };
  return { ...updated, ...mapPins(draft, snap) };
}

/** Resumes a stored draft, with every pin, written or not. */
export function recoverDraft(draft: DraftWorkspace): DraftWorkspace {
  const { roots, errors } = draft.screen;
  const interrupted = draft.lifecycle === 'capturing' && roots.length + errors.length === 0;
  const message = 'The page closed before the elements were read. Capture the screen again.';
  const error = captureError('SEMANTICS_UNMERGED_INSPECTION_FAILED', message);
  return revise(interrupted ? withCapturePart(draft, { errors: [error] }) : draft, {
    lifecycle: 'editing',
  });
}

export function writtenPins(draft: DraftWorkspace): DraftItem[] {
  return draft.items.filter(isWritten);
}

/** Compares the frozen screen with the phone's present one. */
export function compareFingerprints(
  draft: DraftWorkspace,
  currentFingerprint: string | undefined,
): 'matched' | 'unavailable' | FingerprintMismatch {
  const frozenFingerprint = draft.context.screenFingerprint;
  if (!frozenFingerprint || !currentFingerprint) return 'unavailable';
  if (frozenFingerprint === currentFingerprint) return 'matched';
  return { error: 'screen_fingerprint_mismatch', frozenFingerprint, currentFingerprint };
}
