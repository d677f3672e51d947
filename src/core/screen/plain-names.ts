import type { SemanticsNode } from '../schema/node';
import { sizeOf, type Size } from './geometry';
import { kindOf, labelOf } from './node';

// What the reviewer calls an element. It depends on the element's size, so matching uses `kindOf`.

const PLAIN_KINDS: Record<string, string> = {
  TextField: 'Text field',
  RadioButton: 'Radio button',
  DropdownList: 'Dropdown',
  Scrollable: 'Scroll area',
  ImageView: 'Image',
  WebView: 'Web page',
  SeekBar: 'Slider',
  ProgressBar: 'Progress bar',
  RecyclerView: 'List',
  ListView: 'List',
  TextView: 'Text',
};
export const CONTAINER = 'Container';

function tappableKind({ width, height }: Size, screen: Size, side: number): string {
  if (height > 0.4 * side) return width < screen.width ? 'Card' : 'Tappable area';
  return width > 0.7 * side ? 'Row' : 'Button';
}

/** Flutter reports a text as a plain view with a description, as Compose does an icon or a picture. */
function describedKind({ width, height }: Size, side: number): string {
  if (height < 0.12 * side && width > 1.25 * height) return 'Text';
  if (Math.max(width, height) < 0.15 * side) return 'Icon';
  return width > 2.5 * height || width > 0.95 * side ? 'Section' : 'Image';
}

/** Where Android gives no role, the shape tells what a person would call it. */
export function plainKind(node: SemanticsNode, screen: Size): string {
  const kind = kindOf(node);
  const size = sizeOf(node.boundsInWindow);
  const side = Math.min(screen.width, screen.height);
  if (kind === 'Clickable') return tappableKind(size, screen, side);
  if (kind === 'Element') return describedKind(size, side);
  return PLAIN_KINDS[kind] ?? (/(Group|Layout|Compat|ComposeView)$/.test(kind) ? CONTAINER : kind);
}

/** Such as `Row “Monstera”`. */
export function plainTitle(node: SemanticsNode, screen: Size): string {
  const label = labelOf(node);
  const kind = plainKind(node, screen);
  return label ? `${kind} “${label}”` : kind;
}
