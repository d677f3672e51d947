import { minBy, present } from '../../lists';
import type { SourceUnit } from '../index/graph';
import type { Call } from '../syntax/outline';
import { kindFit, textFit } from './fit';
import type { Hit } from './hits';
import { descendantsOf, type ScreenNode } from './screen-nodes';
import type { ScreenMatch } from './screen-match';
import { isEcho, isInside, type Layouts, type CallSite, type SourceElement } from './elements';

/** An element of the source that could be the target by its kind and position. */
export interface Slot {
  site: CallSite;
  /** From 0 to 1. */
  score: number;
  /** False when no matched neighbour speaks for it, only its kind. */
  anchored: boolean;
}

type Scored = Omit<Slot, 'anchored'>;

/** Where a hit is drawn within a laid-out unit. */
interface Position {
  steps: SourceElement[];
  at: number;
}

const REACH = 60;
/** A neighbour is drawn by the target's own call only when both are rows of one list. */
const SAME_CALL = 0.3;

/** How well the distance in the source agrees with that on the screen. The source has more, in branches. */
function spacing(inSource: number, onScreen: number, inOrder: boolean, calls: number): number {
  const miss =
    inSource >= onScreen ? 0.4 * (inSource - onScreen) : Math.min(1.5, 0.7 * (onScreen - inSource));
  return (inOrder ? 1 : 0.25) * Math.exp(-miss - 0.01 * calls);
}

function readersOf(field: string): string[] {
  return [`.${field}`, `.get${field.charAt(0).toUpperCase()}${field.slice(1)}(`];
}

/** Places the elements whose text the source does not hold, between their matched neighbours. */
export class Slots {
  readonly #positions = new Map<Hit, Position[]>();
  readonly #found = new Map<ScreenNode, Slot[]>();

  constructor(
    readonly match: ScreenMatch,
    readonly layouts: Layouts,
  ) {}

  of(target: ScreenNode): Slot[] {
    let slots = this.#found.get(target);
    if (!slots) this.#found.set(target, (slots = this.#search(target)));
    return slots;
  }

  #search(target: ScreenNode): Slot[] {
    const { match, layouts } = this;
    const worthOf = this.#worth(target);
    const siteOf = this.#site(target);
    const slots = new Map<Call, Scored>();

    function keep(best: Map<Call, Scored>, step: SourceElement, score: number): void {
      const site = siteOf(step);
      if (score > (best.get(site.call)?.score ?? 0)) best.set(site.call, { site, score });
    }
    function add(best: Map<Call, Scored>, weight: number): void {
      best.forEach(({ site, score }, call) =>
        slots.set(call, { site, score: (slots.get(call)?.score ?? 0) + score * weight }),
      );
    }

    let total = 0.15;
    for (const { shown, hit, strength } of match.anchorsAround(target)) {
      const best = new Map<Call, Scored>();
      const ahead = target.order - shown.order;
      const onScreen = Math.abs(target.rank - shown.rank);
      for (const { steps, at: origin } of this.#positionsOf(hit)) {
        const from = steps[origin];
        for (
          let at = Math.max(0, origin - REACH);
          from && at < Math.min(steps.length, origin + REACH);
          at++
        ) {
          const step = steps[at];
          const gap = step ? Math.abs(step.rank - from.rank) : 0;
          const worth = step && gap < onScreen + 12 ? worthOf(step, steps, at) : 0;
          if (!step || worth === 0) continue;
          const itself = at === origin && target.widget === 'text';
          const placed = itself
            ? SAME_CALL
            : spacing(gap, onScreen, (at - origin) * ahead >= 0, Math.abs(at - origin));
          keep(best, step, worth * placed * (step.overlay === from.overlay ? 1 : 0.3));
        }
      }
      if (best.size > 0) total += strength ** 2;
      add(best, strength ** 2);
    }

    // With no neighbour to go by, an element of the right kind in the likeliest units is still a lead.
    const anchored = [...slots.values()].some(({ score }) => score > 0.08);
    if (!anchored) {
      const anywhere = new Map<Call, Scored>();
      for (const unit of match.likeliest) {
        layouts.elementsOf(unit).forEach((step, at, steps) => {
          const worth = worthOf(step, steps, at);
          if (worth > 0) keep(anywhere, step, worth * match.presence(step.source.unit));
        });
      }
      add(anywhere, 0.04);
    }

    return [...slots.values()]
      .sort((a, b) => b.score - a.score)
      .slice(0, 8)
      .map(({ site, score }) => ({ site, anchored, score: Math.min(1, score / total) }));
  }

  /** How well a step suits the target, wherever it lies. */
  #worth(target: ScreenNode): (step: SourceElement, steps: SourceElement[], at: number) => number {
    if (target.widget !== 'text') {
      const fit = kindFit(target);
      const bare =
        target.labels.length === 0 &&
        descendantsOf(target).every(({ widget }) => widget !== 'text');
      return (step, steps, at) => {
        const suited = fit(step.call);
        const holdsText =
          suited > 0 &&
          bare &&
          steps
            .slice(at + 1, at + 12)
            .some((inner) => inner.call.widget === 'text' && isInside(inner, step));
        return holdsText ? suited * 0.3 : suited;
      };
    }
    const fit = textFit(target);
    // If the label is a datum, these are the names by which code would read it.
    const names = this.match
      .hitsOf(target)
      .slice(0, 3)
      .flatMap(({ hit: { mention, unit } }) => {
        const field = this.layouts.graph.fieldOf(mention, unit);
        return present([
          ...(field ? readersOf(field) : []),
          mention.holder,
          !unit.draws && unit.name,
        ]);
      });
    return (step) => {
      const suited = fit(step);
      if (suited === 0) return 0;
      const reads = names.some((name) => step.content?.code.includes(name));
      return suited * (reads ? 2.5 : 1) * (isEcho(step) ? 0.4 : 1) * (step.component ? 0.3 : 1);
    };
  }

  /** A control that is all there is to a component stands for the call to that component. */
  #site(target: ScreenNode): (step: SourceElement) => CallSite {
    if (target.widget === 'text' || target.widget === 'image') return (step) => step.source;
    const fit = kindFit(target);
    const only = new Map<SourceUnit, Call | undefined>();
    const onlyControlOf = (unit: SourceUnit): Call | undefined => {
      if (!only.has(unit)) {
        const controls = this.layouts
          .elementsOf(unit)
          .filter((inner) => !inner.control && fit(inner.call) > 0);
        only.set(unit, controls.length <= 2 ? controls[0]?.call : undefined);
      }
      return only.get(unit);
    };
    return (step) => {
      let site: CallSite = step;
      for (let depth = step.through.length - 1; depth >= 0; depth--) {
        const caller = step.through[depth] ?? site;
        const shared = site.unit.usedBy.length > 1 || step.source.call !== step.call;
        if (caller.call.widget === 'other' && !(shared && onlyControlOf(site.unit) === site.call))
          break;
        site = caller;
      }
      return site;
    };
  }

  /** The units to lay out around a hit: its own and the likeliest two above, or those that read a datum. */
  #framesOf(unit: SourceUnit): SourceUnit[] {
    if (!unit.draws) return unit.usedBy.filter(({ draws }) => draws).slice(0, 3);
    const frames = [unit];
    for (const inner of frames) {
      const callers = inner.usedBy.filter((caller) => caller.draws && !frames.includes(caller));
      const outer = minBy(callers, (caller) => -this.match.presence(caller));
      if (outer && frames.length < 3) frames.push(outer);
    }
    return frames;
  }

  #positionsOf(hit: Hit): Position[] {
    const known = this.#positions.get(hit);
    if (known) return known;
    const { unit, call, mention } = hit;
    const { holder } = mention;
    const field = this.layouts.graph.fieldOf(mention, unit);
    const readers = field ? readersOf(field) : [];
    const argument = call?.args[mention.arg];
    const isDatum = !call || (call.widget === 'other' && !this.layouts.graph.component(call, unit));
    const searches = present<(step: SourceElement) => boolean | undefined>([
      argument && ((step) => step.content === argument),
      holder && ((step) => step.source.unit === unit && step.content?.code.includes(holder)),
      // An item of a list is drawn where its property is read, and a returned text where it is asked for.
      isDatum &&
        field &&
        ((step) =>
          step.call.widget === 'text' &&
          readers.some((reader) => step.content?.code.includes(reader))),
      unit.draws
        ? (step) => step.call === call
        : (step) => step.content?.code.includes(`${unit.name}(`),
    ]);

    const positions = this.#framesOf(unit).flatMap((frame) => {
      const steps = this.layouts.elementsOf(frame);
      const search = searches.find((test) => steps.some(test));
      const found: Position[] = [];
      steps.forEach((step, at) => found.length < 8 && search?.(step) && found.push({ steps, at }));
      return found;
    });
    this.#positions.set(hit, positions);
    return positions;
  }
}
