import { coverScreen } from '../privacy/cover';
import type { DraftItem, DraftWorkspace } from '../schema/draft';
import type { WebChange } from '../schema/event';
import type { Item } from '../schema/item';
import { markedOf } from '../schema/mark';
import type { FingerprintCheck } from '../schema/screen';
import type { Session } from '../schema/session';
import { sameRect } from '../screen/geometry';
import { findPicture } from '../picture/attached';
import { newOutcomeIds, roundOfEdit, withRound, withSeenOutcomes } from '../session/rounds';
import { findScreen } from '../session/session';
import { describeTarget } from '../target/describe';
import { writtenPins } from './workspace';

/** The session's items that came from this draft, by draft item id. */
export function savedPins(session: Session, draft: DraftWorkspace): Map<string | undefined, Item> {
  const own = session.items.filter((item) => item.clientWorkspaceId === draft.workspaceId);
  return new Map(own.map((item) => [item.clientDraftItemId, item]));
}

function isSavedAs(pin: DraftItem, item: Item | undefined): boolean {
  return (
    item?.comment === pin.comment &&
    item.severity === pin.severity &&
    JSON.stringify(item.confirmedSource) === JSON.stringify(pin.confirmedSource) &&
    JSON.stringify(markedOf(item)) === JSON.stringify(markedOf(pin)) &&
    Boolean(item.unplaced) === Boolean(pin.unplaced) &&
    item.selectedNode?.uid === pin.nodeUid &&
    sameRect(item.target.boundsInWindow, pin.bounds)
  );
}

/** The number that a pin had before a recapture, unless another item has it now. */
function keptNumber({ items }: Session, { sequenceNumber }: DraftItem): number | undefined {
  return items.some((item) => item.sequenceNumber === sequenceNumber) ? undefined : sequenceNumber;
}

/** The draft with its saved pins' numbers on them, so that they outlast their items. */
export function withSavedNumbers(session: Session, draft: DraftWorkspace): DraftWorkspace {
  const saved = savedPins(session, draft);
  const items = draft.items.map((pin) => {
    const { sequenceNumber } = saved.get(pin.draftItemId) ?? pin;
    return { ...pin, sequenceNumber };
  });
  return { ...draft, items };
}

/** Each pin's number: that of its item if it is saved, or else the one it would get. */
export function pinNumbers(session: Session, draft: DraftWorkspace): number[] {
  const saved = savedPins(session, draft);
  let next = session.nextItemSequenceNumber;
  return draft.items.map(
    (pin) => saved.get(pin.draftItemId)?.sequenceNumber ?? keptNumber(session, pin) ?? next++,
  );
}

export interface SaveContext {
  now: number;
  newId: () => string;
  fingerprintCheck: FingerprintCheck;
}

/** The covers that a draft has, and its saved screen does not have yet. */
export function coverChanges(session: Session, { screen }: DraftWorkspace): WebChange[] {
  const { screenId, covers = [] } = screen;
  const saved = findScreen(session, screenId);
  return covers
    .filter((box) => saved && !saved.covers?.some((other) => sameRect(box, other)))
    .map((box) => ({ type: 'web.coverScreen', payload: { screenId, box } }));
}

/**
 * The changes that bring a session in line with a draft's written pins. Items are keyed on
 * workspace and draft item id, so saving the same draft again gives no changes.
 */
export function saveChanges(
  session: Session,
  draft: DraftWorkspace,
  { now, newId, fingerprintCheck }: SaveContext,
): WebChange[] {
  const changes = coverChanges(session, draft);
  let screen = findScreen(session, draft.screen.screenId);
  if (screen && changes.length > 0) screen = coverScreen(screen, draft.screen.covers ?? []);
  if (!screen) {
    screen = { ...draft.screen, fingerprintCheck, deviceSerial: draft.context.deviceSerial };
    changes.push({ type: 'web.addScreen', payload: { screen } });
  }

  const saved = savedPins(session, draft);
  let nextNumber = session.nextItemSequenceNumber;
  for (const pin of writtenPins(draft)) {
    const earlier = saved.get(pin.draftItemId);
    saved.delete(pin.draftItemId);
    if (isSavedAs(pin, earlier)) continue;
    const roundId = earlier && roundOfEdit(earlier);
    const lacks = (pictureId: string): boolean => !findPicture(pin.pictures, pictureId);
    const dropped = (earlier?.pictures ?? []).map(({ pictureId }) => pictureId).filter(lacks);
    const deletedPictureIds = [...(earlier?.deletedPictureIds ?? []).filter(lacks), ...dropped];
    const item: Item = {
      itemId: earlier?.itemId ?? newId(),
      screenId: screen.screenId,
      createdAtEpochMillis: earlier?.createdAtEpochMillis ?? now,
      updatedAtEpochMillis: now,
      ...describeTarget(screen, pin),
      ...markedOf(pin),
      deletedPictureIds: deletedPictureIds.length > 0 ? deletedPictureIds.sort() : undefined,
      label: pin.label,
      unplaced: pin.unplaced || undefined,
      severity: pin.severity,
      comment: pin.comment,
      sequenceNumber: earlier?.sequenceNumber ?? keptNumber(session, pin) ?? nextNumber++,
      delivery: 'draft',
      clientWorkspaceId: draft.workspaceId,
      clientDraftItemId: pin.draftItemId,
      lastHandedOffAtEpochMillis: earlier?.lastHandedOffAtEpochMillis,
      status: 'open',
      runtimeEvidenceIds: earlier?.runtimeEvidenceIds ?? [],
      seenOutcomes: earlier && withSeenOutcomes(earlier, newOutcomeIds(earlier)).seenOutcomes,
      rounds: roundId
        ? withRound(earlier, { roundId, reason: 'edit', createdAtEpochMillis: now })
        : earlier?.rounds,
    };
    for (const pictureId of dropped)
      changes.push({ type: 'web.deletePicture', payload: { itemId: item.itemId, pictureId } });
    changes.push({ type: 'web.putItem', payload: { item } });
  }
  for (const { itemId } of saved.values()) {
    changes.push({ type: 'web.deleteItem', payload: { itemId } });
  }
  return changes;
}

/** The changes that take back whatever a draft has saved so far. */
export function withdrawChanges(session: Session, draft: DraftWorkspace): WebChange[] {
  const { screenId } = draft.screen;
  if (!draft.reopened && findScreen(session, screenId)) {
    return [{ type: 'web.deleteScreen', payload: { screenId } }];
  }
  const saved = [...savedPins(session, draft).values()];
  return saved.map(({ itemId }) => ({ type: 'web.deleteItem', payload: { itemId } }));
}
