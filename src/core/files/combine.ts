import { idsOf, type Choices, type Deleted } from '../merge/deletions';
import { mergeHistories, type Merge } from '../merge/merge-session';
import { mergedArtifacts } from '../merge/pictures';
import { recordMerge } from '../merge/record-merge';
import type { History } from '../merge/stamps';
import { arrivalsOf, type Arrivals } from '../merge/summary';
import { mergedRecords } from '../session/agent-records';
import { continues } from '../session/events';
import type { SessionContents } from './read-folder';

export interface Imported {
  sessionId: string;
  /**
   * `unchanged`: the history here already holds the incoming one. Agent records and missing pictures
   * are still taken. `copied`: another owner writes the session, so the shim keeps a copy beside it.
   */
  outcome: 'added' | 'fast-forwarded' | 'merged' | 'unchanged' | 'copied';
  arrivals?: Arrivals;
  /** What the bundle has and was deleted here. It stayed out. */
  leftOut?: Deleted;
}

export interface Combined extends Imported {
  contents: SessionContents;
  /** Whether there is more to store than agent records. */
  changed: boolean;
}

/** Whether the merge kept or left out nothing on its own, so that their history alone tells it. */
function followsTheirs({ session, seen, stamp }: Merge, { session: theirs }: History): boolean {
  const idsIn = ({ items, screens, runtimeEvidence }: History['session']): string =>
    idsOf({
      items,
      screens: screens.filter(({ purpose }) => purpose !== 'verification'),
      evidenceIds: runtimeEvidence.map(({ evidenceId }) => evidenceId),
    })
      .sort()
      .join();
  return !seen.has(stamp.eventId) && idsIn(session) === idsIn(theirs);
}

/**
 * Makes one session of two that share an ancestor, with their records and pictures.
 * @param appendsTo whose history goes on. A folder's must, because it is read while it is written
 */
export async function combine(
  ours: SessionContents,
  theirs: SessionContents,
  choices?: Choices,
  appendsTo: 'ours' | 'theirs' = 'ours',
): Promise<Combined> {
  const { sessionId, copyOf } = ours.session;
  const merge = mergeHistories(ours, theirs, choices);
  const fastForwards = continues(theirs.events, ours.events) && followsTheirs(merge, theirs);
  const base = appendsTo === 'ours' || continues(ours.events, theirs.events) ? ours : theirs;
  const history = fastForwards ? theirs : recordMerge(base, merge);
  const session = { ...history.session, sessionId, copyOf };
  const contents = {
    session,
    events: history.events,
    records: mergedRecords(session, [], [...ours.records, ...theirs.records]),
    artifacts: await mergedArtifacts(session, [ours, theirs]),
  };

  const kept = new Set(idsOf({ ...session, evidenceIds: [] }));
  const { items, screens } = merge.deletedHere;
  const unchanged = history.events.at(-1)?.eventId === ours.events.at(-1)?.eventId;
  return {
    sessionId,
    outcome: unchanged ? 'unchanged' : fastForwards ? 'fast-forwarded' : 'merged',
    arrivals: arrivalsOf(ours, contents, theirs.session),
    leftOut: {
      items: items.filter(({ itemId }) => !kept.has(itemId)),
      screens: screens.filter(({ screenId }) => !kept.has(screenId)),
      evidenceIds: [],
    },
    contents,
    changed: !unchanged || [...contents.artifacts.keys()].some((key) => !ours.artifacts.has(key)),
  };
}
