import * as z from 'zod';
import { Id, list, millis, optional, optionalText } from './fields';
import { Item } from './item';
import { Attachment, EvidencePolicy } from './runtime-evidence';
import { Screen } from './screen';

/** `packageName` is required, and an opened picture does not say which app it shows. */
export const UNKNOWN_PACKAGE = 'unknown';

const SessionStatus = z.enum(['active', 'ready_for_agent', 'closed']);

export const HandoffBatch = z.object({
  batchId: Id,
  sequenceNumber: z.int32(),
  createdAtEpochMillis: millis,
  itemIds: z.array(z.string()),
  markdownSnapshot: optionalText,
});
export type HandoffBatch = z.infer<typeof HandoffBatch>;

/** Fields that upstream's sessions lack. On disk they live in `web.json`. */
export const SessionExtras = z.object({
  name: optionalText,
  simulated: optional(z.boolean()),
  /** The session that this one is a copy of. The two can be merged. */
  copyOf: optional(Id),
});

const context = {
  sessionId: Id,
  packageName: z.string(),
  projectRoot: z.string(),
  createdAtEpochMillis: millis,
  updatedAtEpochMillis: millis,
  status: SessionStatus.default('active'),
  ...SessionExtras.shape,
};

export const Session = z.object({
  schemaVersion: z.string().default('1.0'),
  ...context,
  screens: list(Screen),
  items: list(Item),
  runtimeEvidence: list(Attachment),
  runtimeEvidencePolicy: EvidencePolicy.default('manual'),
  handoffBatches: list(HandoffBatch),
  nextItemSequenceNumber: z.int32().default(1),
});
export type Session = z.infer<typeof Session>;

export const SessionSummary = z.object({
  ...context,
  screensCount: z.int32(),
  itemsCount: z.int32(),
  unresolvedItemsCount: z.int32(),
  inProgressItemsCount: z.int32(),
  draftItemsCount: z.int32(),
  sentBatchesCount: z.int32(),
});
export type SessionSummary = z.infer<typeof SessionSummary>;

/** `feedback-sessions/index.json`: a cache for upstream. Listing scans the folders. */
export const SessionIndex = z.object({
  schemaVersion: z.string().default('2.0'),
  updatedAtEpochMillis: millis,
  sessions: list(SessionSummary),
});
export type SessionIndex = z.infer<typeof SessionIndex>;

/** `.fixthis/project.json` */
export const ProjectFile = z.object({
  schemaVersion: z.string().default('1.0'),
  applicationId: z.string(),
  projectPath: optionalText,
  variantName: optionalText,
});
