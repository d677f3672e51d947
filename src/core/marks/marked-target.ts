import type { DraftItem } from '../schema/draft';
import type { Item } from '../schema/item';
import type { Mark, MarkOf } from '../schema/mark';
import { marksOf } from '../schema/marks-of';
import type { SemanticsNode } from '../schema/node';
import { isElement } from '../schema/pin-kind';
import type { Verification } from '../schema/verification';
import { fitInside, type Size } from '../screen/geometry';
import { plainTitle } from '../screen/plain-names';

/** A target with its marks. A pin is one as it stands. */
export type MarkedTarget = Pick<
  DraftItem,
  'bounds' | 'label' | 'nodeUid' | 'marks' | 'wholeScreen'
> &
  Partial<Pick<DraftItem, 'tap'>>;

export function markedTargetOf({ target, label, marks, wholeScreen, tap }: Item): MarkedTarget {
  const nodeUid = isElement(target) ? target.nodeUid : undefined;
  return { bounds: target.boundsInWindow, label: label ?? '', nodeUid, marks, wholeScreen, tap };
}

export function elementMark(node: SemanticsNode, size: Size): MarkOf<'element'> {
  const bounds = fitInside(node.boundsInWindow, size);
  return { kind: 'element', nodeUid: node.uid, bounds, label: plainTitle(node, size) };
}

/** Whether a recapture could not follow a mark. */
export function isUnplaced(mark: Mark): boolean {
  return 'unplaced' in mark && mark.unplaced === true;
}

/** The further elements that are on this capture, which are those that can be measured. */
export function placedElements(target: Pick<MarkedTarget, 'marks'>): MarkOf<'element'>[] {
  return marksOf(target, 'element').filter(({ unplaced }) => !unplaced);
}

/** What a further element is called in words and in pictures: B, C and so on. The target is A. */
export function letterOf(target: Pick<MarkedTarget, 'marks'>, mark: MarkOf<'element'>): string {
  const at = marksOf(target, 'element').indexOf(mark) + 1;
  return String.fromCharCode(65 + (at % 26)) + (at < 26 ? '' : Math.floor(at / 26) + 1);
}

/** The further elements where a verification found them. The others keep their place, as lost. */
export function refoundElements(
  target: Pick<MarkedTarget, 'marks'>,
  { elements = [] }: Pick<Verification, 'elements'>,
): MarkOf<'element'>[] {
  return marksOf(target, 'element').map((mark) => {
    const bounds = elements.find(({ letter }) => letter === letterOf(target, mark))?.boundsInWindow;
    return bounds ? { ...mark, bounds } : { ...mark, unplaced: true };
  });
}

export function asksForColour(target: Pick<MarkedTarget, 'marks'>): boolean {
  return marksOf(target, 'wanted').some(({ wanted }) => 'colour' in wanted);
}
