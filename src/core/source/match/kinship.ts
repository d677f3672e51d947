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

/** Units in the order in which they were reached, and the strongest way to each. */
export class Kin {
  readonly units: SourceUnit[] = [];
  readonly kinships: number[] = [];

  of(unit: SourceUnit): number {
    const at = this.units.indexOf(unit);
    return at < 0 ? 0 : (this.kinships[at] ?? 0);
  }
}

/** Spreads strength from one unit. Each unit is marked with its position, which is faster than a Map. */
class Spread {
  readonly kin = new Kin();
  #pending: number[] = [];

  reach(reached: SourceUnit[], kinship: number): void {
    if (kinship < FLOOR) return;
    const { units, kinships } = this.kin;
    for (let next = 0; next < reached.length && units.length < MAX_KIN; next++) {
      const unit = reached[next] as SourceUnit;
      let at = unit.mark;
      if (at >= units.length || units[at] !== unit) {
        at = unit.mark = units.push(unit) - 1;
        kinships.push(kinship);
      } else if (kinship > (kinships[at] ?? 0) * 1.1) kinships[at] = kinship;
      else continue;
      this.#pending.push(at);
    }
  }

  /** Visits each unit so far, and each that is newly or more strongly reached on the way. */
  run(visit: (spread: Spread, unit: SourceUnit, kinship: number) => void): void {
    const { units, kinships } = this.kin;
    const pending = (this.#pending = [...units.keys()]);
    for (let next = 0; next < pending.length && units.length < MAX_KIN; next++) {
      const at = pending[next] ?? 0;
      visit(this, units[at] as SourceUnit, kinships[at] ?? 0);
    }
  }
}

const known = new WeakMap<SourceUnit, Kin>();

function goUp(spread: Spread, unit: SourceUnit, kinship: number): void {
  // Finding a unit's users opens their files.
  if (kinship * UP < FLOOR) return;
  const { usedBy, family, owner } = unit;
  spread.reach(usedBy, (kinship * UP) / usedBy.length ** 0.7);
  // Whoever holds the class may use this member.
  if (owner)
    spread.reach(
      family.filter((mate) => !mate.owner || mate.name === owner),
      kinship * UP,
    );
}

function goDown(spread: Spread, unit: SourceUnit, kinship: number): void {
  // Far down the logic, nothing is drawn any more.
  if ((!unit.draws && kinship < FAR) || kinship * DOWN < FLOOR) return;
  // A navigation host uses every screen, and shows one.
  const { screens, others } = unit.usesByKind;
  if (screens.length > 0) spread.reach(screens, (kinship * DOWN) / screens.length);
  spread.reach(others, kinship * DOWN);
  const inClass = unit.owner !== undefined || unit.family.at(-1)?.owner !== undefined;
  if (inClass || unit === spread.kin.units[0])
    spread.reach(unit.family, kinship * (inClass ? CLASSMATE : FILEMATE));
}

/**
 * If `from` is on the screen, how likely each other unit is to be there too. One of those that use
 * it is, so a shared component says little about any of them. What those use probably is. The way
 * never leads up again, or every screen would be kin to every other through the theme.
 */
export function kinOf(from: SourceUnit): Kin {
  const cached = known.get(from);
  if (cached) return cached;
  const spread = new Spread();
  spread.reach([from], 1);
  spread.run(goUp);
  spread.run(goDown);
  known.set(from, spread.kin);
  return spread.kin;
}
