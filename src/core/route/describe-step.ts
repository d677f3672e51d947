import { IndexedScreen } from '../element/indexed-screen';
import type { LayoutElement } from '../element/layout-elements';
import { withTitle } from '../element/screen-name';
import type { Grey } from '../picture/grey';
import type { Point } from '../schema/node';
import type { RouteStep, StepElement, StepPicture } from '../schema/route';
import type { Screen } from '../schema/screen';
import { elementAt, elementTree } from '../screen/elements';
import { areaOf, clamp, contains, frameOf } from '../screen/geometry';
import { firstText, labelsOf } from '../screen/node';
import { canvasSize } from '../screen/screen';
import { BACKDROP_SHARE } from '../screen/visible';
import { collapseSpace } from '../text';
import { packGrey, rowsOf, shrunk } from './grey';
import { layoutNodes, layoutOf } from './layout';

/** The height of a touch target, in the pixels of a grey picture. */
const STRIP_HEIGHT = 48;
export const THUMBNAIL_CELL = 12;
/** A mask is made of no more. */
const MAX_LABEL = 200;

export function indexed(screen: Screen): IndexedScreen {
  return new IndexedScreen(
    screen,
    screen.roots.some(({ unmergedNodes }) => unmergedNodes.length === 0),
  );
}

/** What a touch at this point lands on. A list or a backdrop says nothing of what was meant. */
export function elementUnder(
  { screen, elements }: IndexedScreen,
  at: Point,
): LayoutElement | undefined {
  const size = canvasSize(screen);
  const node = elementAt(elementTree(screen.roots, size), at)?.node;
  const element = elements.findLast(({ nodes }) =>
    nodes.some(
      (each) => each.rootIndex === node?.rootIndex && each.composeNodeId === node.composeNodeId,
    ),
  );
  if (!element || element.scrolls) return undefined;
  const isBackdrop = areaOf(element.box) > BACKDROP_SHARE * areaOf(frameOf(size));
  return !isBackdrop && (element.control || element.name) ? element : undefined;
}

export function scrollerUnder({ elements }: IndexedScreen, at: Point): LayoutElement | undefined {
  return elements.findLast(({ scrolls, box }) => scrolls && contains(box, at));
}

/** The entry of a list that an element is, or is a part of. */
export function entryOf(element: LayoutElement): LayoutElement | undefined {
  if (element.listed && element.scroller && !element.row) return element;
  return element.row ?? (element.parent?.listed ? element.parent : undefined);
}

function wordsOf(element: LayoutElement | undefined): string | undefined {
  const label = element?.title && firstText(labelsOf(element.title.node));
  return label?.slice(0, MAX_LABEL);
}

function describeElement(screen: Screen, element: LayoutElement): StepElement {
  const label = wordsOf(element);
  const row = wordsOf(entryOf(element));
  return {
    node: layoutNodes(screen).findIndex(({ node }) => node === element.node),
    label,
    row: row && collapseSpace(row) !== collapseSpace(label ?? '') ? row : undefined,
    id: element.node.testTag,
  };
}

function describePicture({ at, size }: RouteStep, grey: Grey): StepPicture {
  const thumbnail = packGrey(shrunk(grey, THUMBNAIL_CELL));
  if (!at) return { thumbnail };
  const middle = Math.round((at.yInWindow * grey.width) / size.width);
  const stripTop = clamp(middle - STRIP_HEIGHT / 2, 0, grey.height - STRIP_HEIGHT);
  return { thumbnail, stripTop, strip: packGrey(rowsOf(grey, stripTop, STRIP_HEIGHT)) };
}

/**
 * A gesture with what it touched: the element if there is a tree, or else a picture.
 * @param step for typing, its point is in the field
 */
export function describeStep(step: RouteStep, screen?: Screen, grey?: Grey): RouteStep {
  const touches = step.action !== 'scroll' && step.action !== 'type';
  const picture = (): StepPicture | undefined =>
    grey && describePicture(touches ? step : { ...step, at: undefined }, grey);
  if (!screen?.roots.length) return { ...step, picture: picture() };

  const all = indexed(screen);
  // A vertical swipe outside any list drags a sheet or a slider.
  const drags = step.action === 'scroll' && step.at && !scrollerUnder(all, step.at);
  const action = drags ? 'swipe' : step.action;
  const element = step.at && action !== 'scroll' ? elementUnder(all, step.at) : undefined;
  const needsPicture = !element && (action === 'tap' || action === 'long_press');
  const { title } = withTitle(screen);
  return {
    ...step,
    action,
    activityName: screen.activityName,
    screenName: title === screen.displayName ? undefined : title,
    layout: layoutOf(screen),
    element: element && describeElement(screen, element),
    picture: needsPicture ? picture() : undefined,
  };
}
