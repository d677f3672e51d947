import { minBy } from '../../../../core/lists';
import type { DraftItem } from '../../../../core/schema/draft';
import { marksOf } from '../../../../core/schema/mark';
import type { Point, Rect } from '../../../../core/schema/node';
import { pinKind } from '../../../../core/schema/pin-kind';
import { areaOf, contains, distance, frameOf, grow } from '../../../../core/screen/geometry';
import type { Pins } from '../../../state/pins.svelte';
import { BADGE_RADIUS } from '../../../ui/stage/drawn-pin';
import { handleAt, type Handle } from './handles';

/** The part of a pin that the pointer is on. The ghost is where its element should be. */
export interface Grab {
  pin: DraftItem;
  part: 'number' | 'outline' | 'inside' | 'ghost';
  handle?: Handle;
}

/** How near an outline counts as on it, in CSS pixels. */
const OUTLINE_REACH = 3;

export function ghostOf(pin: DraftItem | undefined): Rect | undefined {
  return pin && marksOf(pin, 'place')[0]?.bounds;
}

export function isResizable(pin: DraftItem): boolean {
  return pinKind(pin) === 'area' && !pin.wholeScreen;
}

export function grabAt({ all, selected, sketch, tree }: Pins, at: Point): Grab | undefined {
  const { scale, badges } = sketch.drawn;
  const ghost = ghostOf(selected);
  if (selected && (ghost || isResizable(selected))) {
    const handle = handleAt(ghost ?? selected.bounds, at, scale);
    if (handle) return { pin: selected, part: ghost ? 'ghost' : 'outline', handle };
  }
  const numbered = all.find(({ draftItemId }) => {
    const badge = badges.get(draftItemId);
    return badge && distance(badge, at) * scale <= BADGE_RADIUS;
  });
  if (numbered) return { pin: numbered, part: 'number' };
  if (selected && ghost && contains(ghost, at)) return { pin: selected, part: 'ghost' };

  const smallest = (fits: (pin: DraftItem) => boolean): DraftItem | undefined =>
    minBy(
      all.filter((pin) => !pin.wholeScreen && fits(pin)),
      ({ bounds }) => areaOf(bounds),
    );
  const reach = OUTLINE_REACH / scale;
  const outlined = smallest(
    ({ bounds }) => contains(grow(bounds, reach), at) && !contains(grow(bounds, -reach), at),
  );
  if (outlined) {
    const handle = isResizable(outlined) ? handleAt(outlined.bounds, at, scale) : undefined;
    return { pin: outlined, part: 'outline', handle };
  }
  // Inside a large pin, or an element that is not selected, a drag still marks an area.
  const half = areaOf(frameOf(tree.size)) / 2;
  const entered = smallest(
    (pin) =>
      contains(pin.bounds, at) &&
      areaOf(pin.bounds) < half &&
      (pin === selected || pinKind(pin) !== 'element'),
  );
  return entered && { pin: entered, part: 'inside' };
}
