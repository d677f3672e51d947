import { distinct } from '../lists';
import { mergeRoutes } from '../route/cover-route';
import type { Stamp, WebChange } from '../schema/event';
import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import { sameRect } from '../screen/geometry';
import { applyChange, raiseItemCounter } from '../session/apply';
import { missingPictureChanges } from '../picture/attached';
import { byCaptureTime, findScreen } from '../session/session';
import { shortHash } from '../text';
import {
  deletedHere,
  deletedThere,
  idsOf,
  keptOnPurpose,
  safeToDelete,
  type Choices,
  type Deleted,
} from './deletions';
import { evidenceIdsOf, mergeItem, type Version } from './merge-item';
import { mergedBatches, withOwnNumbers } from './numbers';
import {
  holdsAll,
  newerSide,
  soleChanger,
  newerStamps,
  SESSION,
  sideOf,
  stampOf,
  type History,
  type Side,
  type Stamps,
} from './stamps';

/** Two histories as one. `recordMerge` appends it to either of them. */
export interface Merge {
  session: Session;
  seen: Set<string>;
  stamps: Map<string, Stamps>;
  /** Stands for the merge's own decisions: numbers given, and deleted work that is kept or restored. */
  stamp: Stamp;
  deletedThere: Deleted;
  deletedHere: Deleted;
}

/** The changes that hide in a session what another has hidden: covers, and deleted attached pictures. */
export function missingRemovals(session: Session, other: Session): WebChange[] {
  return [...missingCovers(session, other), ...missingPictureChanges(session, other)];
}

function missingCovers(session: Session, other: Session): WebChange[] {
  return session.screens.flatMap(({ screenId, covers = [] }) =>
    (findScreen(other, screenId)?.covers ?? [])
      .filter((box) => !covers.some((own) => sameRect(own, box)))
      .map((box): WebChange => ({ type: 'web.coverScreen', payload: { screenId, box } })),
  );
}

function coveredSide({ session, events }: History, other: History): Side {
  const covered = missingRemovals(session, other.session).reduce(
    (before, change) => applyChange(before, change, session.updatedAtEpochMillis),
    session,
  );
  return sideOf({ session: covered, events });
}

/** It is made from the two histories alone, so that a merge that is tried again writes the same events. */
function stampOfMerge(histories: History[], choices: Choices): Stamp {
  const heads = histories.map(({ events }) => events.at(-1)?.eventId);
  return {
    eventId: `merge-${shortHash(JSON.stringify([heads, choices]))}`,
    epochMillis: Math.max(0, ...histories.map(({ session }) => session.updatedAtEpochMillis)) + 1,
  };
}

/** @param ahead the side that holds all changes of the other, if one does. Its versions are taken whole */
function mergedItems(
  ours: Side,
  theirs: Side,
  ahead: Side | undefined,
  stamps: Map<string, Stamps>,
): Item[] {
  const versions = new Map<string, Version[]>();
  for (const side of [ours, theirs])
    for (const item of side.session.items)
      versions.set(item.itemId, [...(versions.get(item.itemId) ?? []), { side, item }]);
  return [...versions].flatMap(([itemId, [first, second]]) => {
    if (!first) return [];
    if (second && !ahead) {
      const merged = mergeItem([first, second]);
      stamps.set(itemId, merged.stamps);
      return merged.item;
    }
    const { side, item } = second && ahead === theirs ? second : first;
    stamps.set(itemId, { ...stamps.get(itemId), ...side.stamps.get(itemId) });
    return second ? { ...item, runtimeEvidenceIds: evidenceIdsOf([first, second]) } : item;
  });
}

function mergedRoute(ours: Side, theirs: Side, { screenId, route }: Screen): Screen['route'] {
  const sides =
    newerSide(ours, theirs, screenId, 'route') === ours ? [ours, theirs] : [theirs, ours];
  const [newer, older] = sides.map(({ session }) => findScreen(session, screenId));
  const concurrent = !soleChanger(ours, theirs, screenId, 'route');
  return newer && older ? mergeRoutes(newer.route, older.route, concurrent) : route;
}

/** A screen that an item needs stays, whoever deleted it. */
function mergedScreens(ours: Side, theirs: Side, items: Item[], gone: Set<string>): Screen[] {
  const used = new Set(
    items.flatMap((item) => [item, ...(item.verifications ?? [])]).map(({ screenId }) => screenId),
  );
  const all = [...ours.session.screens, ...theirs.session.screens];
  return distinct(all.map(({ screenId }) => screenId))
    .flatMap((screenId) => {
      const screen = findScreen(ours.session, screenId) ?? findScreen(theirs.session, screenId);
      const unwanted = gone.has(screenId) || screen?.purpose === 'verification';
      if (!screen || (unwanted && !used.has(screenId))) return [];
      const named = newerSide(ours, theirs, screenId, 'displayName').session;
      const { displayName } = findScreen(named, screenId) ?? screen;
      const route = mergedRoute(ours, theirs, screen);
      const measured = newerSide(ours, theirs, screenId, 'densityDpi').session;
      const { densityDpi } = findScreen(measured, screenId) ?? screen;
      const kept =
        displayName === screen.displayName &&
        route === screen.route &&
        densityDpi === screen.densityDpi;
      return kept ? screen : { ...screen, displayName, route, densityDpi };
    })
    .sort(byCaptureTime);
}

/** Evidence goes with the last item that links to it. */
function mergedEvidence(sessions: Session[], items: Item[]): Session['runtimeEvidence'] {
  const linkedBy = (list: Item[]): Set<string> =>
    new Set(list.flatMap((item) => item.runtimeEvidenceIds));
  const linked = linkedBy(items);
  const wasLinked = linkedBy(sessions.flatMap((session) => session.items));
  const all = sessions.flatMap(({ runtimeEvidence }) => runtimeEvidence);
  return [...new Map(all.map((each) => [each.evidenceId, each])).values()].filter(
    ({ evidenceId }) => linked.has(evidenceId) || !wasLinked.has(evidenceId),
  );
}

/** Merges two histories of one review, item by item. The result has our session's id. */
export function mergeHistories(here: History, there: History, choices: Choices = {}): Merge {
  const ours = coveredSide(here, there);
  const theirs = coveredSide(there, here);
  const ahead = [ours, theirs].find(
    ({ seen }) => holdsAll(seen, ours.seen) && holdsAll(seen, theirs.seen),
  );
  const stamp = stampOfMerge([here, there], choices);
  const subjects = distinct([...ours.stamps.keys(), ...theirs.stamps.keys()]);
  const stamps = new Map(subjects.map((id) => [id, newerStamps(ours, theirs, id)]));
  const seen = new Set([...ours.seen, ...theirs.seen]);
  const decide = (id: string, part: string): void => {
    stamps.set(id, { ...stamps.get(id), [part]: stamp });
    seen.add(stamp.eventId);
  };

  const lostThere = deletedThere(ours, theirs, ahead === theirs);
  const lostHere = deletedHere(ours, theirs);
  const deletes = new Set(choices.deletes ?? safeToDelete(lostThere, ours, theirs));
  const keptThere = keptOnPurpose(lostHere, ours, theirs);
  const restores = new Set(choices.restores ?? keptThere);
  const gone = new Set([
    ...idsOf(lostThere).filter((id) => deletes.has(id)),
    ...idsOf(lostHere).filter((id) => !restores.has(id)),
  ]);
  const surviving = mergedItems(ours, theirs, ahead, stamps)
    .filter(({ itemId }) => !gone.has(itemId))
    .map((item) => ({
      ...item,
      runtimeEvidenceIds: item.runtimeEvidenceIds.filter((id) => !gone.has(id)),
    }));
  const screens = mergedScreens(ours, theirs, surviving, gone);
  // A restored screen has the name that it had there, so a later renaming here no longer describes it.
  for (const { screenId } of lostHere.screens) {
    const parts = Object.entries(stamps.get(screenId) ?? {});
    const displayName = stampOf(theirs, screenId, 'displayName');
    const others = Object.fromEntries(parts.filter(([part]) => part !== 'displayName'));
    if (!gone.has(screenId))
      stamps.set(screenId, { ...others, ...(displayName && { displayName }) });
  }

  const known = new Set([...idsOf(lostHere), ...ours.session.items.map(({ itemId }) => itemId)]);
  const newIds = surviving.map(({ itemId }) => itemId).filter((id) => !known.has(id));
  const next = Math.max(here.session.nextItemSequenceNumber, there.session.nextItemSequenceNumber);
  const { items, decided } = withOwnNumbers(
    surviving,
    ours.session,
    new Set(ahead ? [] : newIds),
    next,
  );
  for (const itemId of decided) decide(itemId, 'number');
  const present = new Set(idsOf({ items, screens, evidenceIds: [] }));
  const overruled = choices.deletes ? [...idsOf(lostThere), ...idsOf(lostHere)] : [];
  for (const id of overruled.filter((id) => present.has(id) && !keptThere.includes(id))) {
    decide(id, 'added');
    decide(id, 'kept');
  }

  const newer = (part: string): Session =>
    (ahead ?? newerSide(ours, theirs, SESSION, part)).session;
  const session = raiseItemCounter({
    ...ours.session,
    name: newer('name').name,
    packageName: newer('packageName').packageName,
    runtimeEvidencePolicy: newer('runtimeEvidencePolicy').runtimeEvidencePolicy,
    screens,
    items,
    runtimeEvidence: mergedEvidence([ours.session, theirs.session], items),
    nextItemSequenceNumber: next,
  });
  const handoffBatches = mergedBatches(here.session, there.session, session);
  const open = handoffBatches.length > 0 ? 'ready_for_agent' : 'active';
  const status = newer('status').status === 'closed' ? 'closed' : open;
  return {
    session: { ...session, handoffBatches, status },
    seen,
    stamps,
    stamp,
    deletedThere: lostThere,
    deletedHere: lostHere,
  };
}
