import { fitOf } from '../element/best-fit';
import { elementOf, followNode } from '../element/follow-node';
import { holds, showsText, type LayoutElement } from '../element/layout-elements';
import type { Matching } from '../element/matching';
import { alignScreens, followTarget, type Alignment } from '../element/refind';
import { distinct, present } from '../lists';
import type { Rect } from '../schema/node';
import { isElement } from '../schema/pin-kind';
import type { Screen } from '../schema/screen';
import type { Target } from '../schema/target';
import { areaOf, frameOf, intersection, overlapArea, sizeOf } from '../screen/geometry';
import { labelOf } from '../screen/node';
import { canvasSize, findNode, lengthOf } from '../screen/screen';
import { showsPartOf } from './part-of';

/** Why an element is not in view. `unsure` is for when the two trees cannot tell. */
export type Absence = 'missing' | 'scrolled' | 'unsure';

export interface LayoutFault {
  kind: Absence | 'overlap' | 'cut_off';
  /** One label, or the two that overlap. */
  labels: string[];
  /** On the later capture. */
  box?: Rect;
}

export type PinPlace = { is: 'found'; box: Rect } | { is: Absence };

/** A text's box is a little larger than its letters, so a smaller overlap shows nothing. */
const LEAST_OVERLAP_DP = 4;

function nameOf(element: LayoutElement): string {
  return labelOf((element.labels.length > 0 ? element : (element.title ?? element)).node);
}

function countCovered(elements: LayoutElement[]): number {
  return elements.filter(({ nodes }) => nodes.some((node) => node.isSensitive)).length;
}

/** Why an element of the earlier screen has no partner on the later one. */
function absenceOf(matching: Matching, element: LayoutElement): Absence {
  const { state } = matching;
  const { before, after } = state.screens;
  const inView = (each: LayoutElement): boolean =>
    each.labels.length > 0 && state.partner(each) !== undefined;
  const neighbours = [
    before.elements.slice(0, element.index).findLast(inView),
    before.elements.slice(element.end).find(inView),
  ];
  const [above, below] = neighbours.map((each) => state.partner(each)?.scroller);
  // A cover that followed the layout may have grown over it.
  const mayBeCovered = countCovered(after.elements) > countCovered(before.elements);
  const lost = (): Absence =>
    !mayBeCovered && followNode(matching, element.node.uid).verdict === 'gone'
      ? 'missing'
      : 'unsure';
  const list = above === below ? above : undefined;
  const row = state.partner(element.row)?.box;
  if (list && row && (row.top <= list.box.top || row.bottom >= list.box.bottom)) return 'scrolled';
  // A list shows all that lies between two of its visible entries.
  const shown = before.elements.filter(
    (each) => inView(each) && state.partner(each)?.scroller === list,
  );
  const between =
    shown.some(({ box }) => box.bottom <= element.box.top) &&
    shown.some(({ box }) => box.top >= element.box.bottom);
  if (list && between) return lost();
  const lists = after.elements.filter(({ scrolls }) => scrolls);
  if (lists.length === 0) return lost();
  if (element.scroller || lists.some((each) => holds(state.partner(each), element)))
    return 'scrolled';
  // Android calls a container scrollable only once its content outgrows it.
  const mayHoldIt = present([above, below]).some((each) => !state.partner(each));
  return mayHoldIt ? 'scrolled' : lost();
}

/** Each label that is not in view. An entry of a list counts once. */
function absences(matching: Matching): LayoutFault[] {
  const { state } = matching;
  const { before, after } = state.screens;
  const unseen = before.elements.filter(
    (element) =>
      element.labels.length > 0 &&
      !state.partner(element) &&
      // Of several namesakes, one may be there and not matched.
      element.labels.every((label) =>
        after.byLabel.get(label).every((each) => state.partner(each)),
      ),
  );
  const entries = unseen.map((each) => (each.row && !state.partner(each.row) ? each.row : each));
  return distinct(entries).map((entry) => ({
    kind: absenceOf(matching, entry),
    labels: [nameOf(entry)],
  }));
}

/** The pairs of labels and icons that overlap, and did not before. */
function overlaps({ state }: Matching): LayoutFault[] {
  const { elements, screen } = state.screens.after;
  const leaves = elements.filter(
    (each) => each.labels.length > 0 && each.children.length === 0 && state.partner(each),
  );
  const collide = (a: LayoutElement, b: LayoutElement): boolean => {
    const [was, wasOther] = [state.partner(a), state.partner(b)];
    // What floats over a list is meant to.
    if (a.scroller !== b.scroller || !was || !wasOther) return false;
    const { width, height } = sizeOf(intersection(a.box, b.box));
    const depth = lengthOf(screen, Math.min(width, height)).amount;
    return depth >= LEAST_OVERLAP_DP && overlapArea(was.box, wasOther.box) === 0;
  };
  return leaves.flatMap((a, at) =>
    leaves
      .slice(at + 1)
      .filter((b) => collide(a, b))
      .map((b) => ({
        kind: 'overlap' as const,
        labels: [a, b].map(nameOf),
        box: intersection(a.box, b.box),
      })),
  );
}

/** A tree gives only the visible part of a text, so one that is cut off ends where its parent does. */
function cutTexts({ state }: Matching): LayoutFault[] {
  const endsAtEdge = ({ box, parent }: LayoutElement): boolean =>
    parent !== undefined && !parent.scrolls && box.right >= parent.box.right;
  return state.screens.after.elements
    .filter((text) => {
      const was = state.partner(text);
      const sameParent = state.agree(was?.parent, text.parent);
      return was && showsText(text) && sameParent && endsAtEdge(text) && !endsAtEdge(was);
    })
    .map((text) => ({ kind: 'cut_off', labels: [nameOf(text)], box: text.box }));
}

function isSame(alignment: Alignment, before: Screen, after: Screen): boolean {
  return alignment.comparable && (fitOf(alignment) === 'same' || showsPartOf(before, after));
}

/** What a screen lost under other display settings. Nothing if the two may be different screens. */
export function layoutFaults(before: Screen, after: Screen): LayoutFault[] | undefined {
  const alignment = alignScreens(before, after);
  if (!isSame(alignment, before, after)) return undefined;
  return [absences, overlaps, cutTexts].flatMap((rule) => rule(alignment.matching));
}

/** Where each pin of a screen is on a capture of it under other display settings. */
export function placePins(before: Screen, after: Screen, targets: Target[]): PinPlace[] {
  const alignment = alignScreens(before, after);
  const { matching } = alignment;
  const same = isSame(alignment, before, after);
  return targets.map((target): PinPlace => {
    if (!same) return { is: 'unsure' };
    const { bounds, node } = followTarget(matching, target);
    const box = bounds && intersection(bounds, frameOf(canvasSize(after)));
    if (box && areaOf(box) > 0) return { is: 'found', box };
    const own = isElement(target) ? findNode(before, target.nodeUid) : undefined;
    const element = own && elementOf(matching.state.screens.before.elements, own);
    // With a best guess, it may be in view after all.
    return { is: element && !node ? absenceOf(matching, element) : 'unsure' };
  });
}
