import { minBy } from '../../lists';
import type { Root } from '../../schema/node';
import { append, type SourceUnit } from '../index/graph';
import type { ProjectIndex } from '../index/link';
import { fold } from '../index/spelling';
import { Coverage } from './coverage';
import { scoreOf, type Features, type Weights } from './features';
import { fileFeatures } from './file-features';
import { nodeFit } from './fit';
import { CLEAR_FIT, hitsFor, type Hit } from './hits';
import { kinOf } from './kinship';
import { addAgreement, hitsInTurn, type Neighbour } from './order';
import { areInLine } from './rows';
import { closeness, isFlutter, screenNodes, type Label, type ScreenNode } from './screen-nodes';
import { telling } from './text-fit';
import { TRACE, Voter } from './votes';

/** One distinct label: where it may come from, and how strongly each place is believed in. */
export interface LabelBeliefs {
  label: Label;
  hits: Hit[];
  weight: number;
  first: ScreenNode;
  believed: { hit: Hit; belief: number }[];
  /** What it adds to each unit's presence. */
  votes: Map<SourceUnit, number>;
}

export interface ScoredHit {
  hit: Hit;
  /** What the node and the screen add to the hit's own features. */
  context: Features;
  score: number;
  /** How much of the rest of the screen speaks for it, from 0 to about 1. */
  support: number;
}

export interface ScreenContext {
  packageName?: string;
  activityName?: string;
  weights: Weights;
  /** Whether a node is the system's, such as the status bar's or a keyboard's. */
  isSystem(packageName: string | undefined): boolean;
}

const ROUNDS = 3;
/** Bounds the work on a screen with thousands of labels. A tapped element is always looked up. */
const MAX_LABELS = 400;
const NEIGHBOURS = 5;
const LIKELIEST = 4;
const CHANNELS = ['text', 'description', undefined] as const;

function twinKey({ channel, text }: Label): string {
  return `${channel} ${fold(text)}`;
}

/**
 * A whole screen matched against a project. Each label starts out believing in all of its hits, and
 * votes for the units around them. A few rounds later the units that explain many labels together
 * have won, and with them the right hit of every label that has several.
 */
export class ScreenMatch {
  readonly shown: ScreenNode[];
  readonly labelled: ScreenNode[];
  readonly labels = new Map<string, LabelBeliefs>();
  /** The units that some label voted for, the surest first, and the first few of them that draw. */
  readonly presentUnits: SourceUnit[];
  readonly likeliest: SourceUnit[];
  readonly coverage = new Coverage();
  readonly weights: Weights;
  /** The score that every line competes against. */
  readonly noSource: number;
  readonly featuresOfFile: (path: string) => Features;
  /** Whether the screen is a dialog, a menu or a sheet. */
  inDialog: boolean;
  readonly #scored = new Map<ScreenNode, ScoredHit[]>();
  /** The nodes that show each text. */
  readonly #twins = new Map<string, ScreenNode[]>();
  #presence = new Map<SourceUnit, number>();
  #peak = 0;
  readonly #voter: Voter;

  constructor(
    readonly index: ProjectIndex,
    roots: Root[],
    readonly context: ScreenContext,
  ) {
    const own = roots
      .map((root) => (root.unmergedNodes.length > 0 ? root.unmergedNodes : root.mergedNodes))
      .map((nodes) => nodes.filter((node) => !context.isSystem(node.rawProperties.packageName)));
    const windows = roots.filter((_, at) => own[at]?.length).map((root) => root.boundsInWindow);
    this.shown = screenNodes(own.flat());
    this.weights = context.weights;
    this.#voter = new Voter(this.weights);
    this.noSource = scoreOf({ noSource: true }, this.weights);
    this.featuresOfFile = fileFeatures(index.files, {
      packageName: context.packageName,
      landscape: windows.some(({ right, bottom }) => right > bottom),
      isFlutter: isFlutter(own.flat()),
    });
    this.labelled = this.shown.filter(({ labels }) => labels.length > 0);
    this.inDialog = windows.some(({ top }) => top > 0);
    for (const shown of this.labelled) {
      for (const key of new Set(shown.labels.map(twinKey))) append(this.#twins, key, shown);
      for (const label of shown.labels)
        if (this.labels.size < MAX_LABELS) this.#beliefsOf(label, shown);
    }
    this.#vote([...this.labels.values()]);
    this.presentUnits = [...this.#presence].sort((a, b) => b[1] - a[1]).map(([unit]) => unit);
    this.likeliest = this.presentUnits.filter(({ draws }) => draws).slice(0, LIKELIEST);
  }

  /** How surely a unit is on this screen, from 0 to 1. */
  presence(unit: SourceUnit): number {
    return (this.#presence.get(unit) ?? 0) / (this.#peak || 1);
  }

  /** The hits of a node's own labels, best first, judged where this node stands. */
  hitsOf(shown: ScreenNode): ScoredHit[] {
    let scored = this.#scored.get(shown);
    if (!scored) {
      scored = shown.labels.flatMap((label) =>
        this.#besideTwins(this.#beliefsOf(label, shown), shown),
      );
      this.#scored.set(
        shown,
        scored.sort((a, b) => b.score - a.score),
      );
    }
    return scored;
  }

  /** The labelled nodes before a node and after it, each nearest first. */
  around(shown: ScreenNode, count: number): [ScreenNode[], ScreenNode[]] {
    let low = 0;
    for (let high = this.labelled.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((this.labelled[middle]?.order ?? 0) < shown.order) low = middle + 1;
      else high = middle;
    }
    const next = this.labelled[low] === shown ? low + 1 : low;
    const before = this.labelled.slice(Math.max(0, low - count), low).reverse();
    return [before, this.labelled.slice(next, next + count)];
  }

  /** A title and a tab may have one text and two lines. Neither gets the line that suits the other better. */
  #besideTwins(beliefs: LabelBeliefs, shown: ScreenNode): ScoredHit[] {
    const scored = this.#score(beliefs, shown);
    if (beliefs.hits.filter(({ quality }) => quality > CLEAR_FIT).length < 2) return scored;
    const { text } = beliefs.label;
    const twin = CHANNELS.flatMap(
      (channel) => this.#twins.get(twinKey({ text, channel })) ?? [],
    ).find((each) => !areInLine(each.control ?? each, shown.control ?? shown));
    const label = twin?.labels.find(
      (each) => each.channel !== 'tag' && fold(each.text) === fold(text),
    );
    if (!twin || !label || beliefs.label.channel === 'tag') return scored;
    const best = minBy(this.#score(this.#beliefsOf(label, twin), twin), ({ score }) => -score);
    return scored.map((each) => {
      if (each.hit.mention !== best?.hit.mention || each.score >= best.score) return each;
      const taken = { suitsTwin: Math.log(best.score / each.score) };
      const score = each.score * scoreOf(taken, this.weights);
      return { ...each, context: { ...each.context, ...taken }, score };
    });
  }

  #beliefsOf(label: Label, first: ScreenNode): LabelBeliefs {
    const key = `${label.channel} ${label.text}`;
    let beliefs = this.labels.get(key);
    if (!beliefs) {
      const hits = hitsFor(label, this);
      beliefs = { label, hits, weight: telling(label.text), first, believed: [], votes: new Map() };
      this.labels.set(key, beliefs);
      for (const hit of hits) {
        this.coverage.add(hit);
        this.#voter.add(hit);
      }
    }
    return beliefs;
  }

  #vote(labels: LabelBeliefs[]): void {
    const activity = this.index.graph.named(
      this.context.activityName?.split(/[.$]/).at(-1) ?? '\0',
    );
    for (let round = 0; round <= ROUNDS; round++) {
      const scores = labels.map((each) =>
        round === 0
          ? each.hits.map((hit) => ({ hit, score: hit.score }))
          : this.#score(each, each.first),
      );
      labels.forEach((each, at) => this.#believe(each, scores[at] ?? []));

      this.#presence = new Map();
      this.#peak = 0;
      for (const { votes } of labels) votes.forEach(this.#addPresence);
      for (const { units, kinships } of activity.slice(0, 2).map(kinOf))
        units.forEach((unit, at) => this.#addPresence(kinships[at] ?? 0, unit));
      // A sheet's window fills the display. It shows in where the labels come from.
      const calls = labels.flatMap(({ believed }) =>
        believed.filter(({ hit, belief }) => hit.call && belief > 0.5),
      );
      this.inDialog ||=
        calls.filter(({ hit }) => hit.call?.overlay).length > Math.max(1, calls.length / 2);
    }
  }

  readonly #addPresence = (amount: number, unit: SourceUnit): void => {
    const total = (this.#presence.get(unit) ?? 0) + amount;
    this.#presence.set(unit, total);
    if (total > this.#peak) this.#peak = total;
  };

  #believe(beliefs: LabelBeliefs, scored: { hit: Hit; score: number }[]): void {
    const total = scored.reduce((sum, { score }) => sum + score, this.noSource);
    beliefs.believed = scored
      .map(({ hit, score }) => ({ hit, belief: score / total }))
      .filter(({ belief }) => belief > TRACE);
    beliefs.votes = this.#voter.votesOf(beliefs.believed, beliefs.weight);
  }

  #neighbours(beliefs: LabelBeliefs, shown: ScreenNode): Neighbour[] {
    const neighbours = [[shown], ...this.around(shown, NEIGHBOURS)].flatMap((side) =>
      side.flatMap((other, steps) =>
        other.labels
          .map((label) => this.#beliefsOf(label, other))
          .filter(({ label, believed }) => label.text !== beliefs.label.text && believed.length > 0)
          .map(({ believed, votes, weight }) => {
            const say = closeness(shown, other) * weight;
            return { believed, votes, say, ahead: shown.order - other.order, isNext: steps === 0 };
          }),
      ),
    );
    // The half keeps a lone neighbour from counting as a whole screen.
    const total = neighbours.reduce((sum, { say }) => sum + say, 0.5);
    return neighbours.map((each) => ({ ...each, say: each.say / total }));
  }

  #score(beliefs: LabelBeliefs, shown: ScreenNode): ScoredHit[] {
    if (beliefs.hits.length === 0) return [];
    const neighbours = this.#neighbours(beliefs, shown);
    const inTurn = hitsInTurn(beliefs.hits, this.#twins.get(twinKey(beliefs.label)) ?? [], shown);

    return beliefs.hits.map((hit) => {
      // A label must not vouch for itself.
      const others = (this.#presence.get(hit.unit) ?? 0) - (beliefs.votes.get(hit.unit) ?? 0);
      const wide = Math.min(1, Math.max(0, others) / Math.max(1, this.#peak - beliefs.weight));
      const context = nodeFit(hit, shown, this.index.texts);
      const local = addAgreement(hit, neighbours, context);
      // "Cancel" stands beside "Save" on many screens, so neighbours count for less on their own.
      const support = (wide + (local * (1 + wide)) / 2) / 2;
      context.support = Math.log(TRACE + support);
      context.onlyWriterAlone =
        hit.features.onlyWriter && (beliefs.weight * TRACE) / (TRACE + support);
      context.unitOnScreen = wide;
      context.unitCoverage = Math.log(this.coverage.of(hit.unit));
      context.fitsAnotherLabel = Math.log(hit.quality / this.coverage.bestFit(hit.mention));
      context.closedDialog = hit.call?.overlay && !this.inDialog;
      context.inTurn = inTurn.has(hit);
      return { hit, context, support, score: hit.score * scoreOf(context, this.weights) };
    });
  }
}
