import { minBy, present } from '../lists';
import type { SemanticsNode } from '../schema/node';
import { sameRect } from '../screen/geometry';
import { findNode } from '../screen/screen';
import { notFound, type Refound } from './answer';
import { candidatesFor } from './candidates';
import { ENOUGH, scoreOf } from './evidence';
import { mayPair } from './look-alikes';
import { weigh, type Match, type Matching } from './matching';
import type { Part } from './parts';

/** A candidate with fewer points is not worth a person's look. */
const PLAUSIBLE = ENOUGH - 1.5;

/** The part that holds a node. Where only merged trees were compared, an ancestor stands for it. */
function partOf(parts: Part[], node: SemanticsNode): Part | undefined {
  const having = (test: (other: SemanticsNode) => boolean): Part | undefined =>
    parts.findLast((part) =>
      part.nodes.some((other) => other.rootIndex === node.rootIndex && test(other)),
    );
  return (
    having((other) => other.composeNodeId === node.composeNodeId) ??
    having(
      (other) => other.treeKind !== node.treeKind && node.path.includes(other.path.at(-1) ?? ''),
    )
  );
}

/** The icon or label of a control that has become a single view is now that view. */
function absorbed({ matches, last }: Matching, part: Part): Match | undefined {
  const holder = last.before.holder(part);
  const match = holder?.control ? matches.get(holder) : undefined;
  if (!match || match.after.children.length > 0 || part.control) return undefined;
  const kept =
    part.labels.length > 0
      ? last.screens.sameName(part, match.after)
      : part.family === match.after.family;
  return kept ? { ...match, clues: [[match.points, 'now one view with its control']] } : undefined;
}

/** Of the nodes that were folded into the matched part, the one that plays this node's role. */
function counterpart(
  { last }: Matching,
  node: SemanticsNode,
  { before, after }: Match,
): SemanticsNode {
  const inset = (each: SemanticsNode, part: Part): boolean =>
    !sameRect(each.boundsInWindow, part.box);
  const others = after.nodes.filter((each) => inset(each, after) === inset(node, before));
  const isFace = node.composeNodeId === before.node.composeNodeId;
  const found =
    others.find((each) => node.testTag && each.testTag === node.testTag) ??
    (isFace
      ? undefined
      : others[before.nodes.findIndex((each) => each.composeNodeId === node.composeNodeId)]) ??
    (inset(node, before) ? others[0] : undefined) ??
    after.node;
  const root = last.screens.after.screen.roots.find((each) => each.rootIndex === found.rootIndex);
  const twins = node.treeKind === 'MERGED' ? root?.mergedNodes : root?.unmergedNodes;
  return twins?.find((each) => each.composeNodeId === found.composeNodeId) ?? found;
}

function reasonsOf({ clues }: Match): string[] {
  return present(clues.toSorted(([a], [b]) => b - a).map(([, reason]) => reason));
}

function explainLoss(matching: Matching, node: SemanticsNode, part: Part): Refound {
  const { last } = matching;
  const rivals = [...candidatesFor(last, part)].map((other) => weigh(last, part, other));
  const allowed = rivals.filter((rival) => mayPair(last, part, rival.after));
  const best = minBy(allowed, (rival) => -rival.points);
  const score = best ? Math.min(scoreOf(best.points), scoreOf(ENOUGH) - 1) : 0;
  if (best && best.points >= PLAUSIBLE) {
    const doubt = best.points >= ENOUGH ? 'another match is as likely' : 'too little evidence';
    const guess = counterpart(matching, node, best);
    return { verdict: 'unsure', node: guess, score, reasons: [doubt, ...reasonsOf(best)] };
  }

  const lostRow = part.row && !last.partner(part.row) ? part.row : undefined;
  const entry = lostRow ?? part;
  const doubtful = [...candidatesFor(last, entry)].some(
    (other) =>
      entry.listed &&
      (entry.name === other.name || last.sameSlot(entry, other)) &&
      weigh(last, entry, other).points >= PLAUSIBLE,
  );
  if (doubtful) return notFound('unsure', 'it cannot be told from a look-alike');
  const reasons = present([
    lostRow ? 'its row is not on the screen' : 'nothing on the screen matches it',
    part.scroller && 'it may have scrolled out of view',
  ]);
  return { verdict: 'gone', score, reasons };
}

export function followNode(matching: Matching, uid: string): Refound {
  const { screen, parts } = matching.last.screens.before;
  const node = findNode(screen, uid);
  const part = node && partOf(parts, node);
  if (!node || !part) return notFound('unsure', 'the element is not on the earlier screen');
  const match = matching.matches.get(part) ?? absorbed(matching, part);
  if (!match) return explainLoss(matching, node, part);
  const found = counterpart(matching, node, match);
  return {
    verdict: 'found',
    node: found,
    bounds: found.boundsInWindow,
    score: scoreOf(match.points),
    reasons: reasonsOf(match),
  };
}
