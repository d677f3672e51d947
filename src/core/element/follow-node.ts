import { minBy, present } from '../lists';
import type { SemanticsNode } from '../schema/node';
import { sameRect } from '../screen/geometry';
import { findNode } from '../screen/screen';
import { notFound, type Refound } from './answer';
import { candidatesFor } from './candidates';
import { ENOUGH, scoreOf } from './evidence';
import { mayPair } from './look-alikes';
import { weigh, type Match, type Matching } from './matching';
import type { LayoutElement } from './layout-elements';

/** A candidate with fewer points is not worth a person's look. */
const PLAUSIBLE = ENOUGH - 1.5;
const IN_ITS_PLACE = 0.5;

/** The element that holds a node. Where only merged trees were compared, an ancestor stands for it. */
export function elementOf(
  elements: LayoutElement[],
  node: SemanticsNode,
): LayoutElement | undefined {
  const having = (test: (other: SemanticsNode) => boolean): LayoutElement | undefined =>
    elements.findLast((element) =>
      element.nodes.some((other) => other.rootIndex === node.rootIndex && test(other)),
    );
  return (
    having((other) => other.composeNodeId === node.composeNodeId) ??
    having(
      (other) => other.treeKind !== node.treeKind && node.path.includes(other.path.at(-1) ?? ''),
    )
  );
}

/** The icon or label of a control that has become a single view is now that view. */
function absorbed({ matches, state }: Matching, element: LayoutElement): Match | undefined {
  const container = state.before.container(element);
  const match = container?.control ? matches.get(container) : undefined;
  if (!match || match.after.children.length > 0 || element.control) return undefined;
  const kept =
    element.labels.length > 0
      ? state.screens.sameName(element, match.after)
      : element.family === match.after.family;
  return kept
    ? { ...match, evidence: [[match.points, 'now one view with its control']] }
    : undefined;
}

/** Of the nodes that were folded into the matched element, the one that plays this node's role. */
function counterpart(
  { state }: Matching,
  node: SemanticsNode,
  { before, after }: Match,
): SemanticsNode {
  const inset = (each: SemanticsNode, element: LayoutElement): boolean =>
    !sameRect(each.boundsInWindow, element.box);
  const others = after.nodes.filter((each) => inset(each, after) === inset(node, before));
  const isFace = node.composeNodeId === before.node.composeNodeId;
  const found =
    others.find((each) => node.testTag && each.testTag === node.testTag) ??
    (isFace
      ? undefined
      : others[before.nodes.findIndex((each) => each.composeNodeId === node.composeNodeId)]) ??
    (inset(node, before) ? others[0] : undefined) ??
    after.node;
  const root = state.screens.after.screen.roots.find((each) => each.rootIndex === found.rootIndex);
  const twins = node.treeKind === 'MERGED' ? root?.mergedNodes : root?.unmergedNodes;
  return twins?.find((each) => each.composeNodeId === found.composeNodeId) ?? found;
}

function reasonsOf({ evidence }: Match): string[] {
  return present(evidence.toSorted(([a], [b]) => b - a).map(([, reason]) => reason));
}

function explainLoss(matching: Matching, node: SemanticsNode, element: LayoutElement): Refound {
  const { state } = matching;
  const rivals = [...candidatesFor(state, element)].map((other) => weigh(state, element, other));
  const allowed = rivals.filter((rival) => mayPair(state, element, rival.after));
  const best = minBy(allowed, (rival) => -rival.points);
  const score = best ? Math.min(scoreOf(best.points), scoreOf(ENOUGH) - 1) : 0;
  if (best && best.points >= PLAUSIBLE) {
    const doubt = best.points >= ENOUGH ? 'another match is as likely' : 'too little evidence';
    const guess = counterpart(matching, node, best);
    return { verdict: 'unsure', node: guess, score, reasons: [doubt, ...reasonsOf(best)] };
  }

  const lostRow = element.row && !state.partner(element.row) ? element.row : undefined;
  const entry = lostRow ?? element;
  const doubtful = [...candidatesFor(state, entry)].some(
    (other) =>
      entry.listed &&
      (entry.name === other.name || state.sameSlot(entry, other)) &&
      weigh(state, entry, other).points >= PLAUSIBLE,
  );
  if (doubtful) return notFound('unsure', 'it cannot be told from a look-alike');
  if (state.screens.translated) return notFound('unsure', 'the screen is in another language');
  const replaced = rivals.some(
    ({ after }) => after.family === element.family && state.nearness(element, after) > IN_ITS_PLACE,
  );
  if (replaced && !entry.listed) return notFound('unsure', 'another element is in its place');
  const reasons = present([
    lostRow ? 'its row is not on the screen' : 'nothing on the screen matches it',
    element.scroller && 'it may have scrolled out of view',
  ]);
  return { verdict: 'gone', score, reasons };
}

export function followNode(matching: Matching, uid: string): Refound {
  const { screen, elements } = matching.state.screens.before;
  const node = findNode(screen, uid);
  const element = node && elementOf(elements, node);
  if (!node || !element) return notFound('unsure', 'the element is not on the earlier screen');
  const match = matching.matches.get(element) ?? absorbed(matching, element);
  if (!match) return explainLoss(matching, node, element);
  const found = counterpart(matching, node, match);
  return {
    verdict: 'found',
    node: found,
    bounds: found.boundsInWindow,
    score: scoreOf(match.points),
    reasons: reasonsOf(match),
  };
}
