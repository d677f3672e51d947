import { present } from '../../lists';
import type { SourceUnit } from '../index/graph';
import type { Call, Widget } from '../syntax/outline';
import { isEcho, isInside, type CallSite, type Layouts, type SourceElement } from './elements';
import { scoreOf, type Features } from './features';
import { kindFit, layoutFit, textFit } from './fit';
import { positionsOf, readersOf, reads, type Position } from './hit-positions';
import type { Hit } from './hits';
import type { ScreenMatch } from './screen-match';
import { closeness, descendantsOf, type ScreenNode } from './screen-nodes';

/** An element of the source that could be the target by its kind and position. */
export interface Slot {
  site: CallSite;
  features: Features;
  /** From 0 to 1: how well it agrees with the matched neighbours. */
  support: number;
}

/** A matched neighbour. */
interface Anchor {
  shown: ScreenNode;
  hit: Hit;
  strength: number;
}

interface Tally {
  site: CallSite;
  features: Features;
  score: number;
}

type Suitability = (
  element: SourceElement,
  elements: SourceElement[],
  at: number,
) => Features | undefined;

const INPUTS: Widget[] = ['field', 'toggle', 'slider'];
const FARTHEST_NODE = 30;
const FARTHEST_ELEMENT = 60;
const MAX_EXTRA_ELEMENTS = 12;
const ANCHORS_EACH_SIDE = 4;
const MAX_SLOTS = 8;
/** A belief or a tally below this counts as none. */
const FAINT = 0.1;
/** A neighbour is drawn out of order, or by the target's own call, only in a list or a stack. */
const IN_A_LIST = 0.25;

/** How well the distance in the source agrees with that on the screen. The source has more, in branches. */
function spacing(inSource: number, onScreen: number, calls: number): number {
  const miss =
    inSource >= onScreen ? 0.4 * (inSource - onScreen) : Math.min(1.5, 0.7 * (onScreen - inSource));
  return Math.exp(-miss - 0.01 * calls);
}

/** Places the elements whose text the source does not hold, between their matched neighbours. */
export class Slots {
  readonly #positions = new Map<Hit, Position[]>();
  readonly #found = new Map<ScreenNode, Slot[]>();

  constructor(
    readonly screen: ScreenMatch,
    readonly layouts: Layouts,
  ) {}

  of(target: ScreenNode): Slot[] {
    let slots = this.#found.get(target);
    if (!slots) this.#found.set(target, (slots = this.#search(target)));
    return slots;
  }

  /** The nearest nodes on each side that the source explains, with the hits that they believe in. */
  #anchorsAround(target: ScreenNode): Anchor[] {
    return this.screen.around(target, FARTHEST_NODE).flatMap((side) => {
      const anchors: Anchor[] = [];
      let found = 0;
      for (const shown of side) {
        if (found >= ANCHORS_EACH_SIDE) break;
        const scored = this.screen.hitsOf(shown);
        const total = scored.reduce((sum, { score }) => sum + score, this.screen.noSource);
        for (const { hit, score } of scored
          .slice(0, 3)
          .filter(({ score }) => score / total > FAINT)) {
          anchors.push({ shown, hit, strength: ((closeness(target, shown) * score) / total) ** 2 });
          found += score / total;
        }
      }
      return anchors;
    });
  }

  #search(target: ScreenNode): Slot[] {
    const { screen, layouts } = this;
    const suitabilityOf = this.#suitability(target);
    const siteOf = this.#site(target);
    const tallies = new Map<Call, Tally>();

    function keep(
      best: Map<Call, Tally>,
      element: SourceElement,
      features: Features,
      placed: number,
    ): void {
      const site = siteOf(element);
      const score = placed * scoreOf(features, screen.weights);
      if (score > (best.get(site.call)?.score ?? 0)) best.set(site.call, { site, features, score });
    }

    let total = FAINT;
    for (const { shown, hit, strength } of this.#anchorsAround(target)) {
      const best = new Map<Call, Tally>();
      const ahead = target.order - shown.order;
      const onScreen = Math.abs(target.rank - shown.rank);
      const positions = this.#positions.get(hit) ?? positionsOf(hit, screen, layouts);
      this.#positions.set(hit, positions);
      for (const { elements, at: origin } of positions) {
        const from = elements[origin];
        const end = Math.min(elements.length, origin + FARTHEST_ELEMENT);
        for (let at = Math.max(0, origin - FARTHEST_ELEMENT); from && at < end; at++) {
          const element = elements[at];
          const gap = element ? Math.abs(element.rank - from.rank) : Infinity;
          const features =
            element && gap < onScreen + MAX_EXTRA_ELEMENTS && suitabilityOf(element, elements, at);
          if (!features) continue;
          features.otherWindow = element.overlay !== from.overlay;
          const order = (at - origin) * ahead >= 0 ? 1 : IN_A_LIST;
          const isItself = at === origin && target.widget === 'text';
          const placed = isItself
            ? IN_A_LIST
            : order * spacing(gap, onScreen, Math.abs(at - origin));
          keep(best, element, features, placed * strength);
        }
      }
      if (best.size > 0) total += strength;
      for (const [call, tally] of best) {
        const known = tallies.get(call);
        const stronger = known && known.score > tally.score ? known : tally;
        tallies.set(call, { ...stronger, score: tally.score + (known?.score ?? 0) });
      }
    }

    // With no neighbour to go by, an element of the right kind in the likeliest units still counts.
    if (![...tallies.values()].some(({ score }) => score > FAINT)) {
      for (const unit of screen.likeliest) {
        layouts.elementsOf(unit).forEach((element, at, elements) => {
          const features = suitabilityOf(element, elements, at);
          const placed = FAINT * screen.presence(element.source.unit);
          if (features) keep(tallies, element, { ...features, noNeighbour: true }, placed);
        });
      }
    }

    return [...tallies.values()]
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_SLOTS)
      .map(({ site, features, score }) => {
        const spacing = Math.log(score / total / scoreOf(features, screen.weights));
        return { site, features: { ...features, spacing }, support: Math.min(1, score / total) };
      });
  }

  /** How well an element suits the target, wherever it lies. Nothing if it cannot be the target. */
  #suitability(target: ScreenNode): Suitability {
    if (target.widget !== 'text') {
      const fit = kindFit(target);
      const isBare =
        target.widget === 'button' &&
        target.labels.length === 0 &&
        descendantsOf(target).every(({ widget }) => widget !== 'text');
      return (element, elements, at) => {
        const kind = fit(element.call);
        if (!kind) return undefined;
        const following = isBare ? elements.slice(at + 1, at + MAX_EXTRA_ELEMENTS) : [];
        const holdsText = following.some(
          (inner) => inner.call.widget === 'text' && isInside(inner, element),
        );
        return {
          looseKind: kind === 'loose',
          holdsText,
          ...layoutFit(element.unit, element.call, target),
        };
      };
    }
    const fit = textFit(target);
    // If the label is a datum, these are the names by which code would read it.
    const names = this.screen
      .hitsOf(target)
      .slice(0, 3)
      .flatMap(({ hit: { mention, unit } }) =>
        present([
          ...readersOf(this.layouts.graph.fieldOf(mention, unit)),
          mention.holder,
          !unit.draws && unit.name,
        ]),
      );
    return (element) => {
      const features = fit(element);
      if (!features) return undefined;
      features.readsDatum = names.length > 0 && reads(element, names);
      features.echoesParameter = isEcho(element);
      features.wrapsComponent = element.component !== undefined;
      return Object.assign(features, layoutFit(element.unit, element.call, target));
    };
  }

  /** A control that is all there is to a component stands for the call to that component. */
  #site(target: ScreenNode): (element: SourceElement) => CallSite {
    if (target.widget === 'text' || target.widget === 'image') return ({ source }) => source;
    const fit = kindFit(target);
    const only = new Map<SourceUnit, Call | undefined>();
    const onlyControlOf = (unit: SourceUnit): Call | undefined => {
      if (!only.has(unit)) {
        const controls = this.layouts
          .elementsOf(unit)
          .filter(
            ({ call, control, component }) =>
              !control &&
              (fit(call) || (!component && (call.clickable || INPUTS.includes(call.widget)))),
          );
        only.set(
          unit,
          controls.length <= 2 ? controls.find(({ call }) => fit(call))?.call : undefined,
        );
      }
      return only.get(unit);
    };
    return (element) => {
      let site: CallSite = element;
      for (const caller of element.through.toReversed()) {
        const shared = site.unit.usedBy.length > 1 || element.source.call !== element.call;
        if (caller.call.widget === 'other' && !(shared && onlyControlOf(site.unit) === site.call))
          break;
        site = caller;
      }
      return site;
    };
  }
}
