import type { SourceUnit } from '../index/graph';

/** What is left of a kinship after one step to what a unit uses, or to what uses it. */
const DOWN = 0.7;
const UP = 0.85;
/** Members of one class work together even where no call between them is seen. */
const CLASSMATE = 0.5;
const FILEMATE = 0.2;
/** Below the first, the way down ends at a unit that does not draw. Below the second, every way does. */
const FAR = 0.25;
const FLOOR = 0.05;
const MAX_KIN = 600;

const known = new WeakMap<SourceUnit, Map<SourceUnit, number>>();

type Visit = (
  unit: SourceUnit,
  strength: number,
  reach: (units: SourceUnit[], strength: number) => void,
) => void;

/** Spreads strength from the places in `kin`, keeping for each place the strongest way to it. */
function spread(kin: Map<SourceUnit, number>, visit: Visit): void {
  const pending = [...kin.keys()];
  function reach(units: SourceUnit[], strength: number): void {
    if (strength < FLOOR) return;
    for (const unit of units) {
      if (kin.size >= MAX_KIN) return;
      if (strength <= (kin.get(unit) ?? 0) * 1.1) continue;
      kin.set(unit, strength);
      pending.push(unit);
    }
  }
  for (const unit of pending) visit(unit, kin.get(unit) ?? 0, reach);
}

/**
 * If `from` is on the screen, how likely each other unit is to be there too. One of those that use
 * it is, so a shared component says little about any of them. What those use probably is. The way
 * never leads up again, or every screen would be kin to every other through the theme.
 */
export function kinOf(from: SourceUnit): Map<SourceUnit, number> {
  const cached = known.get(from);
  if (cached) return cached;
  const kin = new Map([[from, 1]]);

  spread(kin, (unit, strength, reach) => {
    const { usedBy, family } = unit;
    reach(usedBy, (strength * UP) / usedBy.length ** 0.7);
    // Whoever holds the class may use this member.
    if (unit.owner)
      reach(
        family.filter((mate) => !mate.owner || mate.name === unit.owner),
        strength * UP,
      );
  });
  spread(kin, (unit, strength, reach) => {
    // Far down the logic, nothing is drawn any more.
    if (!unit.draws && strength < FAR) return;
    // A navigation host uses every screen, and shows one.
    const screens = unit.uses.filter((used) => used.isScreen);
    reach(screens, (strength * DOWN) / screens.length);
    reach(
      screens.length > 0 ? unit.uses.filter((used) => !used.isScreen) : unit.uses,
      strength * DOWN,
    );
    const inClass = unit.owner !== undefined || unit.family.at(-1)?.owner !== undefined;
    if (inClass || unit === from) reach(unit.family, strength * (inClass ? CLASSMATE : FILEMATE));
  });
  known.set(from, kin);
  return kin;
}
