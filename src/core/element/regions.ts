import { minBy } from '../lists';
import type { Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import { centreOf, sizeOf } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { holds, showsText, type LayoutElement } from './layout-elements';
import { hasWords } from './wording';

/** A bar and the system bar beside it, as a share of the screen's shorter side: about 100 dp. */
const BAR_DEPTH = 0.27;
/** A title lies in this top share of its window. */
const TITLE_DEPTH = 0.2;
const SHORT_TITLE = 20;
const MAX_BUTTON_LINES = 8;
const MIN_DESTINATIONS = 3;

/** What a screen shows, sorted by what it says about which screen this is. */
export interface Regions {
  window: Rect;
  title?: LayoutElement;
  topBar: LayoutElement[];
  body: LayoutElement[];
  /** The bar at the bottom that many screens share. */
  navigation: LayoutElement[];
  /** The selected tabs and destinations. */
  tabs: LayoutElement[];
}

export function heightOf({ box }: LayoutElement): number {
  return sizeOf(box).height;
}

/** The list or page that moves an element up and down. A row of chips is none. */
export function pageOf({ scroller }: LayoutElement): LayoutElement | undefined {
  if (!scroller) return undefined;
  const { width, height } = sizeOf(scroller.box);
  return 2 * height > width ? scroller : pageOf(scroller);
}

function isShown({ labels, control, children, family, node }: LayoutElement): boolean {
  const isLeaf = children.length === 0 && family !== 'blank';
  return labels.length > 0 || control || isLeaf || node.selected === true;
}

/** A clickable that fills much of the screen is a backdrop, and no button. */
export function isButtonLabel(element: LayoutElement): boolean {
  const { control, parent, row } = element;
  const isButton = (outer?: LayoutElement): boolean =>
    outer?.control === true && heightOf(outer) < MAX_BUTTON_LINES * heightOf(element);
  return control || isButton(parent) || isButton(row);
}

/** The tallest text at the top of the window. */
function titleAmong(shown: LayoutElement[], window: Rect): LayoutElement | undefined {
  const limit = window.top + TITLE_DEPTH * Math.max(sizeOf(window).height, sizeOf(window).width);
  const texts = shown.filter(
    (each) =>
      each.children.length === 0 &&
      each.box.bottom <= limit &&
      hasWords(each.name) &&
      !(each.row && pageOf(each)) &&
      !isButtonLabel(each) &&
      !each.node.selected &&
      !each.parent?.node.selected &&
      showsText(each),
  );
  const first = minBy(texts, ({ box }) => box.top);
  if (!first) return undefined;
  // A small line may stand above the title. A long one below it is a subtitle, tall for its lines.
  const isSecondLine = (each: LayoutElement): boolean =>
    each.box.top < first.box.bottom + heightOf(first) &&
    pageOf(each) === pageOf(first) &&
    each.name.length <= SHORT_TITLE;
  const heading = texts.filter((each) => each.box.top < first.box.bottom - 1 || isSecondLine(each));
  return minBy(heading, (each) => -heightOf(each));
}

export function regionsOf(screen: Screen, elements: LayoutElement[]): Regions {
  const { width, height } = canvasSize(screen);
  const window = elements[0]?.box ?? { left: 0, top: 0, right: width, bottom: height };
  const depth = Math.min(width, height) * BAR_DEPTH;
  const shown = elements.slice(1).filter(isShown);
  const title = titleAmong(shown, window);

  // A dialog or a menu has no bars.
  const fixed = window.left === 0 ? shown.filter((each) => !pageOf(each)) : [];
  const middle = ({ box }: LayoutElement): number => centreOf(box).yInWindow;
  const barEnd = Math.max(depth, title && !pageOf(title) ? title.box.bottom : 0);
  const topBar = fixed.filter((each) => middle(each) < barEnd);
  const foot = fixed.filter((each) => middle(each) > height - depth);
  const isDestination = (each: LayoutElement): boolean =>
    each.control || each.node.selected === true;
  const lowest = minBy(foot.filter(isDestination), (each) => -middle(each));
  const lastLine = foot.filter((each) => lowest && middle(each) > lowest.box.top);
  const navigation = lastLine.filter(isDestination).length >= MIN_DESTINATIONS ? lastLine : [];
  const inBars = new Set([...topBar, ...navigation]);

  const selected = shown.filter((each) => each.node.selected);
  return {
    window,
    title,
    topBar,
    body: shown.filter((each) => !inBars.has(each)),
    navigation,
    // A View hands its selected state down to its children.
    tabs: selected.filter(
      (each, at) => !holds(selected[at - 1], each) && !each.parent?.node.selected,
    ),
  };
}
