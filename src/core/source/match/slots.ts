import { minBy, present } from '../../lists';
import { isControl } from '../../screen/node';
import type { Place } from '../index/graph';
import type { Call } from '../outline';
import { descendantsOf, type Shown } from './labels';
import type { Anchor, ScreenMatch } from './screen-match';
import { isEcho, isInside, type Layouts, type Site, type Step } from './steps';

/** An element of the source that could be the target by its kind and position. */
export interface Slot {
  site: Site;
  /** From 0 to 1. */
  score: number;
}

const REACH = 80;
/** A neighbour is drawn by the target's own call only when both are rows of one list. */
const SAME_CALL = 0.3;
const DATE = /\d[:/.年月-]\d|\d [A-Z][a-z]{2}|[A-Z][a-z]{2} \d/;
const NUMERIC = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u;

/** Whether the expression's words suit the look of the text. */
function suits(code: string, text: string): number {
  if (/date|time|At\b|duration/i.test(code))
    return DATE.test(text) ? 1.5 : /\d/.test(text) ? 1 : 0.6;
  const counts = /count|size|length|toString|total|amount|price|number|value|percent|format/i.test(
    code,
  );
  if (NUMERIC.test(text)) return counts ? 1.3 : /title|name/i.test(code) ? 0.6 : 1;
  return /error/i.test(code) ? 0.5 : 1;
}

/** How well a step's kind fits a node's, from 0 to about 1. */
function fit({ call, content, place }: Step, { widget, node }: Shown): number {
  const view = node.rawProperties.className?.split('.').at(-1);
  const sameView = view !== 'View' && view !== undefined && call.name.endsWith(view);
  if (widget === 'text') {
    if (call.widget !== 'text' && !sameView) return 0;
    // Code often replaces the text that a layout starts with.
    if (content?.fixed) return place.file.path.endsWith('.xml') ? 0.4 : 0.15;
    return suits(content?.code ?? '', node.text[0] ?? node.contentDescription[0] ?? '');
  }
  if (widget === 'button' || widget === 'other') {
    if (sameView) return 1;
    if (!isControl(node) && widget === 'other')
      return call.widget === 'other' && /Card|Box|Row|Column|Surface|Container|View/.test(call.name)
        ? 0.5
        : 0;
    return call.clickable ? 1 : 0;
  }
  if (call.widget === widget) return 1;
  return isControl(node) && call.clickable
    ? widget === 'field' || widget === 'slider'
      ? 0.1
      : 0.5
    : 0;
}

/** The third text of a card on the screen is likely the third text of a card in the source. */
function shapeFit(step: Step, { control, rank }: Shown): number {
  if (!control || !step.control) return control || step.control ? 0.7 : 1;
  return step.rank - step.control.rank === rank - control.rank ? 1.5 : 0.9;
}

/** The units to lay out around an anchor: its own, and the likeliest two above it. */
function framesOf(place: Place, match: ScreenMatch): Place[] {
  const frames = [place];
  for (const inner of frames) {
    const callers = inner.usedBy.filter((caller) => caller.unit.draws && !frames.includes(caller));
    const outer = minBy(callers, (caller) => -match.presence(caller));
    if (outer && frames.length < 3) frames.push(outer);
  }
  return frames;
}

/** Where in a layout an anchor's label is drawn. */
function positionsOf({ hit }: Anchor, steps: Step[], layouts: Layouts): number[] {
  const isDrawn = (call: Call): boolean =>
    call.widget !== 'other' || layouts.graph.component(call, hit.place) !== undefined;
  const argument = hit.call?.args[hit.mention.arg];
  const { holder, field } = hit.mention;
  const where = (test: (step: Step) => boolean): number[] =>
    steps.flatMap((step, at) => (test(step) ? [at] : []));
  const searches = [
    (step: Step) =>
      argument !== undefined && step.content === argument && step.call.widget !== 'other',
    (step: Step) =>
      holder !== undefined &&
      step.source.place === hit.place &&
      Boolean(step.content?.code.includes(holder)),
    // An item of a list is drawn where its property is read.
    (step: Step) =>
      field !== undefined &&
      step.call.widget === 'text' &&
      Boolean(step.content?.code.endsWith(`.${field}`)) &&
      (!hit.call || !isDrawn(hit.call)),
    (step: Step) => step.call === hit.call && hit.place.unit.draws,
    // A text that a function returns is drawn where that function is called.
    (step: Step) =>
      !hit.place.unit.draws && Boolean(step.content?.code.includes(`${hit.place.unit.name}(`)),
  ];
  for (const search of searches) {
    const found = where(search);
    if (found.length > 0) return found.slice(0, 8);
  }
  return [];
}

/** How well the distance in the source agrees with that on the screen. The source has more, in branches. */
function spacing(inSource: number, onScreen: number, inOrder: boolean, calls: number): number {
  const miss =
    inSource >= onScreen ? 0.4 * (inSource - onScreen) : Math.min(1.5, 0.7 * (onScreen - inSource));
  return (inOrder ? 1 : 0.25) * Math.exp(-miss - 0.01 * calls);
}

/** A control that is all there is to a component stands for the call to that component. */
function siteOf(step: Step, target: Shown, layouts: Layouts): Site {
  if (target.widget === 'text' || target.widget === 'image') return step.source;
  let site: Site = step;
  for (const caller of step.through.toReversed()) {
    const controls = layouts
      .stepsOf(site.place)
      .filter((inner) => !inner.control && fit(inner, target) > 0);
    const shared = site.place.usedBy.length > 1 || step.source.call !== step.call;
    if (
      caller.call.widget === 'other' &&
      !(shared && controls.length <= 2 && controls[0]?.call === site.call)
    )
      break;
    site = caller;
  }
  return site;
}

/** The elements that lie where the target does, between its matched neighbours. */
export function slotsFor(target: Shown, match: ScreenMatch, layouts: Layouts): Slot[] {
  const slots = new Map<Call, Slot>();
  const isText = target.widget === 'text';
  // If the label is a datum, these are the names by which code would read it.
  const names = present(
    match
      .hitsOf(target)
      .slice(0, 3)
      .flatMap(({ hit: { mention, place } }) => [
        mention.field && `.${mention.field}`,
        mention.holder,
        !place.unit.draws && place.unit.name,
      ]),
  );
  const bare =
    !isText &&
    target.labels.length === 0 &&
    descendantsOf(target).every(({ widget }) => widget !== 'text');

  function worth(step: Step, next: Step[]): number {
    const suited =
      fit(step, target) *
      (isText
        ? shapeFit(step, target) *
          (names.some((name) => step.content?.code.includes(name)) ? 1.6 : 1)
        : 1);
    if (suited === 0) return 0;
    if (isText)
      return (
        suited *
        (isEcho(step) ? 0.4 : 1) *
        (layouts.graph.component(step.call, step.place) ? 0.3 : 1)
      );
    return (
      suited *
      (bare && next.some((inner) => inner.call.widget === 'text' && isInside(inner, step))
        ? 0.3
        : 1)
    );
  }

  function scan(
    steps: Step[],
    from: number,
    to: number,
    scoreAt: (step: Step, at: number) => number,
    best: Map<Call, Slot>,
  ): void {
    for (let at = Math.max(0, from); at < Math.min(steps.length, to); at++) {
      const step = steps[at];
      const score = step && worth(step, steps.slice(at + 1, at + 12)) * scoreAt(step, at);
      if (!score) continue;
      const site = siteOf(step, target, layouts);
      if (score > (best.get(site.call)?.score ?? 0)) best.set(site.call, { site, score });
    }
  }

  function add(best: Map<Call, Slot>, weight: number): void {
    for (const [call, { site, score }] of best) {
      slots.set(call, { site, score: (slots.get(call)?.score ?? 0) + score * weight });
    }
  }

  let total = 0.15;
  for (const anchor of match.anchorsAround(target)) {
    const best = new Map<Call, Slot>();
    const { place } = anchor.hit;
    const ahead = target.order - anchor.shown.order;
    const onScreen = Math.abs(target.rank - anchor.shown.rank);
    const frames = place.unit.draws
      ? framesOf(place, match)
      : place.usedBy.filter(({ unit }) => unit.draws).slice(0, 3);
    for (const steps of frames.map((frame) => layouts.stepsOf(frame))) {
      for (const position of positionsOf(anchor, steps, layouts)) {
        const from = steps[position];
        if (!from) continue;
        const scoreAt = ({ rank, overlay }: Step, at: number): number => {
          if (at === position && isText) return SAME_CALL;
          const [gap, inOrder] = [Math.abs(rank - from.rank), (at - position) * ahead >= 0];
          const sameWindow = overlay === from.overlay ? 1 : 0.3;
          return sameWindow * spacing(gap, onScreen, inOrder, Math.abs(at - position));
        };
        scan(steps, position - REACH, position + REACH, scoreAt, best);
      }
    }
    if (best.size > 0) total += anchor.strength ** 2;
    add(best, anchor.strength ** 2);
  }

  // With no neighbour to go by, an element of the right kind in the likeliest units is still a lead.
  const anywhere = new Map<Call, Slot>();
  for (const place of match.likeliest(4)) {
    scan(
      layouts.stepsOf(place),
      0,
      Infinity,
      (step) => match.presence(step.source.place),
      anywhere,
    );
  }
  add(anywhere, 0.04);

  return [...slots.values()]
    .map(({ site, score }) => ({ site, score: Math.min(1, score / total) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 8);
}
