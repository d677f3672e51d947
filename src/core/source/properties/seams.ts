import { lineageOf, type Axis, type Element, type Side } from './elements/element';
import { visibleChildren } from './surroundings';
import { attributeOf } from './values/xml-tree';

export const OPPOSITE: Record<Side, Side> = {
  top: 'bottom',
  bottom: 'top',
  start: 'end',
  end: 'start',
};
export const SIDES: Record<Axis, Side[]> = {
  column: ['top', 'bottom'],
  row: ['start', 'end'],
  both: ['top', 'bottom', 'start', 'end'],
};
const MAX_LEVELS = 5;

/** One side of an element, with what lies there. */
export interface Seam {
  element: Element;
  parent?: Element;
  side: Side;
  spacers: Element[];
  neighbour?: Element;
  /** How many groups lie between it and what was pointed at. */
  level: number;
}

/** The nearest parent that lays children out, and those children with components unpacked. */
function siblingsOf(element: Element): { parent?: Element; siblings: Element[] } {
  const { parent } = element;
  if (!parent) return { siblings: [element] };
  const siblings = visibleChildren(parent, element).filter(
    ({ slot }) => slot === element.slot || parent.axis,
  );
  if (!parent.isComponent) return { parent, siblings };
  const outer = siblingsOf(parent);
  return {
    parent: outer.parent,
    siblings: outer.siblings.flatMap((each) => (each === parent ? siblings : [each])),
  };
}

/** The sides of an element, and of the groups around it, that face something. */
export function seamsOf(start: Element): Seam[] {
  const seams: Seam[] = [];
  let level = 0;
  let repeats = false;
  for (const element of lineageOf(start)) {
    if (level >= MAX_LEVELS) break;
    repeats = Boolean(element.repeats) || (repeats && element.isComponent === true);
    const { parent, siblings } = siblingsOf(element);
    const at = siblings.indexOf(element);
    if (
      element.parent?.isComponent &&
      visibleChildren(element.parent, element).length === 1 &&
      !repeats
    )
      continue;
    if (parent && /^(Constraint|Relative)Layout$/.test(parent.name)) {
      seams.push(...constrainedSeams(element, parent, level++));
      continue;
    }
    const before = seams.length;
    for (const side of SIDES[parent?.axis ?? (repeats ? 'both' : 'column')]) {
      const onward =
        side === 'top' || side === 'start'
          ? siblings.slice(0, Math.max(0, at)).reverse()
          : siblings.slice(at + 1);
      const count = onward.findIndex(({ role }) => role !== 'spacer');
      const spacers = onward.slice(0, count < 0 ? undefined : count);
      const neighbour = repeats && !onward[count]?.repeats ? element : onward[count];
      if (neighbour || spacers.length > 0)
        seams.push({ element, parent, side, spacers, neighbour, level });
    }
    if (seams.length > before) level++;
  }
  return seams;
}

/** The attributes of `ConstraintLayout` and `RelativeLayout` that put a view beside another. */
const BESIDE: Record<Side, RegExp> = {
  top: /Top_toBottomOf|_below$/,
  bottom: /Bottom_toTopOf|_above$/,
  start: /(Start_toEnd|Left_toRight|layout_to(End|Right))Of/,
  end: /(End_toStart|Right_toLeft|layout_to(Start|Left))Of/,
};

function isBeside(view: Element, side: Side, other: Element): boolean {
  const id = attributeOf(other.node, 'id')?.split('/').at(-1);
  return view.node.children.some(
    ({ label = '', name }) => BESIDE[side].test(label) && name.endsWith(`/${id}`),
  );
}

/** In these layouts the order of the children says nothing about where they lie. */
function constrainedSeams(element: Element, parent: Element, level: number): Seam[] {
  return SIDES.both.map((side) => {
    const neighbour = parent
      .children()
      .find((other) => isBeside(element, side, other) || isBeside(other, OPPOSITE[side], element));
    return { element, parent, side, spacers: [], neighbour, level };
  });
}
