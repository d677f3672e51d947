import { mentionsOf, type SourceUnit } from '../index/graph';
import type { Call, Mention } from '../syntax/outline';
import { FAIR_FIT, type Hit } from './hits';

/** Most of a unit's texts are in branches that are not taken, so one that is missing counts little. */
const MISSING_TEXT = 0.15;

/** Which of the source's texts a screen shows. */
export class Coverage {
  /** For each mention, the best fit that any label on the screen has with it. */
  readonly #bestFit = new Map<Mention, number>();
  readonly #calls = new Set<Call>();
  readonly #shares = new Map<SourceUnit, number>();

  add({ mention, quality, call }: Hit): void {
    if (call) this.#calls.add(call);
    this.#bestFit.set(mention, Math.max(quality, this.bestFit(mention)));
  }

  /** Whether some label on the screen may come from this call. */
  has(call: Call): boolean {
    return this.#calls.has(call);
  }

  bestFit(mention: Mention): number {
    return this.#bestFit.get(mention) ?? 0;
  }

  /** A unit that draws many texts, of which the screen shows few, is probably another screen's. */
  of(unit: SourceUnit): number {
    let share = this.#shares.get(unit);
    if (share === undefined) {
      const { calls } = unit.file.outline;
      const drawn = mentionsOf(unit).filter(
        ({ kind, call, channel }) =>
          kind !== 'name' &&
          kind !== 'setter' &&
          !calls[call]?.overlay &&
          !calls[call]?.hidden &&
          (kind === 'id' || channel || (unit.draws && calls[call])),
      );
      const seen = drawn.filter((mention) => this.bestFit(mention) > FAIR_FIT).length;
      share = (seen + 1) / (seen + 1 + MISSING_TEXT * (drawn.length - seen));
      this.#shares.set(unit, share);
    }
    return share;
  }
}
