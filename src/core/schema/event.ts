import * as z from 'zod';
import { Id, millis, optional, optionalText } from './fields';
import { Item, ItemStatus, Severity } from './item';
import { AttachedPicture, Mark } from './mark';
import { Rect } from './node';
import { Route } from './route';
import { Attachment, EvidencePolicy } from './runtime-evidence';
import { Density, Screen } from './screen';
import { HandoffBatch, Session, SessionExtras } from './session';
import { FollowUp } from './thread';
import { Verification } from './verification';

function change<Type extends string, Shape extends z.ZodRawShape>(type: Type, payload: Shape) {
  return z.object({ type: z.literal(type), payload: z.object(payload) });
}

const seenOutcomes = optional(z.array(Id));

/** The event that last changed something. */
const Stamp = z.object({ eventId: z.string(), epochMillis: millis });
export type Stamp = z.infer<typeof Stamp>;

/** Ends a merge. The events just before it bring the screens and items. */
export const MergePayload = z.object({
  /** The other history's events, which this one now holds. */
  seen: z.array(z.string()),
  stamps: z.array(z.object({ id: z.string(), parts: z.record(z.string(), Stamp) })),
  session: Session.pick({
    name: true,
    packageName: true,
    status: true,
    runtimeEvidence: true,
    runtimeEvidencePolicy: true,
    handoffBatches: true,
    nextItemSequenceNumber: true,
  }),
});

/** What we write: one change each. */
export const WebChange = z.discriminatedUnion('type', [
  change('web.create', { packageName: z.string(), ...SessionExtras.shape }),
  change('web.edit', { packageName: optionalText, name: optionalText }),
  change('web.close', {}),
  change('web.reopen', {}),
  change('web.addScreen', { screen: Screen }),
  change('web.renameScreen', { screenId: Id, displayName: z.string() }),
  change('web.coverScreen', { screenId: Id, box: Rect }),
  change('web.setDensity', { screenId: Id, densityDpi: optional(Density) }),
  change('web.setRoute', { screenId: Id, route: optional(Route) }),
  change('web.deleteScreen', { screenId: Id }),
  change('web.putItem', { item: Item }),
  change('web.editItem', {
    itemId: Id,
    comment: optionalText,
    severity: optional(Severity),
    status: optional(ItemStatus),
    roundId: optional(Id),
    seenOutcomes,
  }),
  change('web.sourceItem', {
    itemId: Id,
    findings: Item.pick({
      sourceCandidates: true,
      editSurfaceCandidates: true,
      sourceExcerpts: true,
      elementSources: true,
    }),
  }),
  change('web.deleteItem', { itemId: Id }),
  change('web.setMarks', { itemId: Id, marks: optional(z.array(Mark)) }),
  change('web.attachPicture', { itemId: Id, picture: AttachedPicture }),
  change('web.coverPicture', { itemId: Id, pictureId: Id, box: Rect }),
  change('web.deletePicture', { itemId: Id, pictureId: Id }),
  change('web.handOff', { itemIds: z.array(Id) }),
  change('web.send', { batch: HandoffBatch, followUp: optional(FollowUp), seenOutcomes }),
  change('web.checkPlace', { itemId: Id }),
  change('web.verifyItem', { itemId: Id, verification: Verification }),
  change('web.accept', { itemId: Id, roundId: Id, verificationId: optional(Id), seenOutcomes }),
  change('web.seeOutcomes', { itemId: Id, seenOutcomes }),
  change('web.attachEvidence', { itemIds: z.array(Id), attachments: z.array(Attachment) }),
  change('web.deleteEvidence', {}),
  change('web.setPolicy', { policy: EvidencePolicy }),
  change('web.merge', MergePayload.shape),
  change('web.keepComment', { itemId: Id }),
  change('web.emptied', {}),
]);
export type WebChange = z.infer<typeof WebChange>;

const wholeList = { items: z.array(Item) };

/** What upstream writes, and we only read. */
export const UpstreamChange = z.discriminatedUnion('type', [
  change('addScreen', { screen: Screen }),
  change('addItem', { item: Item }),
  change('addScreenWithItems', { screen: Screen, items: z.array(Item) }),
  change('deleteScreen', { screenId: Id }),
  change('deleteDraftItem', { itemId: Id }),
  change('updateDraftItem', wholeList),
  change('clearDraftItems', wholeList),
  change('markItemsHandedOff', wholeList),
  change('claimFeedback', wholeList),
  change('updateItemStatus', wholeList),
  change('markSent', { batch: HandoffBatch, ...wholeList }),
  change('runtimeEvidenceCaptured', {
    itemIds: z.array(z.string()),
    attachments: z.array(Attachment),
  }),
  change('runtimeEvidencePolicyUpdated', { policy: EvidencePolicy }),
]);
export type UpstreamChange = z.infer<typeof UpstreamChange>;

export const SessionEvent = z.object({
  version: z.int32().default(1),
  eventId: z.string(),
  sequenceNumber: z.int().nonnegative(),
  epochMillis: millis.nonnegative(),
  actor: z.string(),
  type: z.string(),
  payload: z.record(z.string(), z.unknown()),
  parentEventId: optionalText,
});
export type SessionEvent = z.infer<typeof SessionEvent>;

export const Checkpoint = z.object({
  schemaVersion: z.literal(1),
  sessionId: Id,
  compactedThroughSequenceNumber: z.int(),
  snapshotUpdatedAtEpochMillis: millis,
  createdAtEpochMillis: millis,
});
export type Checkpoint = z.infer<typeof Checkpoint>;
