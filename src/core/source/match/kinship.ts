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

export interface Kin {
  unit: SourceUnit;
  kinship: number;
}

/** Spreads strength from one unit, keeping for each other the strongest way to it. */
class Spread {
  readonly kin: Kin[] = [];
  /** Grows while it is walked. */
  pending: Kin[] = [];
  readonly #byUnit = new Map<SourceUnit, Kin>();

  reach(units: SourceUnit[], kinship: number): void {
    if (kinship < FLOOR) return;
    for (const unit of units) {
      if (this.isFull) return;
      let reached = this.#byUnit.get(unit);
      if (!reached) {
        this.#byUnit.set(unit, (reached = { unit, kinship }));
        this.kin.push(reached);
      } else if (kinship <= reached.kinship * 1.1) continue;
      reached.kinship = kinship;
      this.pending.push(reached);
    }
  }

  kinshipOf(unit: SourceUnit): number {
    return this.#byUnit.get(unit)?.kinship ?? 0;
  }

  get isFull(): boolean {
    return this.kin.length >= MAX_KIN;
  }
}

const known = new WeakMap<SourceUnit, Spread>();

function goUp(spread: Spread, { unit, kinship }: Kin): void {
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

function goDown(spread: Spread, { unit, kinship }: Kin, from: SourceUnit): void {
  // Far down the logic, nothing is drawn any more.
  if ((!unit.draws && kinship < FAR) || kinship * DOWN < FLOOR) return;
  // A navigation host uses every screen, and shows one.
  const { screens, others } = unit.usesByKind;
  spread.reach(screens, (kinship * DOWN) / screens.length);
  spread.reach(others, kinship * DOWN);
  const inClass = unit.owner !== undefined || unit.family.at(-1)?.owner !== undefined;
  if (inClass || unit === from)
    spread.reach(unit.family, kinship * (inClass ? CLASSMATE : FILEMATE));
}

/**
 * If `from` is on the screen, how likely each other unit is to be there too. One of those that use
 * it is, so a shared component says little about any of them. What those use probably is. The way
 * never leads up again, or every screen would be kin to every other through the theme.
 */
export function kinOf(from: SourceUnit): Pick<Spread, 'kin' | 'kinshipOf'> {
  const cached = known.get(from);
  if (cached) return cached;
  const spread = new Spread();
  spread.reach([from], 1);
  for (const each of spread.pending) if (!spread.isFull) goUp(spread, each);
  spread.pending = [...spread.kin];
  for (const each of spread.pending) if (!spread.isFull) goDown(spread, each, from);
  known.set(from, spread);
  return spread;
}
