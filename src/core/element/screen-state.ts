import { minBy, present } from '../lists';
import type { Caveat } from '../schema/verification';
import { sizeOf } from '../screen/geometry';
import type { LayoutElement } from './layout-elements';
import type { Match, Matching } from './matching';
import { heightOf, isButtonLabel, pageOf, type Regions } from './regions';
import { scrollOffset } from './screen-evidence';
import { hasWords } from './wording';

/** A new build may well reword a heading and a line. Another record changes more. */
const RECORD_FIELDS = 3;

/** The heading is gone with several more of the page's own texts, and its buttons are the same. */
function showsOtherRecord({ state }: Matching, { title, topBar, body }: Regions): boolean {
  const isLost = ({ labels }: LayoutElement): boolean =>
    labels.every((label) => state.screens.after.byLabel.get(label).length === 0);
  const labelled = [...topBar, ...body].filter((each) => each.labels.length > 0);
  const fields = labelled.filter((each) => !each.row && !isButtonLabel(each));
  const buttons = labelled.filter((each) => !each.row && isButtonLabel(each));
  const texts = fields.filter((each) => each.node.role !== 'Image' && hasWords(each.name));
  const headings = present([title, minBy(texts.filter(isOneLine), (each) => -heightOf(each))]);
  // What scrolled away has no element in its place.
  const replaced = fields.filter((each) => isLost(each) && (!pageOf(each) || state.partner(each)));
  return (
    headings.some((heading) => replaced.includes(heading)) &&
    replaced.length >= RECORD_FIELDS &&
    2 * buttons.filter(isLost).length <= buttons.length
  );
}

/** A paragraph is tall because it has many lines, and a picture is no text. */
function isOneLine(element: LayoutElement): boolean {
  const { left, right } = element.box;
  return (
    element.name.length * heightOf(element) < 4 * (right - left) && right - left > heightOf(element)
  );
}

/** A chip among others on its line, or a search field, says something else. */
function changesFilter({ before, after }: Match): boolean {
  if (before.family === 'field')
    return Boolean(before.node.editableText) !== Boolean(after.node.editableText);
  const isOn = ({ node }: LayoutElement): boolean =>
    node.selected === true || node.stateDescription === 'checked';
  if (isOn(before) === isOn(after)) return false;
  const onItsLine = before.parent?.children.filter(
    (each) => each.box.top === before.box.top && (each.control || isOn(each)),
  );
  return (onItsLine?.length ?? 0) > 1;
}

/** Removing the first entry also moves the rest. Scrolling cuts one off, or takes several away. */
function hasScrolled(matching: Matching, was: Regions, now: Regions): boolean {
  const offset = scrollOffset(matching);
  if (offset === 0) return false;
  const { body } = offset < 0 ? was : now;
  const passed = body.filter((each) => {
    const page = pageOf(each);
    return page && each.listed && !each.row && each.box.top - Math.abs(offset) < page.box.top;
  });
  const isWhole = (each: LayoutElement): boolean | undefined => {
    const other = matching.state.partner(each);
    return other && heightOf(other) >= heightOf(each);
  };
  const wholes = passed.map(isWhole);
  return !wholes.includes(true) && (passed.length > 1 || wholes.includes(false));
}

/** How the state of one screen differs between two captures, whatever the build. */
export function stateChanges(matching: Matching): Caveat[] {
  const { before, after } = matching.state.screens;
  const was = before.regions;
  const now = after.regions;
  const rowsCameOrWent = (filter: LayoutElement, { body, window }: Regions): boolean =>
    body.some(
      (each) =>
        each.repeated &&
        each.box.top >= filter.box.bottom &&
        3 * sizeOf(each.box).width > sizeOf(window).width &&
        !matching.state.partner(each),
    );
  const otherFilter = [...matching.matches.values()]
    .filter(changesFilter)
    .some((match) => rowsCameOrWent(match.before, was) || rowsCameOrWent(match.after, now));
  return present<Caveat>([
    !matching.state.screens.translated && showsOtherRecord(matching, was) && 'other_record',
    otherFilter && 'other_filter',
    !otherFilter && hasScrolled(matching, was, now) && 'scrolled',
  ]);
}
