import * as z from 'zod';
import { Id, list, millis, optional, optionalInt, optionalText, strings } from './fields';
import { ElementFingerprint } from './element';
import { Mark, Marked, TargetColours } from './mark';
import { Point, SemanticsNode } from './node';
import { App, CaptureError, Screenshot } from './screen';
import { ConfirmedSource, EditSurface, ElementSource, SourceCandidate } from './source';
import { Selection, Target, TargetEvidence, TargetReliability } from './target';
import { Round, ThreadEntry } from './thread';
import { Verification } from './verification';

export const Severity = z.enum(['high', 'med', 'low']);
export type Severity = z.infer<typeof Severity>;

export const ItemStatus = z.enum([
  'open',
  'ready',
  'in_progress',
  'resolved',
  'needs_clarification',
  'wont_fix',
]);
export type ItemStatus = z.infer<typeof ItemStatus>;

const evidence = {
  selectedNode: optional(SemanticsNode),
  nearbyNodes: list(SemanticsNode),
  sourceCandidates: list(SourceCandidate),
  editSurfaceCandidates: list(EditSurface),
  targetEvidence: optional(TargetEvidence),
  targetReliability: optional(TargetReliability),
};

/** Fields that upstream's items lack. On disk they live in `web.json`. */
export const ItemExtras = z.object({
  selection: optional(Selection),
  tap: optional(Point),
  ...Marked.shape,
  /** Read when it is saved, if it asks for another colour. */
  colours: optional(TargetColours),
  /** The lines of its further elements, by their `nodeUid`. */
  elementSources: optional(z.record(z.string(), z.array(ElementSource))),
  /** Attached pictures that were deleted, so that no merge brings them back. */
  deletedPictureIds: optional(z.array(Id)),
  /** Wordings of the same request that a merge found, until the reviewer has chosen one. */
  otherComments: optional(z.array(z.string())),
  /** Each candidate's trimmed line when it was found, by `file:line`. Staleness is judged by it. */
  sourceExcerpts: optional(z.record(z.string(), z.string())),
  confirmedSource: optional(ConfirmedSource),
  /** For an area, that of the element that it covers most, or else the nearest. */
  elementFingerprint: optional(ElementFingerprint),
  /** A recapture did not find its element, and nobody has checked its place since. */
  unplaced: optional(z.boolean()),
  /** The latest, and before it those that a reopening or the acceptance refers to. */
  verifications: optional(z.array(Verification)),
  rounds: optional(z.array(Round)),
  /** The round whose outcome the reviewer accepted. */
  acceptedRound: optional(Id),
  acceptedVerificationId: optional(Id),
  /** The `outcomeId` of each outcome that the reviewer has accepted, answered or marked as read. */
  seenOutcomes: optional(z.array(Id)),
  /** Derived from the rounds and the agents' records. */
  thread: optional(z.array(ThreadEntry)),
});

export const Item = z.object({
  itemId: Id,
  screenId: Id,
  createdAtEpochMillis: millis,
  updatedAtEpochMillis: millis,
  target: Target,
  ...evidence,
  screenshotCrop: optional(Screenshot),
  label: optionalText,
  severity: Severity.default('med'),
  comment: z.string(),
  sequenceNumber: optionalInt,
  delivery: z.enum(['draft', 'sent']).default('draft'),
  clientWorkspaceId: optionalText,
  clientDraftItemId: optionalText,
  handoffBatchId: optional(Id),
  sentAtEpochMillis: optional(millis),
  lastHandedOffAtEpochMillis: optional(millis),
  status: ItemStatus.default('open'),
  agentSummary: optionalText,
  runtimeEvidenceIds: strings,
  ...ItemExtras.shape,
});
export type Item = z.infer<typeof Item>;

/** The single-annotation model, which "Copy JSON" puts on the clipboard. */
export const Annotation = z.object({
  screenTextNote: optionalText,
  schemaVersion: z.string(),
  id: z.string(),
  sequenceNumber: optionalInt,
  createdAtEpochMillis: millis,
  platform: z.literal('android-compose'),
  simulated: optional(z.boolean()),
  app: App,
  activity: z.object({ className: z.string() }),
  tap: Point,
  selection: Selection,
  ...evidence,
  candidatesAtPoint: list(SemanticsNode),
  scopeCandidates: list(SemanticsNode),
  searchHints: strings,
  screenshot: optional(Screenshot),
  userComment: z.string(),
  marks: optional(z.array(Mark)),
  marksInWords: optional(z.array(z.string())),
  errors: z.array(CaptureError),
});
export type Annotation = z.infer<typeof Annotation>;
