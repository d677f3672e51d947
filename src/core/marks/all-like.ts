import { holds, layoutElements, type LayoutElement } from '../element/layout-elements';
import { describeRows, viewTypeOf } from '../element/rows';
import { minBy, present } from '../lists';
import type { Rect, SemanticsNode } from '../schema/node';
import type { ElementTree, ScreenElement } from '../screen/elements';
import { sameRect, sizeOf } from '../screen/geometry';

/** How far a look-alike may lie from the place that the element has in its row, in its own heights. */
const MAX_SHIFT = 1;
/** Texts of one style are equally high, so a small difference in height says much. */
const HEIGHT_WEIGHT = 4;

function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) <= 2;
}

/** The other entries of a row's list, also those in the other lines of a grid. */
function rowsLike(row: LayoutElement): LayoutElement[] {
  const line = row.parent;
  const lines = line?.repeated ? (line.parent?.children.filter((each) => each.repeated) ?? []) : [];
  const isGrid = row.children.length > 0 && line?.children.every((each) => each.repeated);
  const siblings = isGrid ? lines.flatMap(({ children }) => children) : [];
  const { width, height } = sizeOf(row.box);
  const alike = (siblings.length > 0 ? siblings : (line?.children ?? [])).filter(
    (other) => other !== row && viewTypeOf(other) === viewTypeOf(row),
  );
  const shares = ({ box }: LayoutElement, ...edges: (keyof Rect)[]): boolean =>
    edges.every((edge) => isNear(box[edge], row.box[edge]));
  const inLine = (other: LayoutElement): boolean =>
    shares(other, 'left', 'right') || shares(other, 'top', 'bottom');
  // The cells of a grid, and chips that wrap, are of one size and stand in several lines.
  const isCell = ({ box }: LayoutElement): boolean =>
    isNear(sizeOf(box).width, width) ||
    (isNear(sizeOf(box).height, height) && row.scroller !== undefined);
  const hasNeighbour = alike.some(inLine);
  return alike.filter((other) => inLine(other) || (hasNeighbour && isCell(other)));
}

/** How far two boxes are from having one place in their rows. Text may grow from either edge. */
function shiftBetween(a: Rect, rowA: Rect, b: Rect, rowB: Rect): number {
  const by = (side: keyof Rect): number => b[side] - rowB[side] - (a[side] - rowA[side]);
  const least = (start: number, end: number): number =>
    Math.min(Math.abs(start), Math.abs(end), Math.abs(start + end) / 2);
  const otherStyle = HEIGHT_WEIGHT * Math.abs(sizeOf(a).height - sizeOf(b).height);
  return least(by('left'), by('right')) + least(by('top'), by('bottom')) + otherStyle;
}

function counterpartIn(
  other: LayoutElement,
  element: LayoutElement,
  row: LayoutElement,
  elements: LayoutElement[],
): LayoutElement | undefined {
  const alike = (within: LayoutElement): LayoutElement[] =>
    elements
      .slice(within.index + 1, within.end)
      .filter((each) => viewTypeOf(each) === viewTypeOf(element));
  const [own, theirs] = [alike(row), alike(other)];
  const shift = (a: LayoutElement, b: LayoutElement): number =>
    shiftBetween(a.box, row.box, b.box, other.box);
  if (own.length === theirs.length) {
    const twin = theirs[own.indexOf(element)];
    const whole = isNear(sizeOf(row.box).height, sizeOf(other.box).height);
    if (twin && (whole || element.id)) return twin;
  }
  // A row that is cut off, or has a badge, holds other parts. Each must then be the other's nearest.
  const nearest = minBy(theirs, (each) => shift(element, each));
  if (!nearest || shift(element, nearest) > MAX_SHIFT * sizeOf(element.box).height)
    return undefined;
  return minBy(own, (each) => shift(each, nearest)) === element ? nearest : undefined;
}

/** Compose has no node for a plain row, so there its parts are entries of the list themselves. */
function inColumnOf(element: LayoutElement): LayoutElement[] {
  const { box } = element;
  return (element.parent?.children ?? []).filter(
    (other) =>
      other !== element &&
      viewTypeOf(other) === viewTypeOf(element) &&
      sizeOf(other.box).height === sizeOf(box).height &&
      (other.box.left === box.left || other.box.right === box.right),
  );
}

/** The rows of a menu in a layout file each have an id of their own, and no list around them. */
function stackedWith(element: LayoutElement): LayoutElement[] {
  const { box, control, family } = element;
  const others = (element.parent?.children ?? []).filter(
    (other) =>
      other !== element &&
      other.family === family &&
      other.control === control &&
      isNear(other.box.left, box.left) &&
      isNear(other.box.right, box.right) &&
      isNear(sizeOf(other.box).height, sizeOf(box).height),
  );
  return control && others.length > 1 ? others : [];
}

function lookAlikes(element: LayoutElement, elements: LayoutElement[]): LayoutElement[] {
  if (element.repeated && element.children.length > 0) return rowsLike(element);
  for (let { row } = element; row; { row } = row) {
    const own = row;
    const found = present(
      rowsLike(own).map((other) => counterpartIn(other, element, own, elements)),
    );
    if (found.length > 0) return found;
  }
  if (element.repeated) return rowsLike(element);
  const listed = element.listed ? inColumnOf(element) : [];
  return listed.length > 0 ? listed : stackedWith(element);
}

/** The same element in every other row of its list or grid, in reading order. */
export function allLike(tree: ElementTree, { node }: { node: SemanticsNode }): ScreenElement[] {
  const merged = tree.roots.some(({ unmergedNodes }) => unmergedNodes.length === 0);
  const elements = layoutElements(tree.roots, merged);
  describeRows(elements);
  const keyOf = ({ rootIndex, composeNodeId }: SemanticsNode): string =>
    `${rootIndex} ${composeNodeId}`;
  const element = elements.find(({ nodes }) => nodes.some((each) => keyOf(each) === keyOf(node)));
  if (!element) return [];

  const byKey = new Map(tree.all.map((each) => [keyOf(each.node), each]));
  const depth = element.nodes.findIndex((each) => keyOf(each) === keyOf(node));
  return present(
    lookAlikes(element, elements)
      .filter((other) => !holds(other, element) && !sameRect(other.box, element.box))
      .map(
        ({ nodes, node: main }) => byKey.get(keyOf(nodes[depth] ?? main)) ?? byKey.get(keyOf(main)),
      ),
  );
}
