import { ancestorsOf } from '../screen/elements';
import { sizeOf } from '../screen/geometry';
import { kindOf } from '../screen/node';
import { describeSize, lengthOf } from '../screen/screen';
import {
  hasBelow,
  isBackdrop,
  takesTaps,
  type Reading,
  type Scene,
  type SeenElement,
} from './scene';

export const TARGET_DP = 48;
/** A finger cannot overshoot the screen's edge. */
const AT_EDGE_DP = 32;
/** Anything thinner is a divider, or what is left of a control that something hides. */
const SLIVER_DP = 8;

/** A tap beside it lands on a control around it that does the same, as in a row with a switch. */
function hasLargerTwin(scene: Scene, element: SeenElement): boolean {
  const around = ancestorsOf(element).find(({ node }) => takesTaps(node));
  if (!around || isBackdrop(scene, around.node.boundsInWindow)) return false;
  const { stateDescription, role } = element.node;
  return stateDescription !== undefined || role === 'TextField' || around.children.length === 1;
}

export function readTouchTargets(scene: Scene): Reading[] {
  const { screen, size, elements } = scene;
  if (!screen.densityDpi) return [];
  const dp = (pixels: number): number => lengthOf(screen, pixels).amount;
  return elements.flatMap((element): Reading[] => {
    const { node, box, cut, inWebView } = element;
    if (!takesTaps(node) || inWebView) return [];
    const [width, height] = [dp(sizeOf(box).width), dp(sizeOf(box).height)];
    const narrow = width < (box.left === 0 || box.right === size.width ? AT_EDGE_DP : TARGET_DP);
    const low = height < (box.top === 0 || box.bottom === size.height ? AT_EDGE_DP : TARGET_DP);
    const fails = (narrow && !cut.across) || (low && !cut.down);
    // A toolbar takes taps only to keep them from what lies under it.
    const isBar = sizeOf(box).width === size.width && hasBelow(element, takesTaps);
    const unknown = Math.min(width, height) < SLIVER_DP || isBar || hasLargerTwin(scene, element);
    if ((narrow || low) && (!fails || unknown)) return [];
    const cause = `${kindOf(node)} ${low ? height : `${width} wide`}`;
    const side = cut.down ? `${width} dp wide` : cut.across && `${height} dp high`;
    const measured = (narrow && low && side) || describeSize(screen, box);
    return [{ rule: 'touch-target', node, measured, fails, cause }];
  });
}
