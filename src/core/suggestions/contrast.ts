import { contrastOf, describeContrast, hexOf } from '../picture/colour';
import { coloursIn } from '../picture/colours-in';
import { hasLabel } from '../screen/node';
import { lengthOf } from '../screen/screen';
import { hasBelow, isBackdrop, type Reading, type Scene, type SeenElement } from './scene';

/** WCAG's least ratios. */
export const TEXT_CONTRAST = 4.5;
export const LARGE_TEXT_CONTRAST = 3;
/** No letter of text under 18 sp is as tall. A dump does not give a text's size. */
const LARGE_LETTER_DP = 13;
/** Backgrounds that are equal in these bits count as one. */
const HUE = 0xc0c0c0;
const WORD = /[\p{L}\p{N}]/u;

/** Flutter puts its text in the description of a plain view. */
function showsText(element: SeenElement): boolean {
  const { node, inWebView } = element;
  if (hasBelow(element, hasLabel)) return false;
  if (node.text.length > 0) return node.text.some((text) => WORD.test(text));
  const mayBeText = node.role !== 'Image' && !inWebView;
  return mayBeText && node.contentDescription.some((text) => WORD.test(text));
}

export function readContrast(scene: Scene): Reading[] {
  const { screen, pixels, elements } = scene;
  if (!pixels) return [];
  return elements.flatMap((element): Reading[] => {
    const { node, box, cut } = element;
    // A list may fade towards its edges.
    if (!showsText(element) || cut.down || isBackdrop(scene, box)) return [];
    const { ink, background, letters } = coloursIn(pixels, box);
    if (ink === undefined || background === undefined || !letters) return [];
    const isIcon = letters.count < 3 || letters.extent.width < 1.5 * letters.extent.height;
    if (node.text.length === 0 && isIcon) return [];
    const { amount, unit } = lengthOf(screen, letters.height);
    // One letter alone is often a symbol of an icon font.
    const symbol = /^[a-z]$/i.test(node.text.join());
    const small = unit === 'dp' && amount < LARGE_LETTER_DP && !symbol;
    const ratio = contrastOf(ink, background);
    const fails = ratio < (small ? TEXT_CONTRAST : LARGE_TEXT_CONTRAST);
    const measured = `${describeContrast(ratio)}, ${hexOf(ink)} on ${hexOf(background)}`;
    return [{ rule: 'contrast', node, measured, fails, cause: `${ink} ${background & HUE}` }];
  });
}
