import { distinct } from '../lists';
import { withOwnComment } from '../marks/request-text';
import { coverItem, coverScreen, labelsUnder, withRouteCovered } from '../privacy/cover';
import type { UpstreamChange, WebChange } from '../schema/event';
import { ItemExtras, type Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { HandoffBatch, Session } from '../schema/session';
import { withCheckedPlace } from '../target/describe';
import { withFindings } from '../target/reliability';
import {
  changeItemPictures,
  covering,
  joinPictures,
  withPictureDeleted,
} from '../picture/attached';
import { withRound, withSeenOutcomes } from './rounds';
import { byCaptureTime, bySequence, findItem, findScreen } from './session';

function upsert<T>(values: T[], value: T, idOf: (value: T) => string): T[] {
  const index = values.findIndex((other) => idOf(other) === idOf(value));
  return index < 0 ? [...values, value] : values.with(index, value);
}

function appendNew<T>(values: T[], added: T[], idOf: (value: T) => string): T[] {
  const known = new Set(values.map(idOf));
  return [...values, ...added.filter((value) => !known.has(idOf(value)))];
}

const screenKey = (screen: Screen): string => screen.screenId;
const itemKey = (item: Item): string => item.itemId;
const batchKey = (batch: HandoffBatch): string => batch.batchId;

function itemIdsOn({ items }: Session, screenIds: string[]): string[] {
  return items.filter(({ screenId }) => screenIds.includes(screenId)).map(itemKey);
}

function changeItems(session: Session, ids: string[], change: (item: Item) => Item): Item[] {
  const chosen = new Set(ids);
  return session.items.map((item) => (chosen.has(item.itemId) ? change(item) : item));
}

/** A batch's Markdown quotes its items as they were, and is made anew when they change. */
function withoutMarkdownOf({ handoffBatches }: Session, itemIds: string[]): HandoffBatch[] {
  const changed = new Set(itemIds);
  return handoffBatches.map((batch) =>
    batch.markdownSnapshot && batch.itemIds.some((id) => changed.has(id))
      ? { ...batch, markdownSnapshot: undefined }
      : batch,
  );
}

function reviseItem(
  session: Session,
  itemId: string,
  change: (item: Item) => Item,
): Partial<Session> {
  return {
    items: changeItems(session, [itemId], change),
    handoffBatches: withoutMarkdownOf(session, [itemId]),
  };
}

/** Upstream's events hold whole items without our extra fields, so those are carried over. */
function withOwnExtras(session: Session, items: Item[]): Item[] {
  const known = new Map(session.items.map((item) => [item.itemId, item]));
  return items.map((item) =>
    withOwnComment({ ...ItemExtras.parse(known.get(item.itemId) ?? {}), ...item }),
  );
}

function withoutVerificationsOn(screenId: string, item: Item): Item {
  const verifications = item.verifications?.filter((each) => each.screenId !== screenId);
  return verifications?.length === item.verifications?.length ? item : { ...item, verifications };
}

/** Evidence is deleted with the last item that links to it. */
function withoutOrphanEvidence(session: Session, rest: Partial<Session>): Partial<Session> {
  const linked = new Set(rest.items?.flatMap((item) => item.runtimeEvidenceIds));
  return {
    ...rest,
    runtimeEvidence: session.runtimeEvidence.filter(({ evidenceId }) => linked.has(evidenceId)),
  };
}

/** A batch that loses an item also loses its Markdown, which quotes that item. */
function keepItems(session: Session, keep: (item: Item) => boolean): Partial<Session> {
  const items = session.items.filter(keep);
  const kept = new Set(items.map(itemKey));
  const handoffBatches = session.handoffBatches.flatMap((batch) => {
    const itemIds = batch.itemIds.filter((id) => kept.has(id));
    if (itemIds.length === batch.itemIds.length) return [batch];
    return itemIds.length > 0 ? [{ ...batch, itemIds, markdownSnapshot: undefined }] : [];
  });
  return { items, handoffBatches };
}

function effectOf(
  session: Session,
  change: WebChange | UpstreamChange,
  now: number,
): Partial<Session> {
  const { type, payload } = change;
  switch (type) {
    case 'web.create':
      return payload;
    case 'web.edit':
      return {
        packageName: payload.packageName ?? session.packageName,
        name: payload.name ?? session.name,
      };
    case 'web.close':
      return { status: 'closed' };
    case 'web.reopen':
      return { status: session.handoffBatches.length > 0 ? 'ready_for_agent' : 'active' };
    case 'web.addScreen':
    case 'addScreen':
      return { screens: appendNew(session.screens, [payload.screen], screenKey) };
    case 'web.renameScreen':
      return {
        screens: session.screens.map((screen) =>
          screen.screenId === payload.screenId
            ? { ...screen, displayName: payload.displayName }
            : screen,
        ),
      };
    case 'web.setDensity':
      return {
        screens: session.screens.map((screen) =>
          screen.screenId === payload.screenId
            ? { ...screen, densityDpi: payload.densityDpi }
            : screen,
        ),
        handoffBatches: withoutMarkdownOf(session, itemIdsOn(session, [payload.screenId])),
      };
    case 'web.setRoute':
      return {
        screens: session.screens.map((screen) =>
          screen.screenId === payload.screenId ? { ...screen, route: payload.route } : screen,
        ),
        handoffBatches: withoutMarkdownOf(session, itemIdsOn(session, [payload.screenId])),
      };
    case 'web.coverScreen': {
      const uncovered = findScreen(session, payload.screenId);
      const screens = session.screens.map((screen) =>
        screen === uncovered
          ? coverScreen(screen, [payload.box])
          : withRouteCovered(screen, uncovered, [payload.box]),
      );
      const changed = screens.filter((screen, at) => screen !== session.screens[at]);
      const screen = screens.find(({ screenId }) => screenId === payload.screenId);
      const itemIds = itemIdsOn(session, [payload.screenId]);
      const labels = uncovered ? labelsUnder(uncovered, [payload.box]) : [];
      return {
        screens,
        items: changeItems(session, itemIds, (item) =>
          screen ? coverItem(item, screen, labels) : item,
        ),
        handoffBatches: withoutMarkdownOf(session, itemIdsOn(session, changed.map(screenKey))),
      };
    }
    case 'web.deleteEvidence':
      return {
        runtimeEvidence: [],
        items: session.items.map((item) => ({ ...item, runtimeEvidenceIds: [] })),
        handoffBatches: withoutMarkdownOf(session, session.items.map(itemKey)),
      };
    case 'web.deleteScreen': {
      const rest = effectOf(session, { type: 'deleteScreen', payload }, now);
      const items = rest.items?.map((item) => withoutVerificationsOn(payload.screenId, item));
      return withoutOrphanEvidence(session, { ...rest, items });
    }
    case 'deleteScreen':
      return {
        screens: session.screens.filter((screen) => screen.screenId !== payload.screenId),
        ...keepItems(session, (item) => item.screenId !== payload.screenId),
      };
    case 'web.putItem':
      return { items: upsert(session.items, payload.item, itemKey) };
    case 'web.editItem':
      // An edited item is a draft again. Its next batch starts it afresh for the agent.
      return {
        handoffBatches: withoutMarkdownOf(session, [payload.itemId]),
        items: changeItems(session, [payload.itemId], (item) => ({
          ...withSeenOutcomes(item, payload.seenOutcomes),
          comment: payload.comment ?? item.comment,
          severity: payload.severity ?? item.severity,
          status:
            payload.status ?? (payload.roundId || item.delivery === 'sent' ? 'open' : item.status),
          ...(payload.roundId && {
            agentSummary: undefined,
            rounds: withRound(item, {
              roundId: payload.roundId,
              reason: 'edit',
              createdAtEpochMillis: now,
            }),
          }),
          delivery: 'draft',
          handoffBatchId: undefined,
          updatedAtEpochMillis: now,
        })),
      };
    case 'web.sourceItem': {
      const screen = findScreen(session, findItem(session, payload.itemId)?.screenId);
      return {
        items: changeItems(session, [payload.itemId], (item) =>
          withFindings(item, payload.findings, screen),
        ),
        screens: session.screens.map((each) =>
          each === screen && !each.sourceIndexAvailable
            ? { ...each, sourceIndexAvailable: true }
            : each,
        ),
      };
    }
    case 'web.deleteItem':
      return withoutOrphanEvidence(
        session,
        effectOf(session, { type: 'deleteDraftItem', payload }, now),
      );
    case 'deleteDraftItem':
      return keepItems(session, (item) => item.itemId !== payload.itemId);
    case 'web.setMarks':
      return reviseItem(session, payload.itemId, (item) => ({ ...item, marks: payload.marks }));
    case 'web.attachPicture':
      return reviseItem(session, payload.itemId, (item) => ({
        ...item,
        pictures: joinPictures(item.pictures, [payload.picture]),
      }));
    case 'web.coverPicture':
      return reviseItem(session, payload.itemId, (item) =>
        changeItemPictures(item, covering(payload.pictureId, payload.box)),
      );
    case 'web.deletePicture':
      return reviseItem(session, payload.itemId, (item) =>
        withPictureDeleted(item, payload.pictureId),
      );
    case 'web.handOff':
      return {
        items: changeItems(session, payload.itemIds, (item) => ({
          ...item,
          lastHandedOffAtEpochMillis: now,
          updatedAtEpochMillis: now,
        })),
      };
    case 'web.send':
      return {
        status: 'ready_for_agent',
        handoffBatches: upsert(session.handoffBatches, payload.batch, batchKey),
        items: changeItems(session, payload.batch.itemIds, (item) => ({
          ...withSeenOutcomes(item, payload.seenOutcomes),
          delivery: 'sent',
          status: 'ready',
          agentSummary: undefined,
          handoffBatchId: payload.batch.batchId,
          rounds: withRound(item, {
            roundId: payload.batch.batchId,
            reason: 'send',
            ...payload.followUp,
            createdAtEpochMillis: now,
          }),
          sentAtEpochMillis: item.sentAtEpochMillis ?? now,
          lastHandedOffAtEpochMillis: now,
          updatedAtEpochMillis: now,
        })),
      };
    case 'web.checkPlace':
      return { items: changeItems(session, [payload.itemId], withCheckedPlace) };
    case 'web.verifyItem':
      return {
        items: changeItems(session, [payload.itemId], (item) => {
          const referenced = new Set(item.rounds?.map(({ verificationId }) => verificationId)).add(
            item.acceptedVerificationId,
          );
          referenced.delete(payload.verification.verificationId);
          const kept =
            item.verifications?.filter(({ verificationId }) => referenced.has(verificationId)) ??
            [];
          return { ...item, verifications: [...kept, payload.verification] };
        }),
      };
    case 'web.accept':
      return {
        items: changeItems(session, [payload.itemId], (item) => ({
          ...withSeenOutcomes(item, payload.seenOutcomes),
          acceptedRound: payload.roundId,
          acceptedVerificationId: payload.verificationId,
        })),
      };
    case 'web.seeOutcomes':
      return {
        items: changeItems(session, [payload.itemId], (item) =>
          withSeenOutcomes(item, payload.seenOutcomes),
        ),
      };
    case 'web.merge':
      return {
        ...payload.session,
        items: session.items.toSorted(bySequence),
        screens: session.screens.toSorted(byCaptureTime),
      };
    case 'web.keepComment':
      return {
        items: changeItems(session, [payload.itemId], (item) => ({
          ...item,
          otherComments: undefined,
        })),
      };
    case 'web.emptied':
      return {};
    case 'addItem':
      return { items: appendNew(session.items, [payload.item], itemKey) };
    case 'addScreenWithItems':
      return {
        screens: appendNew(session.screens, [payload.screen], screenKey),
        items: appendNew(session.items, payload.items, itemKey),
      };
    case 'updateDraftItem':
    case 'clearDraftItems':
    case 'markItemsHandedOff':
    case 'claimFeedback':
    case 'updateItemStatus':
      return { items: withOwnExtras(session, payload.items) };
    case 'markSent':
      return {
        status: 'ready_for_agent',
        handoffBatches: upsert(session.handoffBatches, payload.batch, batchKey),
        items: withOwnExtras(session, payload.items),
      };
    case 'web.attachEvidence':
    case 'runtimeEvidenceCaptured': {
      const { attachments, itemIds } = payload;
      const ids = attachments.map(({ evidenceId }) => evidenceId);
      return {
        runtimeEvidence: appendNew(session.runtimeEvidence, attachments, (a) => a.evidenceId),
        items: changeItems(session, itemIds, (item) => ({
          ...item,
          runtimeEvidenceIds: distinct([...item.runtimeEvidenceIds, ...ids]),
        })),
      };
    }
    case 'web.setPolicy':
    case 'runtimeEvidencePolicyUpdated':
      return { runtimeEvidencePolicy: payload.policy };
  }
}

/** The counter only rises, so a deleted item's number is never given out again. */
export function raiseItemCounter(session: Session): Session {
  const nextItemSequenceNumber = session.items.reduce(
    (next, item) => Math.max(next, (item.sequenceNumber ?? 0) + 1),
    session.nextItemSequenceNumber,
  );
  return { ...session, nextItemSequenceNumber };
}

/** Screens and items that a change does not touch keep their identity. */
export function applyChange(
  session: Session,
  change: WebChange | UpstreamChange,
  now: number,
): Session {
  return raiseItemCounter({
    ...session,
    ...effectOf(session, change, now),
    updatedAtEpochMillis: now,
  });
}
