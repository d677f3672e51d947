import * as z from 'zod';
import { Id, millis, optional, optionalText } from './fields';
import { Severity } from './item';
import { Marked } from './mark';
import { Point, Rect } from './node';
import { Screen } from './screen';
import { ConfirmedSource } from './source';
import { SelectionSource } from './target';

export const DraftItem = z.object({
  draftItemId: z.string(),
  targetType: z.enum(['node', 'area']),
  nodeUid: optionalText,
  bounds: Rect,
  label: z.string(),
  severity: Severity,
  status: z.literal('open'),
  comment: z.string(),
  tap: Point,
  source: SelectionSource,
  confirmedSource: optional(ConfirmedSource),
  /** The number of the item that it was saved as before a recapture. */
  sequenceNumber: optional(z.int32()),
  /** Carried over by a recapture that did not find its element again. */
  unplaced: optional(z.boolean()),
  ...Marked.shape,
});
export type DraftItem = z.infer<typeof DraftItem>;

export const DraftOperation = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('add'), after: DraftItem }),
  z.object({ kind: z.literal('delete'), before: DraftItem, index: z.int32() }),
  z.object({ kind: z.literal('update'), before: DraftItem, after: DraftItem }),
]);
export type DraftOperation = z.infer<typeof DraftOperation>;

export const DraftWorkspace = z.object({
  schemaVersion: z.literal(2),
  sessionId: Id,
  workspaceId: Id,
  revision: z.int32(),
  lifecycle: z.enum([
    'empty',
    'capturing',
    'editing',
    'saving',
    'recovering',
    'conflict',
    'closed',
  ]),
  updatedAtEpochMillis: millis,
  context: z.object({
    sessionId: Id,
    previewId: z.string(),
    screenId: Id,
    screenFingerprint: optionalText,
    deviceSerial: optionalText,
    frozenAtEpochMillis: millis,
    activityName: optionalText,
  }),
  screen: Screen,
  screenshotUrl: z.string(),
  /** It adds pins to a screen that was saved before it began. */
  reopened: optional(z.boolean()),
  items: z.array(DraftItem),
  history: z.object({ undoStack: z.array(DraftOperation), redoStack: z.array(DraftOperation) }),
});
export type DraftWorkspace = z.infer<typeof DraftWorkspace>;

/** Why a save was refused: the phone shows another screen than the frozen one. */
export const FingerprintMismatch = z.object({
  error: z.literal('screen_fingerprint_mismatch'),
  frozenFingerprint: z.string(),
  currentFingerprint: z.string(),
});
export type FingerprintMismatch = z.infer<typeof FingerprintMismatch>;
