import * as z from 'zod';
import { MergePayload, type SessionEvent, type Stamp } from '../schema/event';
import { optional, optionalText } from '../schema/fields';
import type { Session } from '../schema/session';

/** The actor of the events that a merge writes. They repeat changes, and make none of their own. */
export const MERGE_ACTOR = 'merge';
/** Stands for the session itself among the ids of its items and screens. */
export const SESSION = '';

export interface History {
  session: Session;
  events: SessionEvent[];
}

/** For each part of an item, a screen or the session, the event that last changed it. */
export type Stamps = Record<string, Stamp>;

/** One of the two histories of a merge. */
export interface Side {
  session: Session;
  /** The ids of its own events, and of those that it has merged. */
  seen: Set<string>;
  /** By item or screen id. */
  stamps: Map<string, Stamps>;
}

const ids = z.array(z.string());

/** As much of any payload as tells what it is about. Trees are not parsed. */
const Subjects = z.object({
  itemId: optionalText,
  itemIds: optional(ids),
  screenId: optionalText,
  item: optional(z.object({ itemId: z.string() })),
  screen: optional(z.object({ screenId: z.string() })),
  batch: optional(z.object({ itemIds: ids })),
  verification: optional(z.object({ verificationId: z.string() })),
  attachments: optional(z.array(z.object({ evidenceId: z.string() }))),
});
const Merged = MergePayload.pick({ seen: true, stamps: true });

export const commentPart = (index: number): string => `comment ${index}`;
export const evidencePart = (evidenceId: string): string => `evidence ${evidenceId}`;
export const verificationPart = (verificationId: string): string =>
  `verification ${verificationId}`;

/** What an event changes, as pairs of ids and parts. */
function changedBy({ type, payload }: SessionEvent): [(string | undefined)[], string[]] {
  const about = Subjects.safeParse(payload).data ?? {};
  const { itemId, itemIds = [], screenId } = about;
  const given = (field: string, part = field): string[] => (payload[field] == null ? [] : [part]);
  switch (type) {
    case 'web.edit':
      return [[SESSION], [...given('name'), ...given('packageName')]];
    case 'web.close':
    case 'web.reopen':
      return [[SESSION], ['status']];
    case 'web.setPolicy':
    case 'runtimeEvidencePolicyUpdated':
      return [[SESSION], ['runtimeEvidencePolicy']];
    case 'web.deleteEvidence':
      return [[SESSION], ['deleted']];
    case 'web.addScreen':
      return [[about.screen?.screenId], ['added']];
    case 'web.renameScreen':
      return [[screenId], ['displayName']];
    case 'web.setDensity':
      return [[screenId], ['densityDpi']];
    case 'web.setRoute':
      return [[screenId], ['route']];
    case 'web.deleteScreen':
    case 'deleteScreen':
      return [[screenId], ['deleted']];
    case 'web.deleteItem':
    case 'deleteDraftItem':
      return [[itemId], ['deleted']];
    case 'web.putItem':
      return [[about.item?.itemId], ['added', 'target', 'severity', 'progress', commentPart(0)]];
    case 'web.editItem':
      return [[itemId], ['progress', ...given('severity'), ...given('comment', commentPart(0))]];
    case 'web.keepComment':
      return [[itemId], [commentPart(0)]];
    case 'web.sourceItem':
      return [[itemId], ['source']];
    case 'web.send':
      return [about.batch?.itemIds ?? [], ['progress']];
    case 'web.accept':
      return [[itemId], ['accepted']];
    case 'web.verifyItem':
      return [[itemId], [verificationPart(about.verification?.verificationId ?? '')]];
    case 'web.attachEvidence':
    case 'runtimeEvidenceCaptured':
      return [itemIds, about.attachments?.map(({ evidenceId }) => evidencePart(evidenceId)) ?? []];
    case 'web.setMarks':
      return [[itemId], ['target']];
    case 'web.attachPicture':
      return [[itemId], ['pictures']];
    case 'web.coverPicture':
    case 'web.deletePicture':
    case 'web.handOff':
    case 'web.seeOutcomes':
      return [[], []];
    default:
      return [[itemId, ...itemIds], ['target']];
  }
}

function mergedBy({ type, payload }: SessionEvent): z.infer<typeof Merged> | undefined {
  return type === 'web.merge' ? Merged.safeParse(payload).data : undefined;
}

/** The ids of the changes that a history holds, whoever made them. */
export function seenIn(events: SessionEvent[]): Set<string> {
  return new Set(
    events.flatMap((event) =>
      event.actor === MERGE_ACTOR ? (mergedBy(event)?.seen ?? []) : event.eventId,
    ),
  );
}

export function holdsAll(seen: Set<string>, other: Set<string>): boolean {
  return [...other].every((eventId) => seen.has(eventId));
}

/** Stamps are read from the events and not stored, so histories of format version 1 have them too. */
export function sideOf({ session, events }: History): Side {
  const stamps = new Map<string, Stamps>();
  for (const event of events) {
    for (const { id, parts } of mergedBy(event)?.stamps ?? []) stamps.set(id, parts);
    if (event.actor === MERGE_ACTOR) continue;
    const stamp = { eventId: event.eventId, epochMillis: event.epochMillis };
    const [subjects, parts] = changedBy(event);
    for (const id of subjects) {
      if (id === undefined) continue;
      const earlier = stamps.get(id);
      const changed = parts.filter((part) => part !== 'added' || !earlier?.added);
      stamps.set(id, { ...earlier, ...Object.fromEntries(changed.map((part) => [part, stamp])) });
    }
  }
  return { session, seen: seenIn(events), stamps };
}

export function stampOf(side: Side, id: string, part: string): Stamp | undefined {
  return side.stamps.get(id)?.[part];
}

export function isNewTo(side: Side, stamp: Stamp | undefined): boolean {
  return stamp !== undefined && !side.seen.has(stamp.eventId);
}

/** Whether `lacking` once had a part that `holder` has, and so has removed it. */
export function wasRemoved(holder: Side, lacking: Side, id: string, part: string): boolean {
  const stamp = stampOf(holder, id, part);
  return stamp !== undefined && lacking.seen.has(stamp.eventId);
}

/** An order that both sides agree on. Clocks decide only between changes that did not know of each other. */
export function laterFirst(a: Stamp | undefined, b: Stamp | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return b.epochMillis - a.epochMillis || b.eventId.localeCompare(a.eventId, 'en');
}

/** The side that alone has changed a part. Nothing if both have, or neither. */
export function soleChanger(ours: Side, theirs: Side, id: string, part: string): Side | undefined {
  const here = isNewTo(theirs, stampOf(ours, id, part));
  const there = isNewTo(ours, stampOf(theirs, id, part));
  if (here === there) return undefined;
  return here ? ours : theirs;
}

/** The side whose value of a part counts. */
export function newerSide(ours: Side, theirs: Side, id: string, part: string): Side {
  const later = laterFirst(stampOf(ours, id, part), stampOf(theirs, id, part)) > 0 ? theirs : ours;
  return soleChanger(ours, theirs, id, part) ?? later;
}

/** The newer stamp of each part. */
export function newerStamps(ours: Side, theirs: Side, id: string): Stamps {
  const all = Object.entries({ ...theirs.stamps.get(id), ...ours.stamps.get(id) });
  return Object.fromEntries(
    all.map(([part, stamp]) => [
      part,
      stampOf(newerSide(ours, theirs, id, part), id, part) ?? stamp,
    ]),
  );
}
