import type { DraftItem } from '../../../core/schema/draft';
import type { Rect } from '../../../core/schema/node';
import { elementAt, stepFrom, type Step } from '../../../core/screen/elements';
import {
  centreOf,
  clamp,
  frameOf,
  grow,
  rect,
  sizeOf,
  spanning,
} from '../../../core/screen/geometry';
import { pinKind } from '../../../core/schema/pin-kind';
import { onArea, onTap, type Placement } from '../../../core/target/placement';
import { coverRegion } from '../../../workflows/page/cover';
import { focusPicture } from '../../browser/focus';
import type { App } from '../../state/app';
import type { Pins } from '../../state/pins.svelte';
import type { StageTool } from '../../ui/stage/tool';

const ARROWS: Partial<Record<string, { step: Step; x: number; y: number }>> = {
  ArrowUp: { step: 'parent', x: 0, y: -1 },
  ArrowDown: { step: 'child', x: 0, y: 1 },
  ArrowLeft: { step: 'previous', x: -1, y: 0 },
  ArrowRight: { step: 'next', x: 1, y: 0 },
};

/** Starts an area for the arrow keys to move and resize: over the cursor, or in the middle. */
export function addArea(pins: Pins): void {
  const { size } = pins.tree;
  const centre = centreOf(frameOf(size));
  const box = pins.hovered?.node.boundsInWindow ?? grow(spanning(centre, centre), size.width / 6);
  pins.select(pins.place(onArea(box, size)));
  pins.hover(undefined);
  focusPicture();
}

function nudge(pins: Pins, { bounds }: DraftItem, x: number, y: number, resizes: boolean): void {
  const { size } = pins.tree;
  const stride = Math.ceil(Math.min(size.width, size.height) / 45);
  const { width, height } = sizeOf(bounds);
  const left = clamp(bounds.left + x * stride, 0, size.width - width);
  const top = clamp(bounds.top + y * stride, 0, size.height - height);
  const box = resizes
    ? { ...bounds, right: bounds.right + x * stride, bottom: bounds.bottom + y * stride }
    : rect(left, top, left + width, top + height);
  pins.change(onArea(box, size));
}

/** An arrow moves the selected pin if there is one, and the cursor if there is none. */
export function onArrow(pins: Pins, { key, shiftKey }: KeyboardEvent): boolean {
  const arrow = ARROWS[key];
  if (!arrow) return false;
  const { selected, hovered, tree } = pins;
  if (selected && pinKind(selected) !== 'element')
    nudge(pins, selected, arrow.x, arrow.y, shiftKey);
  else if (selected) pins.rescope(pins.neighbour(arrow.step));
  else pins.hover(hovered ? (stepFrom(tree, hovered, arrow.step) ?? hovered) : tree.tops[0], true);
  return true;
}

/** The pointer on a frozen screen: it places pins, or a cover. */
export function pinTool(app: App): StageTool {
  const { pins, attempt } = app;

  function cover(box: Rect): void {
    pins.setCovering(false);
    attempt(() => coverRegion(app, box));
  }

  function put(placement: Placement): void {
    if (pins.covering) cover(placement.bounds);
    else pins.write(pins.place(placement));
  }

  function coverByKey(): void {
    const box =
      pins.selected?.bounds ?? (pins.hoveredByKey ? pins.hovered?.node.boundsInWindow : undefined);
    if (box) cover(box);
    else pins.setCovering(!pins.covering);
  }

  return {
    cursor: 'crosshair',
    hover: (at) => pins.hover(at && elementAt(pins.tree, at)),
    click: (at) => put(onTap(at, pins.tree)),
    drag: (span) => pins.drag(span && spanning(...span)),
    dragEnd: (from, to) => put(onArea(spanning(from, to), pins.tree.size)),
    key(event) {
      if (event.ctrlKey || event.metaKey) return false;
      const { selected, hovered } = pins;
      const confirms = event.key === 'Enter' || event.key === ' ';
      if (confirms && selected) pins.write(selected);
      else if (confirms && hovered) pins.pinElement(hovered);
      else if (event.key === 'Escape' && pins.covering) pins.setCovering(false);
      else if (event.key === 'Escape') pins.leave();
      else if (selected && (event.key === 'Delete' || event.key === 'Backspace'))
        pins.remove(selected);
      else if (event.key.toLowerCase() === 'a') addArea(pins);
      else if (event.key.toLowerCase() === 'c') coverByKey();
      else return onArrow(pins, event);
      return true;
    },
  };
}
