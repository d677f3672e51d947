import { distinct, groupBy, minBy } from '../lists';
import { sizeOf } from '../screen/geometry';
import type { Part } from './parts';
import { termsOf } from './wording';

/** Anything larger is a section, known by the parts matched inside it and not by a name. */
const MAX_ROW_PARTS = 40;

/** What look-alikes have in common. A number in a tag counts the rows. */
export function makeOf(part: Part): string {
  return `${part.family} ${part.control} ${part.id.replace(/\d+/g, '')}`;
}

function isSmall(part: Part): boolean {
  return part.end - part.index <= MAX_ROW_PARTS;
}

/** The makes of a small part and of all inside it, however many of each. */
export function shapeOf(part: Part, parts: Part[]): string {
  const inside = isSmall(part) ? parts.slice(part.index + 1, part.end) : [];
  return [makeOf(part), ...distinct(inside.map(makeOf)).sort()].join();
}

function markRows(parent: Part, parts: Part[]): void {
  const candidates = parent.children.filter(
    (child) => isSmall(child) && (child.children.length > 0 || child.id || child.control),
  );
  const shapes = groupBy(candidates, (child) => shapeOf(child, parts));
  const twins = new Set([...shapes.values()].filter((group) => group.length > 1).flat());
  // A row that is cut off, or has a badge, is still one of the list.
  const outline = (part: Part): string => `${makeOf(part)} ${sizeOf(part.box).width}`;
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

/** Finds the look-alike rows, and names every part. */
export function describeRows(parts: Part[]): void {
  for (const part of parts) {
    markRows(part, parts);
    const borrows = part.labels.length === 0 && (part.control || part.listed) && isSmall(part);
    const labelled = (borrows ? parts.slice(part.index, part.end) : [part]).filter(
      (each) => each.labels.length > 0,
    );
    part.name = distinct(labelled.flatMap((each) => each.labels)).join('\n');
    part.terms = termsOf(part.name);
    const texts = labelled.filter(
      (each) => each.node.text.length > 0 && /[\p{L}\p{N}]/u.test(each.labels.join('')),
    );
    part.title = minBy(texts.length > 0 ? texts : labelled, (each) => -sizeOf(each.box).height);
  }
}
