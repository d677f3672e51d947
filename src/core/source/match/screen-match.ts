import type { Root } from '../../schema/node';
import { append, mentionsOf, type SourceUnit } from '../index/graph';
import { fold } from '../index/texts';
import type { ProjectIndex } from '../index/link';
import { filePrior } from '../index/modules';
import type { Mention } from '../syntax/outline';
import { roleFit } from './fit';
import { hitsFor, information, type Hit } from './hits';
import { kinOf } from './kinship';
import { agreement, turnTaking } from './order';
import { closeness, screenNodes, type Label, type ScreenNode } from './screen-nodes';

/** One distinct label: where it may come from, and how strongly each place is believed in. */
interface Clue {
  label: Label;
  hits: Hit[];
  weight: number;
  first: ScreenNode;
  believed: { hit: Hit; belief: number }[];
  /** What it lends to each unit's presence. */
  lent: Map<SourceUnit, number>;
}

export interface Scored {
  hit: Hit;
  score: number;
  /** How much of the rest of the screen speaks for it, from 0 to about 1. */
  support: number;
}

export interface Anchor {
  shown: ScreenNode;
  hit: Hit;
  strength: number;
}

const ROUNDS = 3;
/** Bounds the work on a screen with thousands of labels. A tapped element is always looked up. */
const MAX_CLUES = 400;
const NEIGHBOURS = 5;
const FARTHEST = 30;
/** The score of "the source does not hold this text", against which every hit competes. */
const RUN_TIME = 0.05;
const NO_CONTEXT = 0.04;

function twinKey({ channel, text }: Label): string {
  return `${channel} ${fold(text)}`;
}

/**
 * A whole screen matched against a project. Each label starts out believing in all of its hits, and
 * lends that belief to the units around them. A few rounds later the units that explain many labels
 * together have won, and with them the right hit of every label that has several.
 */
export class ScreenMatch {
  readonly shown: ScreenNode[];
  /** The few units most surely on this screen. */
  readonly likeliest: SourceUnit[];
  readonly priorOf: (path: string) => number;
  readonly #labelled: ScreenNode[];
  readonly #clues = new Map<string, Clue>();
  readonly #scored = new Map<ScreenNode, Scored[]>();
  /** The nodes that show each text. */
  readonly #twins = new Map<string, ScreenNode[]>();
  /** Whether the screen is a dialog, a menu or a sheet. */
  inDialog: boolean;
  #presence = new Map<SourceUnit, number>();
  #peak = 0;
  /** For each mention, the best fit that any label on the screen has with it. */
  readonly #bestFit = new Map<Mention, number>();
  readonly #withHits = new Set<SourceUnit>();
  readonly #kin = new Map<SourceUnit, [SourceUnit, number][]>();
  readonly #coverage = new Map<SourceUnit, number>();

  constructor(
    readonly index: ProjectIndex,
    roots: Root[],
    readonly context: { packageName?: string; activityName?: string },
  ) {
    this.shown = screenNodes(roots);
    this.priorOf = filePrior(
      index.files,
      context.packageName,
      roots.some(({ boundsInWindow: box }) => box.right > box.bottom),
    );
    this.#labelled = this.shown.filter(({ labels }) => labels.length > 0);
    this.inDialog = roots.some(({ boundsInWindow }) => boundsInWindow.top > 0);
    for (const shown of this.#labelled) {
      for (const key of new Set(shown.labels.map(twinKey))) append(this.#twins, key, shown);
      for (const label of shown.labels) if (this.#clues.size < MAX_CLUES) this.#clue(label, shown);
    }

    const clues = [...this.#clues.values()];
    for (let round = 0; round <= ROUNDS; round++) {
      const scores = clues.map((clue) =>
        round === 0
          ? clue.hits.map((hit) => ({ hit, score: hit.weight ** 2 }))
          : this.#score(clue, clue.first),
      );
      clues.forEach((clue, at) =>
        this.#believe(clue, scores[at] ?? [], round === 0 ? 0.2 : RUN_TIME),
      );
      this.#gather(clues);
      // A sheet's window fills the display. It shows in where the labels come from.
      const believed = clues.flatMap((clue) =>
        clue.believed.filter(({ hit, belief }) => hit.call && belief > 0.5),
      );
      this.inDialog ||=
        believed.filter(({ hit }) => hit.call?.overlay).length > Math.max(1, believed.length / 2);
    }
    const drawn = [...this.#presence].filter(([unit]) => unit.draws);
    this.likeliest = drawn
      .sort((a, b) => b[1] - a[1])
      .slice(0, 4)
      .map(([unit]) => unit);
  }

  /** How surely a unit is on this screen, from 0 to 1. */
  presence(unit: SourceUnit): number {
    return (this.#presence.get(unit) ?? 0) / (this.#peak || 1);
  }

  /** The hits of a node's own labels, best first, judged where this node stands. */
  hitsOf(shown: ScreenNode): Scored[] {
    let scored = this.#scored.get(shown);
    if (!scored) {
      scored = shown.labels.flatMap((label) => this.#score(this.#clue(label, shown), shown));
      this.#scored.set(
        shown,
        scored.sort((a, b) => b.score - a.score),
      );
    }
    return scored;
  }

  /** The nearest nodes on each side that the source explains, with the hits that they believe in. */
  anchorsAround(shown: ScreenNode): Anchor[] {
    const at = this.#positionOf(shown);
    const sides = [
      this.#labelled.slice(Math.max(0, at - FARTHEST), at).reverse(),
      this.#labelled.slice(at, at + FARTHEST),
    ];
    return sides.flatMap((side) => {
      const anchors: Anchor[] = [];
      let found = 0;
      for (const other of side) {
        if (other === shown || found >= NEIGHBOURS - 1) continue;
        const scored = this.hitsOf(other);
        const total = scored.reduce((sum, { score }) => sum + score, RUN_TIME);
        for (const { hit, score } of scored
          .slice(0, 3)
          .filter(({ score }) => score / total > 0.1)) {
          anchors.push({ shown: other, hit, strength: (closeness(shown, other) * score) / total });
          found += score / total;
        }
      }
      return anchors;
    });
  }

  #clue(label: Label, first: ScreenNode): Clue {
    const key = `${label.channel} ${label.text}`;
    let clue = this.#clues.get(key);
    if (!clue) {
      const weight = Math.min(1, 0.15 + information(label.text) / 8);
      clue = {
        label,
        hits: hitsFor(label, this.index, this.priorOf),
        weight,
        first,
        believed: [],
        lent: new Map(),
      };
      this.#clues.set(key, clue);
      for (const { mention, quality, unit } of clue.hits) {
        this.#withHits.add(unit);
        this.#bestFit.set(mention, Math.max(quality, this.#bestFit.get(mention) ?? 0));
      }
    }
    return clue;
  }

  /** A unit that draws many texts, of which the screen shows few, is probably another screen's. */
  #covered(unit: SourceUnit): number {
    let coverage = this.#coverage.get(unit);
    if (coverage === undefined) {
      const { calls } = unit.file.outline;
      const drawn = mentionsOf(unit).filter(
        ({ kind, call, channel }) =>
          kind !== 'name' &&
          !calls[call]?.overlay &&
          (kind === 'id' || channel || (unit.draws && calls[call])),
      );
      const seen = drawn.filter((mention) => (this.#bestFit.get(mention) ?? 0) > 0.6).length;
      coverage = (seen + 1) / (seen + 1 + 0.15 * (drawn.length - seen));
      this.#coverage.set(unit, coverage);
    }
    return coverage;
  }

  #neighbours(shown: ScreenNode): ScreenNode[] {
    const at = this.#positionOf(shown);
    return this.#labelled.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  }

  #positionOf({ order }: ScreenNode): number {
    let [low, high] = [0, this.#labelled.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#labelled[middle]?.order ?? 0) < order) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #believe(clue: Clue, scored: { hit: Hit; score: number }[], doubt: number): void {
    const total = scored.reduce((sum, { score }) => sum + score, doubt);
    clue.believed = scored
      .map(({ hit, score }) => ({ hit, belief: score / total }))
      .filter(({ belief }) => belief > 0.04);
    clue.lent = new Map();
    for (const { hit, belief } of clue.believed) {
      for (const [unit, kinship] of this.#kinOf(hit.unit)) {
        clue.lent.set(
          unit,
          (clue.lent.get(unit) ?? 0) + belief * kinship * clue.weight * hit.quality,
        );
      }
    }
  }

  /** Only units that draw or have a hit are ever asked about, and they are a small share. */
  #kinOf(from: SourceUnit): [SourceUnit, number][] {
    let kin = this.#kin.get(from);
    if (!kin) {
      kin = [...kinOf(from)].filter(([unit]) => unit.draws || this.#withHits.has(unit));
      this.#kin.set(from, kin);
    }
    return kin;
  }

  #gather(clues: Clue[]): void {
    const activity = this.index.graph.named(
      this.context.activityName?.split(/[.$]/).at(-1) ?? '\0',
    );
    this.#presence = new Map();
    this.#peak = 0;
    for (const lent of [...clues.map((clue) => clue.lent), ...activity.slice(0, 2).map(kinOf)]) {
      for (const [unit, amount] of lent) {
        const total = (this.#presence.get(unit) ?? 0) + amount;
        this.#presence.set(unit, total);
        this.#peak = Math.max(this.#peak, total);
      }
    }
  }

  #score(clue: Clue, shown: ScreenNode): Scored[] {
    const around = this.#neighbours(shown).flatMap((other) =>
      other.labels
        .map((label) => ({ other, its: this.#clue(label, other), near: closeness(shown, other) }))
        .filter(({ its }) => its.label.text !== clue.label.text && its.believed.length > 0),
    );
    const most = around.reduce((sum, { its, near }) => sum + near * its.weight, 0.5);

    const inTurn = turnTaking(clue.hits, this.#twins.get(twinKey(clue.label)) ?? [], shown);

    return clue.hits.map((hit) => {
      // A label must not vouch for itself.
      const others = (this.#presence.get(hit.unit) ?? 0) - (clue.lent.get(hit.unit) ?? 0);
      const wide = Math.max(0, others) / Math.max(1, this.#peak - clue.weight);
      let local = 0;
      for (const { other, its, near } of around) {
        if (!its.lent.has(hit.unit)) continue;
        for (const believed of its.believed) {
          local +=
            near *
            its.weight *
            believed.belief *
            agreement(hit, believed.hit, shown.order - other.order);
        }
      }
      // "Cancel" stands beside "Save" on many screens, so neighbours count for less on their own.
      const support = 0.5 * wide + (0.5 * (0.4 + 0.6 * Math.min(1, wide)) * local) / most;
      // A line that writes another label better is probably there for that one.
      const taken = (hit.quality / (this.#bestFit.get(hit.mention) ?? 1)) ** 2;
      const window = hit.call?.overlay && !this.inDialog ? 0.6 : 1;
      const prior =
        hit.weight * taken * window * this.#covered(hit.unit) * roleFit(hit, shown) * inTurn(hit);
      return { hit, support, score: prior * (NO_CONTEXT + support) };
    });
  }
}
