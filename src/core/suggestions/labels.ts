import { groupBy } from '../lists';
import { coloursIn } from '../picture/colours-in';
import type { Rect } from '../schema/node';
import { ancestorsOf, type ScreenElement } from '../screen/elements';
import { areaOf, centreOf, frameOf, overlapArea, sizeOf } from '../screen/geometry';
import { hasLabel, kindOf, labelsOf } from '../screen/node';
import { mergedNodes } from '../screen/screen';
import { collapseSpace } from '../text';
import {
  hasBelow,
  isBackdrop,
  takesTaps,
  type Reading,
  type Scene,
  type SeenElement,
} from './scene';

/** The height of the bands in which labels are looked up, as a share of the screen's. */
const BAND = 1 / 64;
/** A larger view with no role is a container, or holds something that the dump leaves out. */
const CONTAINER_SHARE = 0.1;

/** Tells whether a label lies within a box, such as that of a slider's thumb over its option. */
function labelTest({ screen, size }: Scene): (box: Rect) => boolean {
  const bandOf = (y: number): number => Math.floor(y / size.height / BAND);
  const boxes = mergedNodes(screen)
    .filter(hasLabel)
    .map((node) => node.boundsInWindow);
  const bands = groupBy(boxes, (box) => bandOf(centreOf(box).yInWindow));
  return (box) => {
    const within = (label: Rect): boolean => overlapArea(label, box) > 0.7 * areaOf(label);
    for (let band = bandOf(box.top); band <= bandOf(box.bottom); band++)
      if (bands.get(band)?.some(within)) return true;
    return false;
  };
}

/** A field or a switch can get its name from a label beside it, which a dump does not show. */
export function readMissingLabels(scene: Scene): Reading[] {
  const { size, pixels, elements } = scene;
  const showsLabel = labelTest(scene);
  return elements.flatMap((element): Reading[] => {
    const { node, box, cut, inWebView } = element;
    if (!takesTaps(node) || inWebView) return [];
    const reading = { rule: 'no-label', node, cause: '' } as const;
    if (hasLabel(node)) return [{ ...reading, measured: 'it has a label', fails: false }];
    const mayBeNamed = node.role === 'TextField' || node.stateDescription || node.isSensitive;
    // What is left of a row at a list's edge has lost its text.
    const clipped = (cut.down || cut.across) && node.role !== 'Button';
    const isContainer =
      hasBelow(element, (below) => hasLabel(below) || takesTaps(below)) ||
      (node.role ? isBackdrop(scene, box) : areaOf(box) > CONTAINER_SHARE * areaOf(frameOf(size)));
    if (mayBeNamed || clipped || isContainer || showsLabel(box)) return [];
    if (pixels && coloursIn(pixels, box).blank) return [];
    const cause = [kindOf(node), node.testTag, sizeOf(box).height].join();
    return [{ ...reading, measured: 'no text or description', fails: true, cause }];
  });
}

export function readSameLabels({ elements }: Scene): Reading[] {
  const speechOf = ({ node }: ScreenElement): string =>
    collapseSpace(labelsOf(node).join(' ')).trim();
  // One letter is a symbol of an icon font, and a control in its twin is one control.
  const controls = elements.filter(
    (element) =>
      takesTaps(element.node) &&
      hasLabel(element.node) &&
      !/^\p{ASCII}$/u.test(speechOf(element)) &&
      !ancestorsOf(element).some((above) => speechOf(above) === speechOf(element)),
  );
  // A screen reader also says the kind, and a title may well be named like its tab.
  const likeness = (element: SeenElement): string =>
    [speechOf(element), kindOf(element.node), sizeOf(element.box).width].join();
  return [...groupBy(controls, likeness)].flatMap(([cause, group]) => {
    const fails = group.length > 1;
    // Rows with several equal texts only repeat their data.
    if (fails && group.some(({ node }) => labelsOf(node).length > 1)) return [];
    const measured = fails ? `${group.length} controls share it` : 'no other control has it';
    return group.map(({ node }): Reading => ({ rule: 'same-label', node, measured, fails, cause }));
  });
}
