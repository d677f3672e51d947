import { present } from '../../lists';
import type { SourceUnit } from '../index/graph';
import type { Call, Widget } from '../syntax/outline';
import { anchorsAround, FAINT } from './anchors';
import { isEcho, isInside, type CallSite, type Layouts, type SourceElement } from './elements';
import { scoreOf, type Features } from './features';
import { kindFit, layoutFit, textFit } from './fit';
import { positionsOf, readersOf, reads, type Position } from './hit-positions';
import type { Hit } from './hits';
import type { ScreenMatch } from './screen-match';
import { descendantsOf, type ScreenNode } from './screen-nodes';

/** An element of the source that could be the target by its kind and position. */
export interface Slot {
  site: CallSite;
  drawnBy: CallSite;
  features: Features;
  /** From 0 to 1: how well it agrees with the matched neighbours. */
  support: number;
}

interface Tally {
  site: CallSite;
  drawnBy: CallSite;
  features: Features;
  score: number;
}

type Suitability = (
  element: SourceElement,
  elements: SourceElement[],
  at: number,
) => Features | undefined;

const INPUTS: Widget[] = ['field', 'toggle', 'slider'];
const FARTHEST_ELEMENT = 60;
const MAX_EXTRA_ELEMENTS = 12;
const MAX_SLOTS = 8;
/** How surely a text that no label has is in a branch that was not taken. */
const NOT_SHOWN = 0.75;
/** A neighbour is drawn out of order, or by the target's own call, only in a list or a stack. */
const IN_A_LIST = 0.25;

/** How well the distance in the source agrees with that on the screen. The source has more, in branches. */
function spacing(inSource: number, onScreen: number, calls: number): number {
  const miss =
    inSource >= onScreen ? 0.4 * (inSource - onScreen) : Math.min(1.5, 0.7 * (onScreen - inSource));
  return Math.exp(-miss - 0.01 * calls);
}

/** The control at or around an element. A component and the control that it draws are one. */
function controlOf(element: SourceElement): SourceElement | undefined {
  let control = element.call.clickable ? element : element.control;
  while (control?.control && control.through.at(-1)?.call === control.control.call)
    control = control.control;
  return control;
}

/** Whether two elements, perhaps of different layouts, are one call reached through the same caller. */
function isSame(a: SourceElement, b: SourceElement): boolean {
  const [one, other] = [a, b].map(({ through }) => through.at(-1)?.call);
  return a.call === b.call && (!one || !other || one === other);
}

/** Places the elements whose text the source does not hold, between their matched neighbours. */
export class Slots {
  readonly #positions = new Map<Hit, Position[]>();
  readonly #ranks = new Map<SourceElement[], number[]>();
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

  #positionsOf(hit: Hit): Position[] {
    const positions = this.#positions.get(hit) ?? positionsOf(hit, this.screen, this.layouts);
    this.#positions.set(hit, positions);
    return positions;
  }

  /** How many elements are shown before each. One with a written text that no label has is probably not. */
  #ranksOf(elements: SourceElement[]): number[] {
    let ranks = this.#ranks.get(elements);
    if (ranks) return ranks;
    let skipped = 0;
    ranks = elements.map(({ rank, content, source, call, unit, component }) => {
      const shown = rank - skipped;
      const isWritten = call.widget === 'text' && !component && content?.fixed;
      if (isWritten && !unit.file.path.endsWith('.xml') && !this.screen.coverage.has(source.call))
        skipped += NOT_SHOWN;
      return shown;
    });
    this.#ranks.set(elements, ranks);
    return ranks;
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
      if (score > (best.get(site.call)?.score ?? 0))
        best.set(site.call, { site, drawnBy: element, features, score });
    }

    const anchors = anchorsAround(target, screen);
    const otherControls = anchors
      .filter(({ inOtherControl }) => inOtherControl)
      .flatMap(({ hit }) => this.#positionsOf(hit))
      .flatMap(({ elements, at }) => (elements[at] && controlOf(elements[at])) ?? []);
    const isTaken = (element: SourceElement): boolean => {
      const control = controlOf(element);
      return control !== undefined && otherControls.some((other) => isSame(control, other));
    };

    let total = FAINT;
    for (const { hit, strength, ahead, onScreen } of anchors) {
      const best = new Map<Call, Tally>();
      for (const { elements, at: origin } of this.#positionsOf(hit)) {
        const from = elements[origin];
        const ranks = this.#ranksOf(elements);
        const end = Math.min(elements.length, origin + FARTHEST_ELEMENT);
        for (let at = Math.max(0, origin - FARTHEST_ELEMENT); from && at < end; at++) {
          const element = elements[at];
          const gap = Math.abs((ranks[at] ?? 0) - (ranks[origin] ?? 0));
          const features =
            element && gap < onScreen + MAX_EXTRA_ELEMENTS && suitabilityOf(element, elements, at);
          if (!features) continue;
          features.otherWindow = element.overlay !== from.overlay;
          features.inNeighboursControl = isTaken(element);
          features.componentCoverage = this.#coverageOf(element, from);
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
          if (!features) return;
          const componentCoverage = this.#coverageOf(element, elements[0]);
          keep(tallies, element, { ...features, componentCoverage, noNeighbour: true }, placed);
        });
      }
    }

    return [...tallies.values()]
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_SLOTS)
      .map(({ site, drawnBy, features, score }) => {
        const spacing = Math.log(score / total / scoreOf(features, screen.weights));
        return {
          site,
          drawnBy,
          features: { ...features, spacing },
          support: Math.min(1, score / total),
        };
      });
  }

  /** A component whose own texts are not on screen is in a branch that was not taken. */
  #coverageOf(element: SourceElement, neighbour: SourceElement | undefined): number {
    const isShared = (unit: SourceUnit): boolean | undefined =>
      unit === neighbour?.unit || neighbour?.through.some((site) => site.unit === unit);
    const own = [element, ...element.through].filter(({ unit }) => !isShared(unit));
    return Math.log(Math.min(1, ...own.map(({ unit }) => this.screen.coverage.of(unit))));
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
