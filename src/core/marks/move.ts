import type { Mark } from '../schema/mark';
import type { Rect } from '../schema/node';
import { elementAt, type ElementTree } from '../screen/elements';
import { centreOf, rect, sameRect } from '../screen/geometry';
import { elementMark, type MarkedTarget } from './marked-target';

/** Keeps how far each edge is to go. */
function shifted(place: Rect, from: Rect, to: Rect, scale: number): Rect {
  const edge = (side: keyof Rect): number =>
    Math.round(to[side] + (place[side] - from[side]) * scale);
  const [left, top] = [edge('left'), edge('top')];
  return rect(left, top, Math.max(left + 1, edge('right')), Math.max(top + 1, edge('bottom')));
}

/**
 * A pin's marks once it points at something else. The wanted move stays the same, and the new
 * target is no longer one of the further elements.
 * @param scale from the earlier picture's pixels to the later one's
 */
export function marksAfterMove(
  before: Pick<MarkedTarget, 'bounds' | 'marks'>,
  after: Pick<MarkedTarget, 'bounds' | 'nodeUid'>,
  scale = 1,
): Mark[] | undefined {
  return before.marks?.flatMap((mark): Mark[] => {
    if (mark.kind === 'element')
      return mark.nodeUid && mark.nodeUid === after.nodeUid ? [] : [mark];
    if (mark.kind !== 'place' || sameRect(before.bounds, after.bounds)) return [mark];
    return [{ ...mark, bounds: shifted(mark.bounds, before.bounds, after.bounds, scale) }];
  });
}

/** Further points that were clicked before the tree came become the elements under them. */
export function snapMarks(marks: Mark[] | undefined, tree: ElementTree): Mark[] | undefined {
  return marks?.map((mark) => {
    const isEarly = mark.kind === 'element' && mark.nodeUid === undefined && !mark.unplaced;
    const element = isEarly && elementAt(tree, centreOf(mark.bounds));
    return element ? elementMark(element.node, tree.size) : mark;
  });
}
