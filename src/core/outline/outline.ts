import { present } from '../lists';
import type { Rect, SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { ancestorsOf, elementTree, type ScreenElement } from '../screen/elements';
import { frameOf, intersection } from '../screen/geometry';
import { hasLabel, isControl, kindOf, labelsOf } from '../screen/node';
import { canvasSize } from '../screen/screen';
import { collapseSpace, shorten } from '../text';

/** One line of a screen's outline. */
export interface OutlineEntry {
  /** What an agent calls it. */
  ref: string;
  node: SemanticsNode;
  /** The part of it that is on the screen. */
  box: Rect;
  /** The entries around it, the nearest first. */
  ancestors: OutlineEntry[];
}

const LABEL_LENGTH = 80;
const MOST_LABELS = 6;
const MOST_INDENT = 8;
/** Kinds whose name says that a tap does something. */
const TAPPABLE_KINDS = /^(Clickable|Button|TextField|Toggle|Switch|Checkbox|RadioButton|Tab)$/;

export function scrolls({ actions }: SemanticsNode): boolean {
  return actions.includes('ScrollBy');
}

/**
 * The elements that have a label, take a tap or scroll, in reading order.
 * @param prefix begins each reference, and tells those of this outline from any other's
 */
export function outlineOf(screen: Screen, prefix: string): OutlineEntry[] {
  const size = canvasSize(screen);
  const entries = new Map<ScreenElement, OutlineEntry>();
  for (const element of elementTree(screen.roots, size).all) {
    const { node } = element;
    if (node.treeKind !== 'MERGED' || !(hasLabel(node) || isControl(node) || scrolls(node)))
      continue;
    entries.set(element, {
      ref: `${prefix}${entries.size + 1}`,
      node,
      box: intersection(node.boundsInWindow, frameOf(size)),
      ancestors: present(ancestorsOf(element).map((above) => entries.get(above))),
    });
  }
  return [...entries.values()];
}

/** A label as the outline shows it. */
export function shownLabel(label: string): string {
  return shorten(collapseSpace(label), LABEL_LENGTH);
}

/** An entry's kind and labels. The quotes keep text from the screen from passing for anything else. */
export function entryName({ node }: OutlineEntry): string {
  const labels = [...new Set(labelsOf(node).map(shownLabel))];
  return present([
    shorten(collapseSpace(kindOf(node)), 40),
    ...labels.slice(0, MOST_LABELS).map((label) => JSON.stringify(label)),
    labels.length > MOST_LABELS && `+${labels.length - MOST_LABELS}`,
    labels.length === 0 && node.testTag && `id=${JSON.stringify(shownLabel(node.testTag))}`,
  ]).join(' ');
}

function stateOf({ stateDescription: state }: SemanticsNode): string | undefined {
  return state && (/^(not )?checked$/.test(state) ? state : JSON.stringify(shownLabel(state)));
}

function entryLine(entry: OutlineEntry): string {
  const { ref, node, box, ancestors } = entry;
  const kind = kindOf(node);
  const states = present([
    isControl(node) && !TAPPABLE_KINDS.test(kind) && 'tappable',
    scrolls(node) && kind !== 'Scrollable' && 'scrolls',
    stateOf(node),
    node.selected && 'selected',
    !node.enabled && 'disabled',
    node.isPassword && 'password',
    node.editableText && 'filled',
  ]);
  const edges = [box.left, box.top, box.right, box.bottom].map(Math.round).join();
  const indent = ' '.repeat(Math.min(ancestors.length, MOST_INDENT));
  return `${indent}${ref} ${entryName(entry)}${states.length > 0 ? ` (${states.join(', ')})` : ''} ${edges}`;
}

export function outlineText(entries: OutlineEntry[]): string {
  return entries.map(entryLine).join('\n');
}
