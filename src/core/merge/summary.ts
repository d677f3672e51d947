import { present } from '../lists';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import type { ThreadEntry } from '../schema/thread';
import { withAgentRecords } from '../session/agent-records';
import { missingPictureChanges } from '../picture/attached';
import { artifactsOf, isEvidence } from '../session/layout';
import { isAccepted } from '../session/rounds';
import { findScreen } from '../session/session';
import type { AgentRecord } from '../schema/web';
import { counted } from '../text';
import { commentsOf } from './merge-item';

interface Contents {
  session: Session;
  records: AgentRecord[];
  artifacts: Map<string, Blob>;
}

/** What an import brought. */
export interface Arrivals {
  items: number;
  screens: number;
  edits: number;
  outcomes: number;
  questions: number;
  /** Claims and replies of agents, and answers of reviewers. */
  messages: number;
  acceptances: number;
  covers: number;
  /** Those that were missing here. */
  pictures: number;
  /** The numbers of the items that went. */
  deleted: number[];
  /** The numbers of the items that now have several wordings. */
  conflicts: number[];
  renumbered: { from: number; to: number }[];
  closed: boolean;
}

function numbersOf(items: Item[]): number[] {
  return items.flatMap(({ sequenceNumber }) => sequenceNumber ?? []);
}

function itemsById({ session, records }: Omit<Contents, 'artifacts'>): Map<string, Item> {
  return new Map(withAgentRecords(session, records).items.map((item) => [item.itemId, item]));
}

function isEdited(earlier: Item, item: Item): boolean {
  const contentOf = (each: Item): string =>
    JSON.stringify([
      commentsOf(each),
      each.severity,
      each.target.boundsInWindow,
      each.pictures?.map(({ pictureId }) => pictureId),
    ]);
  return contentOf(earlier) !== contentOf(item);
}

/** @param incoming the session as it was in the bundle, for the numbers that its items had there */
export function arrivalsOf(before: Contents, after: Contents, incoming: Session): Arrivals {
  const earlier = itemsById(before);
  const now = itemsById(after);
  const items = [...now.values()];
  const sent = new Map(incoming.items.map((item) => [item.itemId, item]));
  const changed = (test: (earlier: Item, item: Item) => boolean): Item[] =>
    items.filter((item) => {
      const known = earlier.get(item.itemId);
      return known && test(known, item);
    });
  const entryKey = (entry: ThreadEntry): string =>
    JSON.stringify([entry.kind, entry.createdAtEpochMillis, entry.text]);
  const entries = items.flatMap(({ itemId, thread = [] }) => {
    const known = new Set(earlier.get(itemId)?.thread?.map(entryKey));
    return thread.filter((entry) => !known.has(entryKey(entry)));
  });
  const outcomes = entries.filter(({ kind }) => kind === 'resolved' || kind === 'wont_fix').length;
  const questions = entries.filter(({ kind }) => kind === 'needs_clarification').length;
  const pictureCovers = missingPictureChanges(before.session, after.session).filter(
    ({ type }) => type === 'web.coverPicture',
  );
  const screens = after.session.screens.filter(({ purpose }) => purpose !== 'verification');

  return {
    items: items.filter(({ itemId }) => !earlier.has(itemId)).length,
    screens: screens.filter(({ screenId }) => !findScreen(before.session, screenId)).length,
    edits: changed(isEdited).length,
    outcomes,
    questions,
    messages: entries.length - outcomes - questions,
    acceptances: changed((known, item) => isAccepted(item) && !isAccepted(known)).length,
    covers:
      pictureCovers.length +
      screens.reduce((sum, { screenId, covers = [] }) => {
        const known = findScreen(before.session, screenId);
        return sum + (known ? covers.length - (known.covers?.length ?? 0) : 0);
      }, 0),
    pictures: artifactsOf(before.session).filter(
      (key) => !isEvidence(key) && !before.artifacts.has(key) && after.artifacts.has(key),
    ).length,
    deleted: numbersOf([...earlier.values()].filter(({ itemId }) => !now.has(itemId))),
    conflicts: numbersOf(
      changed((known, item) => commentsOf(item).length > commentsOf(known).length),
    ),
    renumbered: items.flatMap(({ itemId, sequenceNumber: to }) => {
      const from = (earlier.get(itemId) ?? sent.get(itemId))?.sequenceNumber;
      return from === undefined || to === undefined || from === to ? [] : { from, to };
    }),
    closed: after.session.status === 'closed' && before.session.status !== 'closed',
  };
}

const LIST = new Intl.ListFormat('en-GB');

/** "request 2", or "requests 2 and 5" */
export function requestsNumbered(numbers: number[]): string {
  return `request${numbers.length === 1 ? '' : 's'} ${LIST.format(numbers.map(String))}`;
}

/** One sentence for each kind of arrival. None if nothing arrived. */
export function describeArrivals(arrivals: Arrivals): string[] {
  const { deleted, conflicts, renumbered, pictures } = arrivals;
  const amounts: [number, string][] = [
    [arrivals.items, 'new request'],
    [arrivals.screens, 'new screen'],
    [arrivals.edits, 'edit'],
    [arrivals.outcomes, 'outcome'],
    [arrivals.questions, 'question'],
    [arrivals.messages, 'message'],
    [arrivals.acceptances, 'acceptance'],
    [arrivals.covers, 'cover'],
  ];
  const arrived = amounts.filter(([count]) => count > 0).map((amount) => counted(...amount));
  const moves = renumbered.map(({ from, to }) => `${from} is now ${to}`);
  return present([
    arrived.length > 0 && `${LIST.format(arrived)} arrived.`,
    pictures > 0 && `Restored ${counted(pictures, 'missing picture')}.`,
    deleted.length > 0 && `Deleted ${requestsNumbered(deleted)}.`,
    moves.length > 0 && `Both sides had used the same number, so request ${LIST.format(moves)}.`,
    conflicts.length > 0 &&
      `Both sides reworded ${requestsNumbered(conflicts)}. Overview has both wordings to choose from.`,
    arrivals.closed && 'The other side closed the session.',
  ]);
}
