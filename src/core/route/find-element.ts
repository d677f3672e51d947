import type { IndexedScreen } from '../element/indexed-screen';
import { holds, type LayoutElement } from '../element/layout-elements';
import type { Matching } from '../element/matching';
import { hasWords, likeness, termsOf } from '../element/wording';
import { distinct } from '../lists';
import { centreOf, distance, scaleRect, sizeOf } from '../screen/geometry';
import { entryOf } from './describe-step';

/** A label that gains or loses one of these may be another command, under the same id or not. */
const DECISIVE = new RegExp(
  `\\b(${[
    'all|buy|cancel|clear|delete|discard|erase|order|pay|purchase|remove|reset|send',
    'archive|block|close|decline|deny|disable|end|export|hide|leave|no|not|off|pause|reject|report|stop',
    '(log|sign) ?out|un\\p{L}+',
  ].join('|')})\\b`,
  'gu',
);
const REWORDED = 0.5;

function labelsIn({ elements }: IndexedScreen, { index, end }: LayoutElement): string[] {
  return distinct(elements.slice(index, end).flatMap(({ labels }) => labels));
}

const titleOf = (element: LayoutElement): string => element.title?.labels[0] ?? '';
const figuresOf = (label: string): string => label.match(/\p{N}+/gu)?.join() ?? '';

/** Whether one has every word of the other, as "Notifications" and "Notification settings" do. */
function extendsWording(a: string, b: string): boolean {
  const [shorter = [], longer = []] = [a, b]
    .map((label) => termsOf(label).filter(hasWords))
    .sort((x, y) => x.length - y.length);
  return shorter.length > 0 && shorter.every((term) => longer.includes(term));
}

function changesSense(was: string, now: string): boolean {
  const decisive = (label: string): string =>
    distinct(label.match(DECISIVE) ?? [])
      .sort()
      .join();
  return decisive(was) !== decisive(now);
}

/** "Open profile" may be what "Edit profile" was. "Edit address" is not. */
function keepsObject(was: string, now: string): boolean {
  const [old, fresh] = [termsOf(was), termsOf(now)];
  return old.at(-1) === fresh.at(-1) && likeness(old, fresh, () => 1) >= REWORDED;
}

/** Whether two entries of a list are one record or setting. */
function isSameEntry({ state }: Matching, was: LayoutElement, now: LayoutElement): boolean {
  const { before, after } = state.screens;
  const [old, fresh] = [titleOf(was), titleOf(now)];
  const partners = state.partner(was) === now;
  if (old !== fresh) {
    // Between the same neighbours, or it could be any record with a like name.
    const inPlace = [-1, 1].every((side) => {
      const beside = (each: LayoutElement): LayoutElement | undefined =>
        each.parent?.children[each.parent.children.indexOf(each) + side];
      const [ours, theirs] = [beside(was), beside(now)];
      return ours && theirs ? titleOf(ours) === titleOf(theirs) : ours === theirs;
    });
    const reworded = extendsWording(old, fresh) && figuresOf(old) === figuresOf(fresh);
    return inPlace && reworded && !changesSense(old, fresh) && after.byLabel.get(old).length === 0;
  }
  // What every entry says tells none from another.
  const own = labelsIn(before, was).filter((label) => before.byLabel.get(label).length === 1);
  const kept = own.filter((label) => labelsIn(after, now).includes(label)).length;
  return 2 * kept > own.length || (partners && 2 * kept === own.length && kept > 0);
}

function isInPlace({ state }: Matching, was: LayoutElement, now: LayoutElement): boolean {
  const box = scaleRect(was.box, state.screens.scale);
  const { width, height } = sizeOf(box);
  return distance(centreOf(box), centreOf(now.box)) < Math.min(width, height) / 2;
}

/** Whether two elements, outside any list or in the same entry, are one control. */
function isSameControl(matching: Matching, was: LayoutElement, now: LayoutElement): boolean {
  const { state } = matching;
  const [old, fresh] = [titleOf(was), titleOf(now)];
  const partners = state.partner(was) === now;
  const inEntry = entryOf(was) !== undefined;
  if (old === fresh && old) {
    const single = inEntry || state.screens.count('byLabel', old) === 1;
    return single || (partners && (state.sameCaption(was, now) ?? isInPlace(matching, was, now)));
  }
  if (changesSense(old, fresh) || state.screens.after.byLabel.get(old).length > 0) return false;
  if (was.node.testTag && was.id === now.id && (inEntry || state.screens.ownId(was, now)))
    return true;
  if (!old && !fresh)
    return (
      was.id === now.id &&
      partners &&
      (inEntry ? was.family === now.family : isInPlace(matching, was, now))
    );
  if (!old || !fresh || was.family !== now.family) return false;
  return (
    (partners && keepsObject(old, fresh) && isInPlace(matching, was, now)) ||
    (extendsWording(old, fresh) && (partners || !was.scroller))
  );
}

/**
 * The elements on show that are, beyond doubt, the one that a step touched. Its place alone never
 * decides: a label, an id or its row's title must agree too.
 */
export function counterpartsOf(matching: Matching, was: LayoutElement): LayoutElement[] {
  const { state } = matching;
  const { after } = state.screens;
  const partner = state.partner(was);
  if (matching.unchanged && partner) return [partner];

  // A switch is named by the text beside it.
  if (
    partner &&
    !titleOf(was) &&
    !titleOf(partner) &&
    was.family === partner.family &&
    state.sameCaption(was, partner)
  )
    return [partner];

  const entry = entryOf(was);
  const entries =
    entry &&
    after.elements.filter((each) => isEntryLike(entry, each) && isSameEntry(matching, entry, each));
  const found =
    entry === was
      ? (entries ?? [])
      : after.elements.filter((now) => {
          const inScope = entries
            ? entries.some((each) => holds(each, now))
            : !now.row || partner === now;
          const other = state.partner(now);
          const taken = !entry && other && other !== was && titleOf(other) === titleOf(now);
          return (
            inScope && !taken && now.control === was.control && isSameControl(matching, was, now)
          );
        });
  const hasTwins = state.screens.before.byLabel.get(titleOf(was)).length > 1;
  // A row has the title of the control in it.
  const nested = found.every((each) => partner && (holds(each, partner) || holds(partner, each)));
  return partner && found.includes(partner) && (hasTwins || nested) ? [partner] : found;
}

function isEntryLike(was: LayoutElement, now: LayoutElement): boolean {
  const isEntry = now.listed || now.parent?.scrolls === true;
  return isEntry && now.control === was.control && now.family === was.family;
}
