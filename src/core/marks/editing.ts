import type { DraftItem } from '../schema/draft';
import { marksOf, type Mark } from '../schema/mark';
import type { SemanticsNode } from '../schema/node';
import { sameRect, type Size } from '../screen/geometry';
import { elementMark } from './marked-target';

type Pin = Pick<DraftItem, 'marks' | 'nodeUid' | 'bounds'>;
type Marks = Mark[] | undefined;

/** A request has one place, and one wanted value for each property. */
function replaces(mark: Mark, other: Mark): boolean {
  if (mark.kind === 'wanted' && other.kind === 'wanted')
    return mark.wanted.property === other.wanted.property;
  return mark.kind === 'place' && other.kind === 'place';
}

/** A wanted gap goes with the last of the other elements. */
export function withoutMarks({ marks = [] }: Pin, goes: (mark: Mark) => boolean): Marks {
  const rest = marks.filter((mark) => !goes(mark));
  const alone = marksOf({ marks: rest }, 'element').length === 0;
  const kept = rest.filter(
    (mark) => !(alone && mark.kind === 'wanted' && mark.wanted.property === 'gap'),
  );
  return kept.length > 0 ? kept : undefined;
}

/** A place that is the target's own asks for nothing, and takes the earlier one away. */
export function withMark(pin: Pin, mark: Mark): Marks {
  if (mark.kind === 'place' && sameRect(mark.bounds, pin.bounds))
    return withoutMarks(pin, ({ kind }) => kind === 'place');
  const { marks = [] } = pin;
  const index = marks.findIndex((other) => replaces(mark, other));
  return index < 0 ? [...marks, mark] : marks.with(index, mark);
}

function isOn(mark: Mark, nodeUid: string | undefined): boolean {
  return mark.kind === 'element' && nodeUid !== undefined && mark.nodeUid === nodeUid;
}

export function holdsElement({ nodeUid, marks = [] }: Pin, { uid }: SemanticsNode): boolean {
  return nodeUid === uid || marks.some((mark) => isOn(mark, uid));
}

export function withElements(pin: Pin, nodes: SemanticsNode[], size: Size): Marks {
  const added = nodes.filter((node) => !holdsElement(pin, node));
  if (added.length === 0) return pin.marks;
  return [...(pin.marks ?? []), ...added.map((node) => elementMark(node, size))];
}

export function toggleElement(pin: Pin, node: SemanticsNode, size: Size): Marks {
  return holdsElement(pin, node)
    ? withoutMarks(pin, (mark) => isOn(mark, node.uid))
    : withElements(pin, [node], size);
}
