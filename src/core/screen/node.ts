import type { Root, SemanticsNode } from '../schema/node';
import { collapseSpace, isBlank, shorten } from '../text';

const CONTROL_ACTIONS = ['OnClick', 'OnLongClick', 'SetText'];
const MARKER_ROLES = ['Button', 'Checkbox', 'RadioButton', 'Switch', 'DropdownList'];

export function firstText(values: string[]): string | undefined {
  return values.find((value) => !isBlank(value));
}

export function allNodes(roots: Root[]): SemanticsNode[] {
  return roots.flatMap((root) => [...root.mergedNodes, ...root.unmergedNodes]);
}

export function labelsOf({ text, contentDescription }: SemanticsNode): string[] {
  return [...text, ...contentDescription];
}

export function hasLabel(node: SemanticsNode): boolean {
  return node.text.length > 0 || node.contentDescription.length > 0;
}

export function isMeaningful(node: SemanticsNode): boolean {
  return (
    hasLabel(node) ||
    node.actions.length > 0 ||
    Boolean(node.editableText || node.role || node.testTag || node.stateDescription)
  );
}

/** Something a person operates. */
export function isControl(node: SemanticsNode): boolean {
  return (
    node.stateDescription !== undefined ||
    node.actions.some((action) => CONTROL_ACTIONS.includes(action))
  );
}

/** The empty child through which Compose tells accessibility its parent's role. */
export function isRoleMarker(node: SemanticsNode): boolean {
  return (
    MARKER_ROLES.includes(node.role ?? '') && !hasLabel(node) && !isControl(node) && !node.testTag
  );
}

/** What to call the element when it has no role of its own. */
export function kindOf(node: SemanticsNode): string {
  if (node.role) return node.role;
  if (node.stateDescription) return 'Toggle';
  // Compose has no role for a text field.
  if (node.actions.includes('SetText')) return 'TextField';
  if (isControl(node)) return 'Clickable';
  if (node.actions.includes('ScrollBy')) return 'Scrollable';
  if (node.text.length > 0) return 'Text';
  const view = node.rawProperties.className?.split('.').at(-1);
  if (view && view !== 'View') return view;
  return hasLabel(node) ? 'Element' : 'Group';
}

export function labelOf(node: SemanticsNode): string {
  const label = firstText(node.text) ?? firstText(node.contentDescription) ?? node.testTag ?? '';
  return shorten(collapseSpace(label), 60);
}

export function titleOf(node: SemanticsNode): string {
  const label = labelOf(node);
  return label ? `${kindOf(node)} “${label}”` : kindOf(node);
}
