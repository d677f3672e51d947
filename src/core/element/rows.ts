import { distinct, groupBy, minBy } from '../lists';
import { sizeOf } from '../screen/geometry';
import type { LayoutElement } from './layout-elements';
import { hasWords, termsOf } from './wording';

/** Anything larger is a section, known by the elements matched inside it and not by a name. */
const MAX_ROW_ELEMENTS = 40;

/** What look-alikes have in common. A number in a tag counts the rows. */
export function viewTypeOf(element: LayoutElement): string {
  return `${element.family} ${element.control} ${element.id.replace(/\d+/g, '')}`;
}

function isSmall(element: LayoutElement): boolean {
  return element.end - element.index <= MAX_ROW_ELEMENTS;
}

/** The view types of a small element and of all inside it, however many of each. */
export function shapeOf(element: LayoutElement, elements: LayoutElement[]): string {
  const inside = isSmall(element) ? elements.slice(element.index + 1, element.end) : [];
  return [viewTypeOf(element), ...distinct(inside.map(viewTypeOf)).sort()].join();
}

function markRows(parent: LayoutElement, elements: LayoutElement[]): void {
  const candidates = parent.children.filter(
    (child) => isSmall(child) && (child.children.length > 0 || child.id || child.control),
  );
  const shapes = groupBy(candidates, (child) => shapeOf(child, elements));
  const twins = new Set([...shapes.values()].filter((group) => group.length > 1).flat());
  // A row that is cut off, or has a badge, is still one of the list.
  const outline = (element: LayoutElement): string =>
    `${viewTypeOf(element)} ${sizeOf(element.box).width}`;
  const outlines = new Set([...twins].map(outline));
  for (const child of candidates) child.repeated = outlines.has(outline(child));

  // A ScrollView holds its entries in one layout.
  const isList = parent.scrolls || (parent.parent?.scrolls && parent.parent.children.length === 1);
  for (const child of parent.children) {
    child.listed =
      child.repeated || Boolean(isList && isSmall(child) && parent.children.length > 1);
    child.row = parent.repeated ? parent : parent.row;
  }
}

/** Finds the look-alike rows, and names every element. */
export function describeRows(elements: LayoutElement[]): void {
  for (const element of elements) {
    markRows(element, elements);
    const borrows =
      element.labels.length === 0 && (element.control || element.listed) && isSmall(element);
    const labelled = (borrows ? elements.slice(element.index, element.end) : [element]).filter(
      (each) => each.labels.length > 0,
    );
    element.name = distinct(labelled.flatMap((each) => each.labels)).join('\n');
    element.terms = termsOf(element.name);
    const texts = labelled.filter(
      (each) => each.node.text.length > 0 && /[\p{L}\p{N}]/u.test(each.labels.join('')),
    );
    const worded = texts.filter((each) => hasWords(each.labels.join(' ')));
    const titles = [worded, texts, labelled].find(({ length }) => length > 0) ?? [];
    element.title = minBy(titles, (each) => -sizeOf(each.box).height);
    // On a key or a day of a calendar, the number is the name.
    const names = [element.parent, element.row].some((outer) => outer?.title === element);
    const isNumber =
      element.labels.length > 0 && /\p{N}/u.test(element.name) && !hasWords(element.name);
    element.figure = isNumber && !element.control && !names;
  }
}
