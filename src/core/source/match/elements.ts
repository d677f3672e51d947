import { callsOf, type Graph, type SourceUnit } from '../index/graph';
import { SINKS } from '../languages/widgets';
import type { Argument, Call } from '../syntax/outline';

export interface CallSite {
  unit: SourceUnit;
  call: Call;
}

/** One element that a unit draws, itself or through the project's own components. */
export interface SourceElement extends CallSite {
  /** The component calls that lead to it, outermost first. */
  through: CallSite[];
  /** Where its content is given: here, or at the caller that passes it in. */
  source: CallSite;
  content?: Argument;
  /** How many visible elements come before it. */
  rank: number;
  overlay: boolean;
  /** Set if it calls one of the project's components, whose steps follow it. */
  component?: SourceUnit;
  /** The clickable element that it lies in. */
  control?: SourceElement;
}

const MAX_STEPS = 600;
const MAX_DEPTH = 5;
const CONTENT_NAMES =
  /^(text|value|checked|selected|controller|model|painter|source|imageUrl|progress)$/;

const ECHO =
  /^(?:widget\.|(?:this\.)?props\.)?(\w+)(?:!*$|\?\.let|\?[:?]|\.(?:toUpper|upper|toString|ifEmpty|ifBlank))/;

function contentOf({ args, widget }: Call): Argument | undefined {
  const named = args.find(({ name }) => name && CONTENT_NAMES.test(name));
  // JSX gives an element's text last, and a call gives it first.
  return (
    named ??
    (widget === 'text' ? args.findLast((arg) => !arg.name && arg.fixed) : undefined) ??
    args.find((arg) => !arg.name && arg.code)
  );
}

/** The parameter that an argument only hands on. */
function echoed(argument: Argument | undefined, unit: SourceUnit): string | undefined {
  const code = argument?.code ?? '';
  const name = ECHO.exec(code)?.[1];
  return name && (unit.parameters.includes(name) || code.includes('props.')) ? name : undefined;
}

/** An icon is in the tree if it has a description, or is a named glyph of an icon font. */
function isVisible({ widget, args }: Call): boolean {
  if (widget !== 'image') return widget !== 'other' && widget !== 'button' && widget !== 'list';
  return args.some(({ name, fixed, code }) =>
    name
      ? name === 'name' || (SINKS.get(name)?.channel === 'description' && code !== 'null')
      : fixed,
  );
}

/** Lays units out as the elements that they draw, in order. */
export class Layouts {
  readonly #steps = new Map<SourceUnit, SourceElement[]>();

  constructor(readonly graph: Graph) {}

  elementsOf(unit: SourceUnit): SourceElement[] {
    let steps = this.#steps.get(unit);
    if (!steps) {
      this.#steps.set(unit, (steps = []));
      this.#lay(unit, [], steps);
    }
    return steps;
  }

  #lay(unit: SourceUnit, through: CallSite[], steps: SourceElement[], outer?: SourceElement): void {
    const { calls } = unit.file.outline;
    const controlsOf = new Map<Call | undefined, SourceElement | undefined>([[undefined, outer]]);
    for (const call of callsOf(unit)) {
      if (steps.length >= MAX_STEPS && through.length > 0) return;
      const site = { unit, call };
      const origin = call.widget === 'other' ? { source: site } : this.#trace(site, through);
      if (!origin) continue;
      const last = steps.at(-1);
      const overlay = Boolean(call.overlay) || through.some((caller) => caller.call.overlay);
      const counts = last && isVisible(last.call) && !last.component;
      const control = controlsOf.get(calls[call.parent]);
      const rank = (last?.rank ?? 0) + (counts ? 1 : 0);
      const component = this.graph.component(call, unit);
      const step: SourceElement = {
        unit,
        call,
        through,
        source: origin.source,
        content: origin.content,
        control,
        overlay,
        component,
        rank,
      };
      steps.push(step);
      controlsOf.set(call, call.clickable ? step : control);

      const recurs = through.some((caller) => caller.unit === component);
      if (component && !recurs && through.length < MAX_DEPTH) {
        this.#lay(component, [...through, site], steps, controlsOf.get(call));
      }
    }
  }

  /** Follows a parameter out to the caller that gives it. Nothing if a text's caller gives none. */
  #trace(
    site: CallSite,
    through: CallSite[],
  ): Pick<SourceElement, 'source' | 'content'> | undefined {
    let [source, content] = [site, contentOf(site.call)];
    for (const caller of through.toReversed()) {
      const name = echoed(content, source.unit);
      if (!name) break;
      const positional = caller.call.args[source.unit.parameters.indexOf(name)];
      const given =
        caller.call.args.find((arg) => arg.name === name) ??
        (positional?.name ? undefined : positional);
      if (!given) return site.call.widget === 'text' ? undefined : { source, content };
      [source, content] = [caller, given];
    }
    return { source, content };
  }
}

/** Whether a step shows what some caller, unseen from here, hands to it. */
export function isEcho({ content, source }: SourceElement): boolean {
  return echoed(content, source.unit) !== undefined;
}

/** Whether a step is nested in another, directly or through a component. */
export function isInside(inner: SourceElement, outer: SourceElement): boolean {
  const site = [inner, ...inner.through].find(({ unit }) => unit === outer.unit);
  const { calls } = outer.unit.file.outline;
  for (let call = site?.call; call; call = calls[call.parent]) if (call === outer.call) return true;
  return false;
}
