import { minBy } from '../../lists';
import type { Point, Rect } from '../../schema/node';
import { areaOf, centreOf, contains } from '../../screen/geometry';
import { descendantsOf, type ScreenNode } from '../match/screen-nodes';
import { ABSENT, type Choice } from './choices';
import { wordsIn } from './contents';
import {
  elementsIn,
  lineageOf,
  settingsFor,
  type Element,
  type Setting,
  type Side,
} from './elements/element';
import { hasText, type Placing } from './placing';
import type { Request } from './request/request';
import { OPPOSITE, seamsOf, SIDES, type Seam } from './seams';
import { isPainted, namesOf, partNamedBy, wrappedBy, wrappersOf } from './surroundings';
import { screenNodeOf, targetOf, type Pointing, type Target } from './target';

/** The margins that an element has on one side. Padding is one too, where nothing is painted around it. */
function marginsOf(element: Element, side: Side, toward?: Element): Choice[] {
  const layers = [element, ...wrappedBy(element, toward)];
  const painted = layers.findIndex(isPainted);
  return layers.slice(0, painted < 0 ? undefined : painted + 1).flatMap((layer, at) => {
    const settings = layer.isComponent ? [] : settingsFor(layer, 'margin', 'padding');
    return settings
      .filter(({ facet, sides }) => sides?.includes(side) && (facet === 'margin' || at !== painted))
      .map((setting) => ({
        element: layer,
        setting,
        cost:
          setting.doubt +
          at * 0.02 +
          (setting.facet === 'padding' ? 0.15 : 0) +
          0.06 * ((setting.sides?.length ?? 1) - 1),
      }));
  });
}

function spacesAlong({ sides = [] }: Setting, side: Side): boolean {
  return sides.includes(side);
}

function choicesAt({ element, parent, side, spacers, neighbour }: Seam, start: Element): Choice[] {
  const across = side === 'top' || side === 'bottom' ? 'height' : 'width';
  const spaced = spacers.flatMap((spacer): Choice[] => {
    const sizes = [spacer, ...wrappedBy(spacer)].flatMap((each) =>
      settingsFor(each, across, 'size'),
    );
    const setting = minBy(sizes, ({ doubt }) => doubt);
    const rule = /Divider|Separator/.test(spacer.name) ? 0.6 : 0;
    const whole = {
      facet: 'spacing' as const,
      at: spacer.node,
      value: { node: spacer.node, trail: [] },
      doubt: 0.7,
    };
    return [
      {
        element: spacer,
        setting: setting ?? whole,
        cost: Math.min((setting ?? whole).doubt, 0.9) + rule,
      },
    ];
  });
  const arranged = (parent && neighbour ? settingsFor(parent, 'spacing') : [])
    .filter((setting) => spacesAlong(setting, side))
    .map((setting) => ({
      element: parent ?? element,
      setting,
      cost: Math.min(setting.doubt, 1) + 0.03,
    }));
  const own = marginsOf(element, side, start).map((each) => ({ ...each, cost: each.cost + 0.05 }));
  const facing = neighbour
    ? marginsOf(neighbour, OPPOSITE[side]).map((each) => ({ ...each, cost: each.cost + 0.08 }))
    : [];
  const missing = {
    element: parent?.axis && !parent.node.name.includes('Layout') ? parent : element,
    missing: 'spacing' as const,
    cost: ABSENT - 0.4,
  };
  return [...spaced, ...arranged, ...own, ...facing, missing];
}

function holds(element: Element, role: string): boolean {
  return [element, ...wrappedBy(element)].some((each) => each.role === role);
}

/** How ill a seam suits the request. */
function seamCost(seam: Seam, target: Target, request: Request): number {
  const { element, neighbour, side, level } = seam;
  const { nouns, sides, plural } = request;
  const alike =
    neighbour !== undefined && (neighbour === element || neighbour.name === element.name);
  // "These badges" in a card means the badges, though the card is what a tap selects.
  const whole = lineageOf(partNamedBy(request, target) ?? target.box).includes(element);
  const ofBoxes = nouns.length > 0 && nouns.every((noun) => noun !== 'text' && noun !== 'icon');
  const kinds =
    neighbour &&
    nouns.filter(
      (noun) => holds(neighbour, noun) || new RegExp(noun, 'i').test(namesOf(neighbour)),
    );
  const names = neighbour ? elementsIn(neighbour, 12).map(namesOf).join(' ') : '';
  const mentioned = wordsIn(names).some((word) => request.text.includes(word));
  const isBox =
    element.repeats ||
    [element, ...wrappedBy(element)].some((each) => isPainted(each) || each === target.box);
  return (
    level * 0.3 +
    (sides.length > 0 && !sides.includes(side) ? 1.3 : 0) +
    (plural && !alike ? 0.7 : 0) +
    (plural && ofBoxes && !(isBox && whole) ? 0.6 : 0) +
    (!whole && (ofBoxes || !target.leaf) ? 0.8 : 0) +
    (nouns.includes('icon') && !holds(element, 'icon') && !kinds?.includes('icon') ? 0.4 : 0) +
    (neighbour ? 0 : 0.4) +
    (whole && target.beside.length > 0 && !target.beside.includes(side) ? 0.2 : 0) +
    (seam.parent?.axis === 'both' &&
    /Flow|Wrap|Chip/.test(seam.parent.name) &&
    SIDES.column.includes(side)
      ? 0.06
      : 0) -
    (kinds?.length ? 0.15 : 0) -
    (mentioned ? 0.2 : 0) +
    // In a list, the space before a row is set as often after the row above it.
    (side === 'bottom' || side === 'end' ? 0.04 : 0)
  );
}

function gapsAround(target: Target, request: Request): Choice[] {
  const start = target.leaf ?? target.box;
  const choices = seamsOf(start).flatMap((seam) => {
    const cost = seamCost(seam, target, request);
    return choicesAt(seam, start).map((choice) => ({ ...choice, cost: choice.cost + cost }));
  });
  // A layout's root, or a widget that holds its own icon, has no siblings in the source.
  const top = wrappersOf(target.box).at(-1) ?? target.box;
  const sides = request.sides.length > 0 ? request.sides : SIDES.both;
  const own = sides
    .flatMap((side) => marginsOf(top, side, start))
    .map((each) => ({ ...each, cost: each.cost + 0.9 }));
  const inner = [...new Set([start, target.box])].flatMap((element) =>
    settingsFor(element, 'spacing').map((setting) => ({
      element,
      setting,
      cost: setting.doubt + (request.nouns.includes('icon') ? 0 : 0.8),
    })),
  );
  return [
    ...choices,
    ...own,
    ...inner,
    { element: target.box, missing: 'spacing', cost: ABSENT + 1 },
  ];
}

/** The node that a point on empty space lies just before, and on which of its sides. */
function nextAfter(
  point: Point,
  around: ScreenNode[],
): { next: ScreenNode; side: Side } | undefined {
  const { xInWindow: x, yInWindow: y } = point;
  const nodes = around.filter(
    (each) => areaOf(each.node.boundsInWindow) > 0 && !contains(each.node.boundsInWindow, point),
  );
  const inLine = ({ top, bottom }: Rect): boolean => top <= y && y < bottom;
  const boxOf = (each: ScreenNode): Rect => each.node.boundsInWindow;
  const hasContent = (each: ScreenNode): boolean =>
    hasText(each) || descendantsOf(each).some(hasText);
  const right = minBy(
    nodes.filter((each) => hasContent(each) && inLine(boxOf(each)) && boxOf(each).left > x),
    (each) => boxOf(each).left,
  );
  if (right && nodes.some((each) => inLine(boxOf(each)) && boxOf(each).right <= x))
    return { next: right, side: 'start' };
  if (nodes.some((each) => hasText(each) && inLine(boxOf(each)))) return undefined;
  const below = minBy(
    nodes.filter((each) => hasContent(each) && boxOf(each).top > y),
    (each) => boxOf(each).top,
  );
  return below && nodes.some((each) => boxOf(each).bottom <= y)
    ? { next: below, side: 'top' }
    : undefined;
}

/** The lines that set the space around a target or, for a point between elements, the space there. */
export function gapChoices(
  target: Target | undefined,
  pointing: Pointing,
  request: Request,
  placing: Placing,
): Choice[] {
  const around = target ? gapsAround(target, request) : [];
  if (target?.leaf) return around;
  const { shown } = placing.source.match;
  const selected = screenNodeOf(pointing.node, shown);
  const between = nextAfter(
    pointing.tap ?? centreOf(pointing.bounds),
    selected ? descendantsOf(selected) : shown,
  );
  const node = between?.next.node;
  const next =
    between &&
    node &&
    targetOf({ node, bounds: node.boundsInWindow, leads: placing.leadsOf(between.next) }, placing);
  if (!between || !next) return around;
  const there = gapsAround(next, { ...request, sides: [between.side], nouns: [] });
  // A click on a card's empty part more often means the card than the space between its labels.
  const isWhole = target?.isControl || (request.plural && target && isPainted(target.box));
  const shift = (choices: Choice[], cost: number): Choice[] =>
    choices.map((each) => ({ ...each, cost: each.cost + cost }));
  return [...shift(there, isWhole ? 0.7 : 0), ...shift(around, isWhole ? 0 : 1)];
}
