import { present } from '../lists';
import type { Item } from '../schema/item';
import { marksOf } from '../schema/mark';
import type { Rect, SemanticsNode } from '../schema/node';
import type { SuggestionResults, SuggestionRule } from '../schema/suggestion';
import type { Verification } from '../schema/verification';
import { encloses } from '../screen/geometry';
import type { Reading } from './scene';
import { groupFailures } from './suggest';

const MOST_NEW = 3;

/** The readings of two captures of one screen. */
export interface ReadingPair {
  before: Reading[];
  after: Reading[];
  follow(nodeUid: string): { verdict: Verification['verdict']; node?: SemanticsNode };
}

/** A node is in both the merged and the unmerged tree, under one number. */
function keyOf(rule: SuggestionRule, { rootIndex, composeNodeId }: SemanticsNode): string {
  return `${rule} ${rootIndex} ${composeNodeId}`;
}

function findingOf(
  { before, after, follow }: ReadingPair,
  item: Item,
  rule: SuggestionRule,
): SuggestionResults['finding'] {
  const { selectedNode } = item;
  const own = selectedNode && keyOf(rule, selectedNode);
  const first = before.find((reading) => keyOf(reading.rule, reading.node) === own);
  const readings = new Map(after.map((reading) => [keyOf(reading.rule, reading.node), reading]));
  const uids = present([
    item.selectedNode?.uid,
    ...marksOf(item, 'element').map(({ nodeUid }) => nodeUid),
  ]);
  const answers = uids.map(follow).filter(({ verdict }) => verdict !== 'gone');
  const now = answers.map(({ verdict, node }) =>
    verdict === 'found' && node ? readings.get(keyOf(rule, node)) : undefined,
  );
  const failure = now.find((reading) => reading?.fails);
  if (failure) return { rule, state: 'remains', measured: failure.measured };
  // A move or a recapture may have put the pin on an element that never had the fault.
  if (first && !first.fails) return undefined;
  if (!first || now.includes(undefined)) return { rule, state: 'unknown' };
  return { rule, state: 'gone', measured: now[0]?.measured ?? 'so is the element' };
}

/**
 * For each item of one screen, what became of its finding, and the faults that are new: those of
 * elements that passed before, and those of new elements within its target.
 */
export function suggestionResults(
  pair: ReadingPair,
): (item: Item, target: Rect | undefined) => SuggestionResults | undefined {
  const { before, after, follow } = pair;
  const causes = new Set(before.map(({ rule, cause, fails }) => fails && `${rule} ${cause}`));
  const fresh = after.filter(({ rule, cause, fails }) => fails && !causes.has(`${rule} ${cause}`));
  const failedBefore = new Map<string, boolean>();
  for (const { rule, node, fails } of before) {
    if (!fresh.some((reading) => reading.rule === rule)) continue;
    const { verdict, node: partner } = follow(node.uid);
    if (verdict === 'found' && partner) failedBefore.set(keyOf(rule, partner), fails);
  }

  return (item, target) => {
    const isNew = ({ rule, node }: Reading): boolean => {
      const failed = failedBefore.get(keyOf(rule, node));
      if (failed !== undefined) return !failed;
      const checkedBefore = before.some((reading) => reading.rule === rule);
      return (
        checkedBefore && !item.wholeScreen && !!target && encloses(target, node.boundsInWindow)
      );
    };
    const newFindings = groupFailures(fresh.filter(isNew))
      .slice(0, MOST_NEW)
      .map(({ rule, measured, nodes }) => ({ rule, measured, bounds: nodes[0].boundsInWindow }));
    const finding = item.suggestion && findingOf(pair, item, item.suggestion);
    if (!finding && newFindings.length === 0) return undefined;
    return { finding, newFindings: newFindings.length > 0 ? newFindings : undefined };
  };
}
