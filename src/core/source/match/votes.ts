import type { SourceUnit } from '../index/graph';
import { scoreOf, type Weights } from './features';
import type { Hit } from './hits';
import { Kin, kinOf } from './kinship';

/** Less belief or support than this counts as none. */
export const TRACE = 0.04;
const CLOSE_KIN = 0.4;

function addVotes(votes: Map<SourceUnit, number>, { units, kinships }: Kin, vote: number): void {
  for (let at = 0; at < units.length; at++) {
    const unit = units[at] as SourceUnit;
    votes.set(unit, (votes.get(unit) ?? 0) + vote * (kinships[at] ?? 0));
  }
}

/** Turns what a label believes into votes for the units around its hits. */
export class Voter {
  readonly #withHits = new Set<SourceUnit>();
  readonly #kin = new Map<SourceUnit, Kin>();

  constructor(readonly weights: Weights) {}

  add({ unit }: Hit): void {
    this.#withHits.add(unit);
  }

  /** @param weight how telling the label is */
  votesOf(believed: { hit: Hit; belief: number }[], weight: number): Map<SourceUnit, number> {
    const votes = new Map<SourceUnit, number>();
    for (const { hit, belief } of believed) {
      // Code outside the app may explain a label, and says nothing of where the others are.
      const { outsideBuild, otherApp, otherPlatform } = hit.features;
      const standing = scoreOf({ outsideBuild, otherApp, otherPlatform }, this.weights);
      const vote = belief * weight * hit.quality * standing;
      if (vote > TRACE) addVotes(votes, this.#kinOf(hit.unit), vote);
    }
    return votes;
  }

  /** Only the units that draw, have a hit or are close to one are ever asked about. */
  #kinOf(from: SourceUnit): Kin {
    const known = this.#kin.get(from);
    if (known) return known;
    const { units, kinships } = kinOf(from);
    const kin = new Kin();
    units.forEach((unit, at) => {
      const kinship = kinships[at] ?? 0;
      if (!unit.draws && kinship < CLOSE_KIN && !this.#withHits.has(unit)) return;
      kin.units.push(unit);
      kin.kinships.push(kinship);
    });
    this.#kin.set(from, kin);
    return kin;
  }
}
