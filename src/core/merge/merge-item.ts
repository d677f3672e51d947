import { distinct, groupBy } from '../lists';
import type { Stamp } from '../schema/event';
import type { Item } from '../schema/item';
import type { Round } from '../schema/thread';
import type { Verification } from '../schema/verification';
import { joinPictures } from '../picture/attached';
import { findScreen } from '../session/session';
import { findingsOf, withFindings } from '../target/reliability';
import { isBlank } from '../text';
import {
  commentPart,
  evidencePart,
  isNewTo,
  laterFirst,
  newerSide,
  newerStamps,
  soleChanger,
  stampOf,
  verificationPart,
  wasRemoved,
  type Side,
  type Stamps,
} from './stamps';

/** An item as one side has it. */
export interface Version {
  side: Side;
  item: Item;
}

type Pair = [ours: Version, theirs: Version];

function bothWays([ours, theirs]: Pair): Pair[] {
  return [
    [ours, theirs],
    [theirs, ours],
  ];
}

export function commentsOf({ comment, otherComments = [] }: Item): string[] {
  return [comment, ...otherComments];
}

interface Wording {
  text: string;
  stamp?: Stamp;
}

/** A wording goes only if the other side has seen it and has replaced it. The one on show comes first. */
function mergedWordings(pair: Pair): Wording[] {
  const all = bothWays(pair).flatMap(([{ side, item }, other]) =>
    commentsOf(item).map((text, index) => {
      const stamp = stampOf(side, item.itemId, commentPart(index));
      const isNew = isNewTo(other.side, stamp);
      return { text, stamp, isNew, stays: isNew || commentsOf(other.item).includes(text) };
    }),
  );
  const current = all.some(({ stays }) => stays) ? all.filter(({ stays }) => stays) : all;
  // A request of marks alone has no words, which is no wording to choose.
  const worded = current.filter(({ text }) => !isBlank(text));
  const kept = worded.length > 0 ? worded : current;
  kept.sort((a, b) => Number(b.isNew) - Number(a.isNew) || laterFirst(a.stamp, b.stamp));
  const isShown = ({ text }: Wording): number =>
    Number(pair.some(({ item }) => item.comment === text));
  return [...groupBy(kept, ({ text }) => text).values()]
    .flatMap((same) => same.slice(0, 1))
    .sort((a, b) => isShown(b) - isShown(a) || laterFirst(a.stamp, b.stamp));
}

/** Whose round and status count. A wording that no agent has had must not pass for sent or done. */
function progressVersion(pair: Pair, comment: string): Version {
  const [ours, theirs] = pair;
  const { itemId } = ours.item;
  const sole = soleChanger(ours.side, theirs.side, itemId, 'progress');
  const rank = ({ side, item }: Version): number =>
    4 * Number(item.comment === comment) +
    2 * Number(side === sole) +
    Number(item.delivery === 'draft');
  const order =
    rank(theirs) - rank(ours) ||
    laterFirst(stampOf(ours.side, itemId, 'progress'), stampOf(theirs.side, itemId, 'progress')) ||
    theirs.item.updatedAtEpochMillis - ours.item.updatedAtEpochMillis;
  return order > 0 ? theirs : ours;
}

/** All rounds of both sides, so that no answer leaves the thread. The current one comes last. */
function mergedRounds(pair: Pair, { rounds: current = [] }: Item): Round[] | undefined {
  const last = current.at(-1);
  const all = pair.flatMap(({ item }) => item.rounds ?? []);
  const others = all.filter((round) => !current.some(({ roundId }) => roundId === round.roundId));
  if (others.length === 0) return last && current;
  const earlier = [...current.slice(0, -1), ...others].sort(
    (a, b) =>
      a.createdAtEpochMillis - b.createdAtEpochMillis || a.roundId.localeCompare(b.roundId, 'en'),
  );
  return last ? [...earlier, last] : earlier;
}

/** As after a new comparison: the latest, and before it those that a round or the acceptance refers to. */
function mergedVerifications(pair: Pair, merged: Item): Verification[] | undefined {
  const referenced = new Set(merged.rounds?.map(({ verificationId }) => verificationId));
  referenced.add(merged.acceptedVerificationId);
  const all = bothWays(pair).flatMap(([{ side, item }, other]) =>
    (item.verifications ?? []).map((verification, index, own) => {
      const id = verification.verificationId;
      const isLast = index === own.length - 1;
      const lastThere = other.item.verifications?.at(-1)?.verificationId === id;
      const replaced = wasRemoved(side, other.side, item.itemId, verificationPart(id));
      return { id, verification, isLatest: isLast && (lastThere || !replaced) };
    }),
  );
  all.sort(
    (a, b) =>
      a.verification.createdAtEpochMillis - b.verification.createdAtEpochMillis ||
      a.id.localeCompare(b.id, 'en'),
  );
  const latest = all.findLast(({ isLatest }) => isLatest);
  const earlier = all.filter(({ id }) => referenced.has(id) && id !== latest?.id);
  const kept = new Map([...earlier, ...(latest ? [latest] : [])].map((each) => [each.id, each]));
  return kept.size > 0 ? [...kept.values()].map(({ verification }) => verification) : undefined;
}

/** Evidence of either side, but for what was deleted here. */
export function evidenceIdsOf([ours, theirs]: Pair): string[] {
  const arriving = theirs.item.runtimeEvidenceIds.filter(
    (id) => !wasRemoved(theirs.side, ours.side, ours.item.itemId, evidencePart(id)),
  );
  return distinct([...ours.item.runtimeEvidenceIds, ...arriving]);
}

function withSourceOf({ item: source }: Version, { side, item }: Version): Item {
  const elementSources = source.elementSources ?? item.elementSources;
  if (JSON.stringify(source.sourceCandidates) === JSON.stringify(item.sourceCandidates))
    return elementSources ? { ...item, elementSources } : item;
  const findings = { ...findingsOf(source), elementSources };
  return withFindings(item, findings, findScreen(side.session, item.screenId));
}

/** Merges two versions of an item, part by part. Both have all covers applied. */
export function mergeItem(pair: Pair): { item: Item; stamps: Stamps } {
  const [ours, theirs] = pair;
  const { itemId } = ours.item;
  const newer = (part: string): Version =>
    newerSide(ours.side, theirs.side, itemId, part) === ours.side ? ours : theirs;
  const { screenId } = theirs.item;
  const deletedHere =
    !findScreen(ours.side.session, screenId) && stampOf(ours.side, screenId, 'deleted');
  const target = deletedHere ? ours : newer('target');
  const aimOf = ({ item }: Version): string => JSON.stringify([item.target, item.marks]);
  const moved = aimOf(ours) !== aimOf(theirs);
  const source = moved ? target : newer('source');
  const wordings = mergedWordings(pair);
  const [comment = ours.item.comment, ...otherComments] = wordings.map(({ text }) => text);
  const progress = progressVersion(pair, comment);
  const accepted = newer('accepted').item;
  const pictured = newer('pictures');
  const seenOutcomes = distinct(pair.flatMap(({ item }) => item.seenOutcomes ?? []));
  const handOffs = pair.flatMap(({ item }) =>
    item.comment === comment ? (item.lastHandedOffAtEpochMillis ?? []) : [],
  );

  const item: Item = {
    ...withSourceOf(source, target),
    updatedAtEpochMillis: Math.max(...pair.map(({ item }) => item.updatedAtEpochMillis)),
    comment,
    otherComments: otherComments.length > 0 ? otherComments : undefined,
    pictures: joinPictures(
      (pictured === ours ? theirs : ours).item.pictures,
      pictured.item.pictures,
    ),
    severity: newer('severity').item.severity,
    sequenceNumber: newer('number').item.sequenceNumber,
    delivery: progress.item.delivery,
    status: progress.item.status,
    agentSummary: progress.item.agentSummary,
    handoffBatchId: progress.item.handoffBatchId,
    sentAtEpochMillis: progress.item.sentAtEpochMillis,
    lastHandedOffAtEpochMillis: handOffs.length > 0 ? Math.max(...handOffs) : undefined,
    rounds: mergedRounds(pair, progress.item),
    acceptedRound: accepted.acceptedRound,
    acceptedVerificationId: accepted.acceptedVerificationId,
    seenOutcomes: seenOutcomes.length > 0 ? seenOutcomes : undefined,
    runtimeEvidenceIds: evidenceIdsOf(pair),
    thread: ours.item.thread,
  };
  item.verifications = mergedVerifications(pair, item);

  const stamps = newerStamps(ours.side, theirs.side, itemId);
  const chosen: [string, Stamp | undefined][] = [
    ['target', stampOf(target.side, itemId, 'target')],
    ['progress', stampOf(progress.side, itemId, 'progress')],
    ...wordings.map(({ stamp }, index): [string, Stamp | undefined] => [commentPart(index), stamp]),
  ];
  for (const [part, stamp] of chosen) if (stamp) stamps[part] = stamp;
  return { item, stamps };
}
