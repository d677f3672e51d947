import type { PropertyKind } from '../../schema/property';
import { isWithin } from '../syntax/expression';
import { iconOf, textOf } from './contents';
import {
  elementsIn,
  lineageOf,
  settingsFor,
  type Element,
  type Facet,
  type Setting,
} from './elements/element';
import { partNamed } from './elements/facets';
import type { Request } from './request/request';
import { isPainted, surfaceOf, wrappedBy, wrappersOf } from './surroundings';
import type { Target } from './target';
import { fileOf } from './values/parsed-files';

/** A setting that may be the one meant, or an element where one would go. The lowest cost wins. */
export interface Choice {
  element: Element;
  setting?: Setting;
  /** For an element without a setting. */
  missing?: Facet;
  cost: number;
}

/** A setting that costs more than this is less likely meant than adding one. */
export const ABSENT = 1.6;
const OTHER_FACET = 2;
const OTHER_PART = 2;

type Costs = Partial<Record<Facet, number>>;

/** @param step what each further element costs */
export function choicesAmong(elements: Element[], costs: Costs, step: number, base = 0): Choice[] {
  const facets = Object.keys(costs) as Facet[];
  return elements.flatMap((element, at) =>
    settingsFor(element, ...facets).map((setting) => ({
      element,
      setting,
      // What a component is given shows inside it, where it has a meaning.
      cost:
        base +
        at * step +
        setting.doubt +
        (costs[setting.facet] ?? 0) +
        (element.isComponent ? 0.7 : 0),
    })),
  );
}

/** A React component that only wraps its caller's children is styled by that caller. */
function wrapperCallOf(element: Element): Element | undefined {
  const call = wrappersOf(element).find(({ isComponent }) => isComponent);
  if (!call || fileOf(call.node).language !== 'script' || isWithin(element.node, call.node))
    return undefined;
  const holdsCallers = elementsIn(element, 6).some(({ node }) => isWithin(node, call.node));
  return holdsCallers || call.name.endsWith('Text') ? call : undefined;
}

function absent(element: Element, missing: Facet): Choice {
  const drawn = [element, ...wrappedBy(element)].find((each) => !each.isComponent) ?? element;
  return { element: wrapperCallOf(drawn) ?? drawn, missing, cost: ABSENT };
}

/** The facets that the request names come first. If it names none, they come in this order. */
function preferring(facets: Facet[], request: Request, step: number): Costs {
  const named = facets.filter((facet) => request.facets.includes(facet));
  const costOf = (facet: Facet, at: number): number =>
    named.length === 0 ? at * step : named.includes(facet) ? at * 0.05 : OTHER_FACET;
  return Object.fromEntries(facets.map((facet, at) => [facet, costOf(facet, at)]));
}

/** A text takes its colour and type from the elements around it, up to the one that paints. */
function inherited(element: Element, costs: Costs, target: Target): Choice[] {
  const lineage = lineageOf(element).slice(0, 8);
  const painted = lineage.findIndex(isPainted);
  const from = lineage
    .slice(0, painted < 0 ? undefined : painted + 1)
    .filter((each) => each === element || !each.isComponent);
  const written = settingsFor(element, 'wording').find(({ at }) => target.lines.includes(at.line));
  const parts = [written?.part, ...from.map(({ slot }) => slot && partNamed(slot))];
  return choicesAmong(from, costs, 0.15).map((choice) => {
    const part = choice.setting?.part;
    const fits = part
      ? parts.includes(part) || (part === 'title' && !parts.some(Boolean))
      : written?.part !== 'hint';
    return fits ? choice : { ...choice, cost: choice.cost + (part ? OTHER_PART : 0.5) };
  });
}

function textColour(target: Target, request: Request): Choice[] {
  const wantsIcon =
    target.leaf?.role === 'icon' ? request.subject !== 'text' : request.subject === 'icon';
  const icon = wantsIcon || !textOf(target, request) ? iconOf(target, request) : undefined;
  const element = icon ?? textOf(target, request);
  if (!element) return [];
  const costs = icon ? { tint: 0, ink: 0.2 } : { ink: 0 };
  return [...inherited(element, costs, target), absent(element, icon ? 'tint' : 'ink')];
}

function textSize(target: Target, request: Request): Choice[] {
  const text = textOf(target, request);
  if (!text) return [];
  const costs = preferring(['font-size', 'font-weight', 'font'], request, OTHER_FACET);
  const missing = request.facets.includes('font-weight') ? 'font-weight' : 'font-size';
  return [...inherited(text, costs, target), absent(text, missing)];
}

/** A surface and all that has its bounds: itself, then what it wraps, then its wrappers. */
function layersOf(surface: Element, target: Target): Element[] {
  const inside = wrappedBy(surface, target.inner).filter(
    ({ role }) => role !== 'text' && role !== 'icon',
  );
  const wrappers = wrappersOf(surface);
  const other = wrappers.findIndex(
    (each) => isPainted(each) && isPainted(surface) && each.role === 'surface',
  );
  return [surface, ...inside, ...wrappers.slice(0, other < 0 ? undefined : other)];
}

function background(target: Target, request: Request): Choice[] {
  const surface = surfaceOf(target, request);
  return [
    ...choicesAmong(layersOf(surface, target), { background: 0 }, 0.1),
    absent(surface, 'background'),
  ];
}

function shape(target: Target, request: Request): Choice[] {
  const picture =
    target.leaf?.role === 'icon' && (request.nouns[0] === 'icon' || target.leaf === target.box)
      ? target.leaf
      : undefined;
  const surface = picture ?? surfaceOf(target, request);
  const facets: Facet[] = ['corners', 'border', 'elevation'];
  const missing = facets.find((facet) => request.facets.includes(facet)) ?? 'corners';
  return [
    ...choicesAmong(layersOf(surface, target), preferring(facets, request, 0.4), 0.1),
    absent(surface, missing),
  ];
}

function size(target: Target, request: Request): Choice[] {
  const { leaf, box } = target;
  const noun = request.subject;
  const isIcon = noun ? noun === 'icon' : leaf?.role === 'icon';
  const icon = isIcon ? iconOf(target, request) : undefined;
  const subject =
    icon ??
    (box === leaf && (!noun || noun === 'text' || leaf.role !== 'text')
      ? box
      : surfaceOf(target, request));
  const tall = request.facets.includes('height');
  const wide = request.facets.includes('width');
  const costs = {
    size: 0,
    height: wide && !tall ? OTHER_FACET : 0.02,
    width: tall && !wide ? OTHER_FACET : 0.01,
    'icon-size': icon ? 0 : 1.2,
  };
  const layers = layersOf(subject, target);
  const choices = choicesAmong(layers, costs, icon ? 0.25 : 0.1);
  // What has no size of its own is as large as its icon, or as its content and padding.
  const content = !icon && leaf?.role === 'icon' ? choicesAmong([leaf], costs, 0, 1.3) : [];
  const resizes = tall || wide || request.facets.includes('font-size');
  const padded =
    icon || !resizes
      ? []
      : choicesAmong(layers.slice(0, 4), { padding: 1.45 }, 0.03).filter(
          ({ setting }) => !setting?.isDetail,
        );
  return [...choices, ...content, ...padded, absent(subject, 'size')];
}

/** How ill a setting's sides suit those that are asked for. */
function sideCost({ sides = [], isDetail, part }: Setting, wanted: Request['sides']): number {
  if (part) return 0.8;
  if (wanted.length === 0) return isDetail ? 0.2 : 0;
  if (!sides.some((side) => wanted.includes(side))) return 1.2;
  return sides.every((side) => wanted.includes(side)) ? 0 : 0.1;
}

function padding(target: Target, request: Request): Choice[] {
  const surface = surfaceOf(target, request);
  const path = lineageOf(target.inner ?? target.box);
  const down = path.slice(0, path.indexOf(surface) + 1).reverse();
  const inside = [...new Set([surface, ...wrappedBy(surface, target.inner), ...down])];
  const bare = !isPainted(surface);
  const around = bare
    ? lineageOf(surface).slice(1, target.isControl ? wrappersOf(surface).length + 1 : 8)
    : wrappersOf(surface);
  const outer = request.facets.includes('padding')
    ? OTHER_FACET
    : request.nouns.includes('screen')
      ? 0
      : 1.2;
  const choices = [
    ...choicesAmong(inside, { padding: 0 }, 0.1),
    ...choicesAmong(inside.slice(1), { margin: 0.5 }, 0.1),
    ...choicesAmong([surface], { margin: bare ? 0.5 : outer }, 0),
    ...choicesAmong(around, bare ? { padding: 0.3, margin: 0.6 } : { padding: outer }, 0.1),
    ...(request.nouns.includes('screen')
      ? choicesAmong(lineageOf(surface).slice(1, 12), { padding: 0.2, margin: 0.3 }, 0.03)
      : []),
  ];
  const sides =
    request.sides.length === 0 && request.nouns.includes('screen')
      ? (['start', 'end'] as const)
      : request.sides;
  return [
    ...choices.map((each) => ({
      ...each,
      cost: each.cost + (each.setting ? sideCost(each.setting, [...sides]) : 0),
    })),
    absent(surface, 'padding'),
  ];
}

function icon(target: Target, request: Request): Choice[] {
  const element = iconOf(target, request);
  if (!element) return [];
  const costs = {
    icon: 0.1,
    tint: request.facets.includes('tint') ? 0 : OTHER_FACET,
    background: element.role === 'icon' ? 1.5 : OTHER_FACET * 2,
  };
  return [
    ...choicesAmong([element], costs, 0).filter(({ cost }) => cost < OTHER_FACET),
    absent(element, 'icon'),
  ];
}

function action(target: Target): Choice[] {
  const { box, leaf } = target;
  const lineage = lineageOf(leaf ?? box).slice(0, 14);
  const from = Math.max(0, lineage.indexOf(box));
  const reach = target.isControl ? 0.12 : 0.2;
  const choices = [
    ...choicesAmong(lineage.slice(from), { action: 0 }, reach),
    ...choicesAmong(
      [...lineage.slice(0, from).reverse(), ...wrappedBy(box)],
      { action: 0.3 },
      0.05,
    ),
  ];
  return [
    ...choices.filter(
      ({ cost, element }) => cost < 2.5 && (target.isControl || !element.isComponent),
    ),
    absent(box, 'action'),
  ];
}

function wording(target: Target, request: Request): Choice[] {
  const element = target.leaf ?? textOf(target, request);
  return element ? choicesAmong([element], { wording: 0 }, 0) : [];
}

export const CHOOSERS: Record<
  Exclude<PropertyKind, 'gap'>,
  (target: Target, request: Request) => Choice[]
> = {
  wording,
  'text-colour': textColour,
  background,
  'text-size': textSize,
  size,
  padding,
  icon,
  shape,
  action,
};
