import { withMark, withoutMarks } from '../../../../core/marks/editing';
import type { Mark } from '../../../../core/schema/mark';
import type { Point } from '../../../../core/schema/node';
import { contains, spanning } from '../../../../core/screen/geometry';
import { onArea, type Placement } from '../../../../core/target/placement';
import type { Pins } from '../../../state/pins.svelte';
import type { Modifiers } from '../../../ui/stage/tool';
import { moveCursor } from './arrow-keys';
import { elementUnder, placementAt } from './pointed-at';
import type { PinTool } from './tool';

/**
 * Adds one more element to the selected request, or takes it out again. Where there is no element,
 * a click adds the point and a drag the area.
 */
export function addTool(pins: Pins): PinTool {
  function togglePlace(placement: Placement, clicked?: Point): void {
    const { selected } = pins;
    if (!selected) return pins.write(pins.place(placement));
    const isHit = (mark: Mark): boolean =>
      mark.kind === 'element' && !mark.nodeUid && !!clicked && contains(mark.bounds, clicked);
    const { bounds, label } = placement;
    const marks = selected.marks?.some(isHit)
      ? withoutMarks(selected, isHit)
      : withMark(selected, { kind: 'element', bounds, label });
    pins.change({ marks });
    pins.write(selected);
  }

  function click(at: Point, held: Modifiers): void {
    const element = elementUnder(pins, at, held);
    if (element) pins.pinElement(element, true);
    else togglePlace(placementAt(pins, at, held), at);
  }

  return {
    hover: (at, held) => pins.hover(at && elementUnder(pins, at, held)),
    click,
    drag: (from, to) => void (pins.sketch.preview = { kind: 'area', box: spanning(from, to) }),
    drop: (from, to) => togglePlace(onArea(spanning(from, to), pins.tree.size)),
    key(event) {
      if (event.key !== 'Enter' && event.key !== ' ') return moveCursor(pins, event);
      if (pins.hovered) pins.pinElement(pins.hovered, true);
      return true;
    },
  };
}
