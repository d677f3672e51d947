import type { Point } from '../../../../core/schema/node';
import { pinKind } from '../../../../core/schema/pin-kind';
import { contains, frameOf, spanning } from '../../../../core/screen/geometry';
import { onArea, type Placement } from '../../../../core/target/placement';
import type { Pins } from '../../../state/pins.svelte';
import type { Modifiers } from '../../../ui/stage/tool';
import { onArrow } from './arrow-keys';
import { grabAt, isResizable, type Grab } from './grab';
import { cursorOf, shifted } from './handles';
import { elementUnder, placementAt } from './pointed-at';
import type { PinTool } from './tool';

/**
 * Places pins, and selects and moves them. What a drag does depends on where it began:
 * on nothing it marks an area, on a pin it moves that, and on a ghost it is `move`'s.
 */
export function selectTool(pins: Pins, tools: { add: PinTool; move: PinTool }): PinTool {
  const { sketch } = pins;

  /** With a key held, the pointer reaches through the pins to the elements. */
  function grab(at: Point, { shift, alt, command }: Modifiers): Grab | undefined {
    const reaches = (shift || alt || command) && contains(frameOf(pins.tree.size), at);
    return reaches ? undefined : grabAt(pins, at);
  }

  /** Where a dragged pin would land. Nothing if it would stay as it is. */
  function landing(
    { pin, handle }: Grab,
    from: Point,
    to: Point,
    held: Modifiers,
  ): Placement | undefined {
    const { size } = pins.tree;
    if (pin.wholeScreen) return undefined;
    if (isResizable(pin)) {
      const x = to.xInWindow - from.xInWindow;
      return onArea(shifted(pin.bounds, x, to.yInWindow - from.yInWindow, size, handle), size);
    }
    const placement = placementAt(pins, to, held);
    const stays = placement.nodeUid !== undefined && placement.nodeUid === pin.nodeUid;
    return stays && !pin.unplaced ? undefined : placement;
  }

  /** A drag within the selected element has nowhere to take its pin. */
  function dragged(from: Point, to: Point, held: Modifiers): Grab | undefined {
    const grabbed = grabAt(pins, from);
    if (held.shift && grabbed?.part === 'inside') return undefined;
    if (grabbed?.part !== 'inside' || pinKind(grabbed.pin) !== 'element') return grabbed;
    return contains(grabbed.pin.bounds, to) ? undefined : grabbed;
  }

  return {
    hover(at, held) {
      const grabbed = at && grab(at, held);
      const holds = grabbed && grabbed.part !== 'inside';
      const movesArea = grabbed && isResizable(grabbed.pin);
      sketch.cursor = holds || movesArea ? cursorOf(grabbed.handle) : undefined;
      pins.hover(at && !holds ? elementUnder(pins, at, held) : undefined);
    },

    click(at, held) {
      const grabbed = grab(at, held);
      if (!grabbed && held.shift && pins.selected) return tools.add.click(at, held);
      const placement = placementAt(pins, at, held);
      // An element inside a pin can have a pin of its own.
      const own = grabbed && (grabbed.part !== 'inside' || placement.nodeUid === undefined);
      pins.write(own ? grabbed.pin : pins.place(placement));
    },

    drag(from, to, held) {
      const grabbed = dragged(from, to, held);
      if (grabbed?.part === 'ghost') return tools.move.drag?.(from, to, held);
      if (!grabbed) return void (sketch.preview = { kind: 'area', box: spanning(from, to) });
      const box = (landing(grabbed, from, to, held) ?? grabbed.pin).bounds;
      sketch.preview = { kind: 'pin', draftItemId: grabbed.pin.draftItemId, box };
    },

    drop(from, to, held) {
      const grabbed = dragged(from, to, held);
      if (grabbed?.part === 'ghost') return tools.move.drop(from, to, held);
      if (!grabbed && held.shift && pins.selected) return tools.add.drop(from, to, held);
      if (!grabbed) return pins.write(pins.place(onArea(spanning(from, to), pins.tree.size)));
      const placement = landing(grabbed, from, to, held);
      pins.write(grabbed.pin);
      if (placement) pins.change(placement);
    },

    key(event) {
      if (event.key !== 'Enter' && event.key !== ' ') return onArrow(pins, event);
      const pin = pins.selected ?? pins.underCursor;
      if (pin) pins.write(pin);
      else if (pins.hovered) pins.pinElement(pins.hovered);
      return true;
    },
  };
}
