import { RuleError } from '../errors';
import { minBy } from '../lists';
import type { Point, SemanticsNode } from '../schema/node';
import type { Direction } from '../schema/request';
import type { Screen } from '../schema/screen';
import {
  areaOf,
  contains,
  frameOf,
  intersection,
  overlapArea,
  point,
  rect,
  sizeOf,
  type Size,
} from '../screen/geometry';
import { drag, type Gesture } from '../screen/gesture';
import { isControl, labelsOf } from '../screen/node';
import { collapseSpace } from '../text';
import { entryName, outlineOf, scrolls, shownLabel, type OutlineEntry } from './outline';

// Where a gesture of an agent lands. A tap can buy or delete, so every doubt is an error.

/** The places in a box that are tried, its middle first. */
const SHARES = [0.5, 0.3, 0.7, 0.1, 0.9];
/** System gestures start at the screen's edges. */
const EDGE_SHARE = 0.12;
/** Slow enough that a list stops where the finger does, and no row is skipped. */
const SCROLL_MS = 600;

const plain = (text: string): string => collapseSpace(text).normalize('NFC').toLowerCase();

function notFound(explanation: string): RuleError {
  return new RuleError('ELEMENT_NOT_FOUND', explanation);
}

function ambiguous(explanation: string): RuleError {
  return new RuleError('AMBIGUOUS_TARGET', explanation);
}

/** Whether some label contains the text, in any letter case. */
export function showsText(entries: OutlineEntry[], text: string): boolean {
  const wanted = plain(text);
  return entries.some(({ node }) => labelsOf(node).some((label) => plain(label).includes(wanted)));
}

const isField = ({ node }: OutlineEntry): boolean => node.actions.includes('SetText');

/** Typing begins with a tap, which would press a button. */
export function checkField(entry: OutlineEntry): void {
  if (isField(entry)) return;
  throw notFound(
    `${entryName(entry)} is not a text field, so nothing was tapped. Give a field's ref. If a tap on it opens a field, tap it first.`,
  );
}

/**
 * The one entry that has this text as a whole label, in any letter case.
 * @param toType a field wins over a button of its name
 */
export function entryByText(entries: OutlineEntry[], text: string, toType = false): OutlineEntry {
  const wanted = plain(text);
  const named = entries.filter(({ node }) =>
    labelsOf(node).some((label) => plain(label) === wanted || plain(shownLabel(label)) === wanted),
  );
  // A heading does not rival the button of its name. Text in a list may be a row that takes taps.
  const tappable = named.filter(({ node, ancestors }) => isControl(node) || ancestors.length > 0);
  const fields = toType ? named.filter(isField) : [];
  const candidates = [fields, tappable].find(({ length }) => length > 0) ?? named;
  const [entry, ...others] = candidates;
  const quoted = JSON.stringify(shownLabel(text));
  if (!entry) {
    const advice = showsText(entries, text)
      ? 'Give a whole label, or a ref.'
      : entries.some(({ node }) => scrolls(node))
        ? 'Scroll to it first.'
        : 'Take a label or a ref from the look.';
    throw notFound(`No element has the label ${quoted}. ${advice}`);
  }
  if (others.length > 0)
    throw ambiguous(`${candidates.length} elements have the label ${quoted}. Give the ref of one.`);
  return entry;
}

/** A point at which a touch reaches this entry, and no control that lies in it or over it. */
export function touchPoint(entries: OutlineEntry[], entry: OutlineEntry): Point {
  const { node, box, ancestors } = entry;
  if (!node.enabled) throw notFound(`${entryName(entry)} is disabled.`);
  const { width, height } = sizeOf(box);
  const points = SHARES.flatMap((down) =>
    SHARES.map((across) => point(box.left + width * across, box.top + height * down)),
  );
  const isRival = (other: OutlineEntry): boolean =>
    other !== entry &&
    !ancestors.includes(other) &&
    isControl(other.node) &&
    overlapArea(other.box, box) > 0;
  const clearOf = (others: OutlineEntry[]): Point | undefined => {
    const rivals = others.filter(isRival);
    return points.find((at) => !rivals.some((rival) => contains(rival.box, at)));
  };
  // What comes earlier in the tree is drawn beneath.
  const at = clearOf(entries) ?? clearOf(entries.slice(entries.indexOf(entry)));
  if (at) return at;
  throw ambiguous(`Other controls lie over ${entryName(entry)}. Scroll it clear, or give x and y.`);
}

/** What an element says and is a part of. The "+" of one row is not that of another. */
function identityOf({ node, ancestors }: OutlineEntry): string {
  const words = (each: SemanticsNode): unknown => [each.role, each.testTag, labelsOf(each)];
  return JSON.stringify([node, ...ancestors.map((above) => above.node)].map(words));
}

/** "Delete" in a dialog means what the dialog's text says. */
function keepsItsQuestion(before: Screen, now: OutlineEntry[]): boolean {
  if (!before.conditions?.includes('dialog')) return true;
  const shown = new Set(now.flatMap(({ node }) => labelsOf(node)));
  return outlineOf(before, '')
    .filter(
      ({ node, ancestors }) => !isControl(node) && !ancestors.some((each) => scrolls(each.node)),
    )
    .every(({ node }) => labelsOf(node).every((label) => shown.has(label)));
}

/**
 * An entry of an earlier look, among those on show. Nothing unless it still says the same.
 * @param refound the node that it was aligned with
 */
export function sameEntry(
  before: Screen,
  was: OutlineEntry,
  now: OutlineEntry[],
  refound: SemanticsNode,
): OutlineEntry | undefined {
  const entry = now.find(
    ({ node }) =>
      node.rootIndex === refound.rootIndex && node.composeNodeId === refound.composeNodeId,
  );
  const same = entry && identityOf(entry) === identityOf(was) && keepsItsQuestion(before, now);
  return same ? entry : undefined;
}

const isSideways = (direction: Direction): boolean => direction === 'left' || direction === 'right';

/** The list that a scroll means. Nothing if the screen has none. */
export function listToScroll(
  entries: OutlineEntry[],
  direction: Direction,
  inside?: OutlineEntry,
): OutlineEntry | undefined {
  if (inside) return [inside, ...inside.ancestors].find(({ node }) => scrolls(node)) ?? inside;
  const lists = entries.filter(({ node }) => scrolls(node));
  if (lists.length === 0 || !isSideways(direction))
    return minBy(lists.toReversed(), ({ box }) => -areaOf(box));
  const [strip, ...others] = lists.filter(({ box }) => sizeOf(box).width > 2 * sizeOf(box).height);
  if (strip && others.length === 0) return strip;
  // A sideways swipe on an upright list can delete a row.
  throw ambiguous('It is not clear what should scroll sideways. Give the ref of the list.');
}

/** The swipe that brings into view what lies in this direction. */
export function scrollGesture(direction: Direction, size: Size, list?: OutlineEntry): Gesture {
  const whole = list?.box ?? frameOf(size);
  const [x, y] = [size.width * EDGE_SHARE, size.height * EDGE_SHARE];
  const sideways = isSideways(direction);
  const inner = sideways
    ? rect(x, 0, size.width - x, size.height)
    : rect(0, y, size.width, size.height - y);
  const box = overlapArea(whole, inner) > areaOf(whole) / 2 ? intersection(whole, inner) : whole;
  const { width, height } = sizeOf(box);
  const along = (share: number): Point =>
    point(box.left + width * (sideways ? share : 0.5), box.top + height * (sideways ? 0.5 : share));
  const from = direction === 'down' || direction === 'right' ? 0.8 : 0.2;
  return drag(along(from), along(1 - from), SCROLL_MS);
}
