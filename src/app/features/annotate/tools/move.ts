import { withMark } from '../../../../core/marks/editing';
import type { DraftItem } from '../../../../core/schema/draft';
import type { Point, Rect } from '../../../../core/schema/node';
import { pinKind } from '../../../../core/schema/pin-kind';
import { contains, sameRect } from '../../../../core/screen/geometry';
import type { Placement } from '../../../../core/target/placement';
import type { Pins } from '../../../state/pins.svelte';
import type { Modifiers } from '../../../ui/stage/tool';
import { ARROWS, moveCursor } from './arrow-keys';
import { ghostOf } from './grab';
import { BOTTOM_RIGHT, cursorOf, handleAt, shifted, type Handle } from './handles';
import { elementUnder, placementAt } from './pointed-at';
import type { PinTool } from './tool';

/** In CSS pixels. A drag that strays less from an axis stays on it. */
const STRAY = 3;
/** In dp, for each press of an arrow key. With Alt it is 1. */
const KEY_STEP = 4;

/** What a drag takes hold of: the selected pin's ghost, or else an element of its own. */
interface Hold {
  source: Rect;
  start: Rect;
  handle?: Handle;
  other?: Placement;
}

/** A point has no size, and the whole screen nowhere to go. */
export function isMovable(pin: DraftItem | undefined): pin is DraftItem {
  return pin !== undefined && pinKind(pin) !== 'point' && !pin.wholeScreen;
}

/**
 * Drags or resizes an element to where it should be. The pin stays, and gets a `place` mark.
 * @param pixelsPerUnit in a dp, or 1 on a capture that is measured in pixels
 */
export function moveTool(pins: Pins, pixelsPerUnit: () => number): PinTool {
  const { sketch } = pins;

  function holdAt(at: Point, held: Modifiers): Hold | undefined {
    const { selected } = pins;
    if (isMovable(selected)) {
      const source = selected.bounds;
      const start = ghostOf(selected) ?? source;
      const handle = handleAt(start, at, sketch.drawn.scale);
      if (handle || contains(start, at)) return { source, start, handle };
      if (contains(source, at)) return { source, start: source };
    }
    const other = placementAt(pins, at, held);
    return other.nodeUid ? { source: other.bounds, start: other.bounds, other } : undefined;
  }

  function landing({ start, handle }: Hold, from: Point, to: Point, { shift }: Modifiers): Rect {
    const x = to.xInWindow - from.xInWindow;
    const y = to.yInWindow - from.yInWindow;
    const kept = (own: number, other: number): number => {
      const lesser = Math.abs(own) < Math.abs(other);
      return lesser && (shift || Math.abs(own) * sketch.drawn.scale < STRAY) ? 0 : own;
    };
    return shifted(start, kept(x, y), kept(y, x), pins.tree.size, handle);
  }

  function refuse(): void {
    sketch.refusal = 'There is no element here. Mark an area first, and move that.';
  }

  /** Selects it, and stays in this tool, so that its handles can be dragged. */
  function take(placement: Placement): void {
    pins.select(pins.place(placement));
    pins.hover(undefined);
  }

  function nudge(pin: DraftItem, x: number, y: number, { altKey, shiftKey }: KeyboardEvent): void {
    const unit = pixelsPerUnit();
    const step = altKey ? 1 : KEY_STEP;
    const start = ghostOf(pin) ?? pin.bounds;
    // Counted in whole dp from the element, so that roundings do not add up.
    const toward = (side: keyof Rect, sign: number): number => {
      const offset = start[side] - pin.bounds[side];
      return sign && Math.round((Math.round(offset / unit) + sign * step) * unit) - offset;
    };
    const bounds = shiftKey
      ? shifted(start, toward('right', x), toward('bottom', y), pins.tree.size, BOTTOM_RIGHT)
      : shifted(start, toward('left', x), toward('top', y), pins.tree.size);
    pins.change({ marks: withMark(pin, { kind: 'place', bounds }) }, 'move');
  }

  return {
    hover(at, held) {
      const hold = at && holdAt(at, held);
      sketch.cursor = hold && cursorOf(hold.handle);
      pins.hover(hold?.other && at ? elementUnder(pins, at, held) : undefined);
    },

    click(at, held) {
      const hold = holdAt(at, held);
      if (!hold) refuse();
      else if (hold.other) take(hold.other);
    },

    drag(from, to, held) {
      const hold = holdAt(from, held);
      if (hold)
        sketch.preview = { kind: 'place', source: hold.source, box: landing(hold, from, to, held) };
    },

    drop(from, to, held) {
      const hold = holdAt(from, held);
      if (!hold) return refuse();
      const bounds = landing(hold, from, to, held);
      if (hold.other && sameRect(bounds, hold.source)) return take(hold.other);
      if (hold.other) pins.select(undefined);
      pins.addMark({ kind: 'place', bounds }, hold.other ?? placementAt(pins, from, held));
    },

    key(event) {
      const { selected, hovered } = pins;
      const arrow = ARROWS[event.key];
      const confirms = event.key === 'Enter' || event.key === ' ';
      if (!isMovable(selected)) {
        if (!confirms || !hovered) return moveCursor(pins, event);
        pins.select(pins.pinOf(hovered));
        pins.hover(undefined);
      } else if (confirms) pins.write(selected);
      else if (arrow) nudge(selected, arrow.x, arrow.y, event);
      else return false;
      return true;
    },
  };
}
