import type { Pixels } from '../picture/colours-in';
import { hiddenBoxes } from '../privacy/cover';
import type { Rect, Root, SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import type { SuggestionRule } from '../schema/suggestion';
import { ancestorsOf, elementTree, type ScreenElement } from '../screen/elements';
import {
  areaOf,
  centreOf,
  contains,
  encloses,
  frameOf,
  overlapArea,
  type Size,
} from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { BACKDROP_SHARE } from '../screen/visible';

/** What a rule measured on one element. An element that it cannot judge gets none. */
export interface Reading {
  rule: SuggestionRule;
  node: SemanticsNode;
  measured: string;
  fails: boolean;
  /** Failures with the same cause make one suggestion. */
  cause: string;
}

/** An element that can be seen, with what the rules need to know of its place. */
export interface SeenElement extends ScreenElement {
  box: Rect;
  /** It touches an edge of a list or of the screen, so it may go on beyond it. */
  cut: { across: boolean; down: boolean };
  inWebView: boolean;
}

export interface Scene {
  screen: Screen;
  size: Size;
  elements: SeenElement[];
  /** Only a lossless picture of this very tree. */
  pixels?: Pixels;
}

const GRID = 32;
/** Android reports a list as scrollable only while it has more than fits. */
const LIST = /(RecyclerView|ListView|GridView|ScrollView|ViewPager2?)$/;

export function takesTaps({ actions }: SemanticsNode): boolean {
  return actions.includes('OnClick');
}

function isList({ actions, rawProperties }: SemanticsNode): boolean {
  return actions.includes('ScrollBy') || LIST.test(rawProperties.className ?? '');
}

export function hasBelow(
  { children }: ScreenElement,
  fits: (node: SemanticsNode) => boolean,
): boolean {
  return children.some((child) => fits(child.node) || hasBelow(child, fits));
}

export function isBackdrop({ size }: Pick<Scene, 'size'>, box: Rect): boolean {
  return areaOf(box) > BACKDROP_SHARE * areaOf(frameOf(size));
}

/** Tells whether a later control, such as a sheet's scrim, lies over an element's middle. */
function overlayTest(all: ScreenElement[], size: Size): (index: number) => boolean {
  const column = (x: number): number => Math.floor((x / size.width) * GRID);
  const row = (y: number): number => Math.floor((y / size.height) * GRID);
  // The last control over each cell. A grid keeps the cost in step with the number of elements.
  const top = new Int32Array(GRID * GRID).fill(-1);
  for (const [index, { node }] of all.entries()) {
    if (!takesTaps(node)) continue;
    const { left, right, top: upper, bottom } = node.boundsInWindow;
    const [from, to] = [Math.max(0, column(left)), Math.min(GRID, column(right - 1) + 1)];
    for (let y = Math.max(0, row(upper)); y < Math.min(GRID, row(bottom - 1) + 1); y++)
      top.fill(index, y * GRID + from, y * GRID + to);
  }
  return (index) => {
    const element = all[index];
    if (!element) return false;
    const box = element.node.boundsInWindow;
    const middle = centreOf(box);
    const last = top[row(middle.yInWindow) * GRID + column(middle.xInWindow)] ?? -1;
    const over = last > index ? all[last] : undefined;
    return (
      over !== undefined &&
      contains(over.node.boundsInWindow, middle) &&
      !ancestorsOf(over).includes(element)
    );
  };
}

/** The path steps of what open drawers dim. A drawer's scrim is no view, so no dump has it. */
function behindDrawers({ unmergedNodes }: Root): (string | undefined)[] {
  return unmergedNodes
    .filter(({ rawProperties }) => rawProperties.className?.endsWith('.DrawerLayout'))
    .map(({ path }) => unmergedNodes.filter((child) => child.path.at(-2) === path.at(-1)))
    .flatMap(([content, drawer]) => (drawer ? [content?.path.at(-1)] : []));
}

export function sceneOf(screen: Screen, pixels?: Pixels): Scene {
  const size = canvasSize(screen);
  const frame = frameOf(size);
  const { all } = elementTree(screen.roots, size);
  const hidden = hiddenBoxes(screen);
  const isOverlaid = overlayTest(all, size);
  const dimmed = screen.roots.map((root) => {
    const steps = behindDrawers(root);
    const behind = root.unmergedNodes.filter(({ path }) =>
      steps.some((step = '') => path.includes(step)),
    );
    return new Set(behind.map(({ composeNodeId }) => composeNodeId));
  });
  const elements = all.flatMap((element, index): SeenElement[] => {
    const { node } = element;
    const box = node.boundsInWindow;
    const covered = hidden.some((each) => overlapArea(each, box) > 0);
    // A launcher's widget is another app's work.
    const foreign = node.rawProperties.packageName !== undefined;
    if (covered || foreign || !node.enabled || !encloses(frame, box) || isOverlaid(index))
      return [];
    const above = ancestorsOf(element).map((each) => each.node);
    if (above.some((each) => !each.enabled) || dimmed[node.rootIndex]?.has(node.composeNodeId))
      return [];
    const lists = above.filter(isList).map((list) => list.boundsInWindow);
    const window = screen.roots[node.rootIndex]?.boundsInWindow ?? frame;
    const cut = {
      across: lists.some(({ left, right }) => box.left <= left !== box.right >= right),
      down:
        box.bottom >= window.bottom ||
        lists.some(({ top, bottom }) => box.top <= top !== box.bottom >= bottom),
    };
    const inWebView = above.some((each) => each.rawProperties.className?.endsWith('WebView'));
    return [{ ...element, box, cut, inWebView }];
  });
  return { screen, size, elements, pixels };
}
