import { commonScale } from '../element/changes';
import { refind, type Alignment } from '../element/refind';
import { marksOf, type Mark } from '../schema/mark';
import type { Point } from '../schema/node';
import { targetOf } from '../schema/pin-kind';
import type { Screen } from '../schema/screen';
import { elementAt, elementTree } from '../screen/elements';
import { centreOf, frameOf, grow, overlapArea, samePointIn, spanning } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { elementMark, isUnplaced, type MarkedTarget } from './marked-target';
import { marksAfterMove } from './move';

export interface Recapture {
  from: Screen;
  to: Screen;
  /** None if the earlier tree did not belong to its picture. */
  alignment?: Alignment;
  /** Nothing has moved, so what cannot be found is still where it was. */
  unchanged: boolean;
}

/** A point goes with the element under it, or else with those around it. */
function followPoint({ from, alignment }: Recapture, at: Point): Point | undefined {
  const node = elementAt(elementTree(from.roots, canvasSize(from)), at)?.node;
  const box = node?.boundsInWindow ?? grow(spanning(at, at), 2);
  const bounds = alignment && refind(alignment, targetOf(box, node?.uid)).bounds;
  return bounds && samePointIn(bounds, box, at);
}

function followMark(recapture: Recapture, mark: Mark): Mark {
  const { to, alignment, unchanged } = recapture;
  if (mark.kind === 'place' || mark.kind === 'wanted' || mark.unplaced) return mark;
  if (mark.kind === 'element') {
    const size = canvasSize(to);
    const { node, bounds } = alignment
      ? refind(alignment, targetOf(mark.bounds, mark.nodeUid))
      : {};
    if (bounds && overlapArea(bounds, frameOf(size)) > 0)
      return node ? elementMark(node, size) : { ...mark, bounds };
    return unchanged ? mark : { ...mark, nodeUid: undefined, unplaced: true };
  }
  const lost = unchanged ? mark : { ...mark, unplaced: true };
  if (mark.kind === 'colour') {
    const at = followPoint(recapture, mark.at);
    return at ? { ...mark, at } : lost;
  }
  const [start, end] = [mark.from, mark.to].map((at) => followPoint(recapture, at));
  return start && end ? { ...mark, from: start, to: end } : lost;
}

/** A pin's marks on a new capture, where the pin is now `placed`. */
export function carryMarks(
  recapture: Recapture,
  pin: MarkedTarget,
  placed: MarkedTarget,
): Mark[] | undefined {
  const scale = commonScale(recapture.from, recapture.to);
  const marks = pin.marks?.map((mark) => followMark(recapture, mark));
  return marksAfterMove({ ...pin, marks }, placed, scale.before / scale.after);
}

/** The present marks, of which those that a recapture lost are as the earlier pin has them. */
export function restoreMarks(present: MarkedTarget, earlier: MarkedTarget): Mark[] | undefined {
  const marks = present.marks?.map((mark) => {
    if (!isUnplaced(mark)) return mark;
    const [own, theirs] = [marksOf(present, mark.kind), marksOf(earlier, mark.kind)];
    if (own.length === theirs.length) {
      const twin = theirs[own.indexOf(mark)];
      if (twin && nameOf(twin) === nameOf(mark)) return twin;
    }
    return theirs.find((each) => placeOf(each) === placeOf(mark)) ?? mark;
  });
  return marksAfterMove({ ...present, marks }, earlier);
}

function nameOf(mark: Mark): string | undefined {
  return 'label' in mark ? mark.label : 'colour' in mark ? mark.colour : undefined;
}

/** A lost mark keeps the place that it had. */
function placeOf(mark: Mark): string {
  const place = 'bounds' in mark ? centreOf(mark.bounds) : 'at' in mark ? mark.at : undefined;
  return JSON.stringify('from' in mark ? [mark.from, mark.to] : place);
}
