import { present } from '../../lists';
import { areAlternatives, lineageOf, settingsFor, type Element } from './elements/element';
import type { Noun, Request } from './request/request';
import type { Target } from './target';
import { fileOf } from './values/parsed-files';

/** The names of the elements, components and ids that each noun may mean. */
const NAMED: Partial<Record<Noun, RegExp>> = {
  button: /button|chip|badge|pill|fab|btn|tag$|tab$/i,
  field: /field|input|edit|search/i,
  card: /card|tile|panel|banner|bubble/i,
  row: /item|tile|entry|cell|.row/i,
  bar: /bar|header|footer/i,
  dialog: /dialog|sheet|popup|modal|drawer/i,
  screen: /scaffold|screen|page/i,
};
const MAX_CLIMB = 9;

export function namesOf({ name, node }: Element): string {
  const id = node.children.find(({ label }) => label === 'id')?.name;
  const { language, path } = fileOf(node);
  const layout = language === 'xml' && !node.parent?.parent && /(\w+)\.xml$/.exec(path)?.[1];
  return present([name, id, layout]).join(' ');
}

/** The children that can be on screen together with the first, or with a given one. */
export function visibleChildren(parent: Element, given?: Element): Element[] {
  const children = parent.children();
  const kept = given ?? children[0];
  return children.filter((child) => child === kept || !kept || !areAlternatives(child, kept));
}

/** Whether a parent holds this child alone, and so has its bounds, but for padding. */
export function wraps(parent: Element, child: Element): boolean {
  if (child.repeats || parent.role === 'screen') return false;
  return (
    visibleChildren(parent, child).every((each) => each === child) ||
    (parent.isComponent === true && parent.children()[0] === child)
  );
}

/** The wrappers of an element, nearest first. */
export function wrappersOf(element: Element): Element[] {
  const { parent } = element;
  return parent && wraps(parent, element) && lineageOf(element).length < 60
    ? [parent, ...wrappersOf(parent)]
    : [];
}

/** The elements that an element wraps, outermost first. @param toward decides between branches */
export function wrappedBy(element: Element, toward?: Element, depth = 0): Element[] {
  const path = toward ? lineageOf(toward) : [];
  const child = element.children().find((each) => path.includes(each)) ?? element.children()[0];
  return child && depth < 12 && wraps(element, child)
    ? [child, ...wrappedBy(child, toward, depth + 1)]
    : [];
}

/** Whether it draws a background, a border or a shadow. */
export function isPainted(element: Element): boolean {
  if (element.isComponent) return false;
  const drawn = settingsFor(element, 'background', 'border', 'elevation').some(
    ({ doubt }) => doubt < 1,
  );
  const isBare =
    /^(IconButton|TextButton|BasicTextField|ImageButton|TextInput|EditText|item)$/.test(
      element.name,
    );
  return drawn || (/^(button|surface|field)$/.test(element.role) && !isBare);
}

function namedBy({ nouns }: Request, lineage: Element[]): Element | undefined {
  const pattern = nouns.map((noun) => NAMED[noun]).find(Boolean);
  if (!pattern || nouns[0] === 'icon') return undefined;
  const named = lineage
    .slice(0, 16)
    .find((each) => pattern.test(namesOf(each)) && each.role !== 'text');
  return named ?? (nouns[0] === 'screen' ? lineage.at(-1) : undefined);
}

/** The element between the pointer and the selection's own, if the request names it. */
export function partNamedBy(request: Request, { leaf, box }: Target): Element | undefined {
  const lineage = leaf ? lineageOf(leaf) : [];
  const inside = lineage.slice(0, Math.max(0, lineage.indexOf(box)));
  return request.nouns[0] === 'button' ? namedBy(request, inside) : undefined;
}

/** The element whose background, shape and padding are meant: the nearest that is painted. */
export function surfaceOf(target: Target, request: Request): Element {
  const { box, leaf, inner, isControl } = target;
  const start =
    leaf ??
    wrappedBy(box, inner).findLast((each) => each.role !== 'text' && each.role !== 'icon') ??
    box;
  const lineage = lineageOf(start);
  const named = namedBy(request, lineage);
  // A control's looks are its own. A bare label's are those of whatever it lies on.
  // A bare text field is painted by a box that also holds its icons.
  const isBareField = box.role === 'field' && lineage.slice(1, 4).some(isPainted);
  const limit =
    isControl && !isBareField && !/^(bar|card|dialog|screen)$/.test(request.nouns[0] ?? '')
      ? (wrappersOf(box).at(-1) ?? box)
      : undefined;
  const inReach = lineage.slice(
    0,
    limit ? lineage.indexOf(limit) + 1 : Math.max(MAX_CLIMB, lineage.indexOf(box) + 3),
  );
  const nearest = inReach.find(
    (each) => isPainted(each) && (each.role !== 'screen' || each === box),
  );
  const isBeyond = named && lineage.indexOf(named) > lineage.indexOf(nearest ?? box);
  const isLarger =
    request.nouns[0] !== 'button' && request.nouns[0] !== 'field' && request.nouns[0] !== 'row';
  if (
    named &&
    isBeyond &&
    (isLarger || !nearest) &&
    !(nearest && wrappersOf(nearest).includes(named) && named.isComponent)
  ) {
    const inside = [named, ...wrappedBy(named, start)];
    const chosen =
      inside.find((each) => isPainted(each) || each.role === 'screen') ??
      (nearest ? undefined : inside.find((each) => !each.isComponent));
    if (chosen && (request.nouns[0] !== 'text' || !nearest)) return chosen;
  }
  const isRoot =
    nearest &&
    !named &&
    !lineageOf(nearest)
      .slice(1)
      .some((each) => !each.isComponent) &&
    lineage.indexOf(nearest) > lineage.indexOf(box) + 3;
  return nearest && !isRoot ? nearest : box;
}
