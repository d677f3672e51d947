import type { Place } from '../index/graph';

const DOWN = 0.7;
const UP = 0.85;
/** Members of one class work together even where no call between them is seen. */
const CLASSMATE = 0.5;
const FILEMATE = 0.2;
const FLOOR = 0.05;
const MAX_KIN = 1500;

const known = new WeakMap<Place, Map<Place, number>>();

type Visit = (
  place: Place,
  strength: number,
  reach: (places: Place[], strength: number) => void,
) => void;

/** Spreads strength from the places in `kin`, keeping for each place the strongest way to it. */
function spread(kin: Map<Place, number>, visit: Visit): void {
  const pending = [...kin.keys()];
  function reach(places: Place[], strength: number): void {
    if (strength < FLOOR) return;
    for (const place of places) {
      if (kin.size >= MAX_KIN) return;
      if (strength <= (kin.get(place) ?? 0) * 1.1) continue;
      kin.set(place, strength);
      pending.push(place);
    }
  }
  for (const place of pending) visit(place, kin.get(place) ?? 0, reach);
}

/**
 * If `from` is on the screen, how likely each other unit is to be there too. One of those that use
 * it is, so a shared component says little about any of them. What those use probably is. The way
 * never leads up again, or every screen would be kin to every other through the theme.
 */
export function kinOf(from: Place): Map<Place, number> {
  const cached = known.get(from);
  if (cached) return cached;
  const kin = new Map([[from, 1]]);

  spread(kin, ({ usedBy, family, unit }, strength, reach) => {
    reach(usedBy, (strength * UP) / usedBy.length ** 0.7);
    // Whoever holds the class may use this member.
    if (unit.owner)
      reach(
        family.filter((mate) => !mate.unit.owner || mate.unit.name === unit.owner),
        strength * UP,
      );
  });
  spread(kin, (place, strength, reach) => {
    // A navigation host uses every screen, and shows one.
    const screens = place.uses.filter((used) => used.isScreen);
    reach(screens, (strength * DOWN) / screens.length);
    reach(
      screens.length > 0 ? place.uses.filter((used) => !used.isScreen) : place.uses,
      strength * DOWN,
    );
    const inClass = place.unit.owner !== undefined || place.family.at(-1)?.unit.owner !== undefined;
    if (inClass || place === from) reach(place.family, strength * (inClass ? CLASSMATE : FILEMATE));
  });
  known.set(from, kin);
  return kin;
}
