import { isControl } from '../../screen/node';
import type { Hit } from './hits';
import { areInLine, listRowOf } from './rows';
import type { ScreenMatch } from './screen-match';
import { closeness, type ScreenNode } from './screen-nodes';

/** A matched neighbour of a node. */
export interface Anchor {
  hit: Hit;
  strength: number;
  /** Positive if the node comes after it. */
  ahead: number;
  /** How many visible elements apart the two are. */
  onScreen: number;
  /** The two lie in different controls, which are not rows of one list. */
  inOtherControl: boolean;
}

/** A belief or a tally below this counts as none. */
export const FAINT = 0.1;
const FIRM = 0.5;
const FARTHEST_NODE = 30;
const ANCHORS_EACH_SIDE = 4;
const HITS_EACH = 3;

function beliefsOf(shown: ScreenNode, screen: ScreenMatch): { hit: Hit; belief: number }[] {
  const scored = screen.hitsOf(shown);
  const total = scored.reduce((sum, { score }) => sum + score, screen.noSource);
  return scored
    .slice(0, HITS_EACH)
    .map(({ hit, score }) => ({ hit, belief: score / total }))
    .filter(({ belief }) => belief > FAINT);
}

function controlOf(shown: ScreenNode): ScreenNode | undefined {
  return isControl(shown.node) ? shown : shown.control;
}

function anchorsAmong(side: ScreenNode[], target: ScreenNode, screen: ScreenMatch): Anchor[] {
  const anchors: Anchor[] = [];
  const own = controlOf(target);
  let found = 0;
  for (const shown of side) {
    if (found >= ANCHORS_EACH_SIDE) break;
    const other = controlOf(shown);
    for (const { hit, belief } of beliefsOf(shown, screen)) {
      anchors.push({
        hit,
        strength: (closeness(target, shown) * belief) ** 2,
        ahead: target.order - shown.order,
        onScreen: Math.abs(target.rank - shown.rank),
        inOtherControl: Boolean(belief > FIRM && own && other && !areInLine(own, other)),
      });
      found += belief;
    }
  }
  return anchors;
}

/**
 * The nearest nodes on each side that the source explains, with the hits that they believe in.
 * The source writes a list's row once, so a row of data is as near to the list's neighbours as its end rows are.
 */
export function anchorsAround(target: ScreenNode, screen: ScreenMatch): Anchor[] {
  const isWritten = (shown: ScreenNode): boolean =>
    beliefsOf(shown, screen).some(({ belief }) => belief > FIRM);
  const list = listRowOf(target, isWritten);
  const isData = list && !list.parts.some(isWritten);
  const [first, last] = isData ? list.ends : [target, target];
  return [
    ...anchorsAmong(screen.around(first, FARTHEST_NODE)[0], first, screen),
    ...anchorsAmong(screen.around(last, FARTHEST_NODE)[1], last, screen),
  ];
}
