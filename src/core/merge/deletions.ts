import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import {
  evidencePart,
  isNewTo,
  laterFirst,
  SESSION,
  stampOf,
  wasRemoved,
  type Side,
} from './stamps';

/** Items, screens and evidence that one side has and the other has deleted. */
export interface Deleted {
  items: Item[];
  screens: Screen[];
  evidenceIds: string[];
}

/** What to do about deleted work, as lists of ids. A list that is left out means that nobody can be asked. */
export interface Choices {
  /** Of what the other side deleted, what goes here too. */
  deletes?: string[];
  /** Of what was deleted here, what comes back. */
  restores?: string[];
}

export function idsOf({ items, screens, evidenceIds }: Deleted): string[] {
  return [
    ...items.map(({ itemId }) => itemId),
    ...screens.map(({ screenId }) => screenId),
    ...evidenceIds,
  ];
}

/** A comparison's screen comes and goes with the comparison, so nobody is asked about it. */
function onlyIn(holder: Side, { session }: Side): Omit<Deleted, 'evidenceIds'> {
  const there = new Set(idsOf({ ...session, evidenceIds: [] }));
  return {
    items: holder.session.items.filter(({ itemId }) => !there.has(itemId)),
    screens: holder.session.screens.filter(
      ({ screenId, purpose }) => purpose !== 'verification' && !there.has(screenId),
    ),
  };
}

/**
 * What the other side has deleted, and no reviewer has since chosen to keep. Having seen a deletion
 * is not enough: it may have come through a shim, which keeps what it cannot ask about.
 * @param continues their history continues ours. Upstream's deletions leave no event that says so
 */
export function deletedThere(ours: Side, theirs: Side, continues: boolean): Deleted {
  const isNews = (id: string): boolean => isNewTo(ours, stampOf(theirs, id, 'deleted'));
  const isDeleted = (id: string): boolean => {
    const deleted = stampOf(theirs, id, 'deleted');
    if (!deleted) return continues;
    return isNews(id) || laterFirst(stampOf(ours, id, 'kept'), deleted) > 0;
  };
  const missing = onlyIn(ours, theirs);
  const screens = missing.screens.filter(({ screenId }) => isDeleted(screenId));
  const theirEvidence = new Set(theirs.session.runtimeEvidence.map((each) => each.evidenceId));
  const evidenceIds = ours.session.items.flatMap(({ itemId, runtimeEvidenceIds }) =>
    runtimeEvidenceIds.filter(
      (id) => !theirEvidence.has(id) && wasRemoved(ours, theirs, itemId, evidencePart(id)),
    ),
  );
  return {
    screens,
    items: missing.items.filter(
      (item) =>
        isDeleted(item.itemId) || screens.some(({ screenId }) => screenId === item.screenId),
    ),
    evidenceIds: isNews(SESSION) ? [...new Set(evidenceIds)] : [],
  };
}

/** What the other side has and this one has deleted, with the other side's new items on those screens. */
export function deletedHere(ours: Side, theirs: Side): Deleted {
  const isDeleted = (id: string): boolean =>
    stampOf(ours, id, 'deleted') !== undefined || wasRemoved(theirs, ours, id, 'added');
  const missing = onlyIn(theirs, ours);
  const screens = missing.screens.filter(({ screenId }) => isDeleted(screenId));
  return {
    screens,
    items: missing.items.filter(
      (item) =>
        isDeleted(item.itemId) || screens.some(({ screenId }) => screenId === item.screenId),
    ),
    evidenceIds: [],
  };
}

/** With nobody to ask, an item goes only if whoever deleted it had seen all that was written about it. */
export function safeToDelete(deleted: Deleted, ours: Side, theirs: Side): string[] {
  const items = deleted.items.filter(({ itemId }) =>
    Object.entries(ours.stamps.get(itemId) ?? {}).every(
      ([part, stamp]) => !/^(added|comment|progress)/.test(part) || !isNewTo(theirs, stamp),
    ),
  );
  return idsOf({ ...deleted, items });
}

/** With nobody to ask, only what a reviewer has kept or restored since the deletion comes back. */
export function keptOnPurpose(deleted: Deleted, ours: Side, theirs: Side): string[] {
  const screenOf = new Map(deleted.items.map(({ itemId, screenId }) => [itemId, screenId]));
  return idsOf(deleted).filter(
    (id) =>
      isNewTo(ours, stampOf(theirs, id, 'added')) &&
      [id, screenOf.get(id) ?? id].every(
        (each) => !isNewTo(theirs, stampOf(ours, each, 'deleted')),
      ),
  );
}
