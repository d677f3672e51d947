import { distinct, present } from '../../lists';
import type { Root, SemanticsNode } from '../../schema/node';
import { areaOf } from '../../screen/geometry';
import { hasLabel, isControl, isRoleMarker } from '../../screen/node';
import type { Channel, Widget } from '../syntax/outline';

/** Something on the screen that the source may have written. */
export interface Label {
  text: string;
  /** Unset where the toolkit does not keep text and description apart. */
  channel?: Channel;
}

/** An unmerged node in its tree. */
export interface ScreenNode {
  node: SemanticsNode;
  parent?: ScreenNode;
  children: ScreenNode[];
  /** Its position in the tree's order, and how many visible elements come before it. */
  order: number;
  rank: number;
  labels: Label[];
  widget: Widget;
  /** The control that it lies in. */
  control?: ScreenNode;
}

const ROLE_WIDGETS: Record<string, Widget> = {
  TextField: 'field',
  Switch: 'toggle',
  Checkbox: 'toggle',
  RadioButton: 'toggle',
  Slider: 'slider',
  ProgressBar: 'progress',
  Image: 'image',
};

/** Icon fonts draw from the private-use areas. */
function isGlyph(text: string): boolean {
  return /^\p{Co}+$/u.test(text);
}

function widgetOf(node: SemanticsNode, flutter: boolean): Widget {
  const byRole = ROLE_WIDGETS[node.role ?? ''];
  if (byRole) return byRole;
  if (node.actions.includes('SetText')) return 'field';
  if (node.stateDescription) return 'toggle';
  if (node.text.length > 0) return node.text.every(isGlyph) ? 'image' : 'text';
  if (node.contentDescription.length > 0 && (flutter || !isControl(node)))
    return flutter ? 'text' : 'image';
  if (node.actions.includes('ScrollBy')) return 'list';
  return isControl(node) || node.role === 'Button' ? 'button' : 'other';
}

function labelsOf(node: SemanticsNode, flutter: boolean): Label[] {
  const written = (texts: string[], channel: Channel): Label[] =>
    texts
      .filter((text) => !text.startsWith('<redacted'))
      // Flutter joins the labels of a merged element with line breaks.
      .flatMap((text) =>
        flutter && text.includes('\n') ? distinct([...text.split('\n'), text]) : [text],
      )
      .filter((text) => text.trim() && !isGlyph(text))
      .map((text) => ({ text, channel: flutter ? undefined : channel }));
  return present<Label>([
    node.testTag && { text: node.testTag, channel: 'tag' },
    ...written(node.text, 'text'),
    ...written(node.contentDescription, 'description'),
  ]);
}

/** The screen's nodes in tree order. */
export function screenNodes(roots: Root[]): ScreenNode[] {
  const nodes = roots.flatMap((root) =>
    root.unmergedNodes.length > 0 ? root.unmergedNodes : root.mergedNodes,
  );
  // Flutter puts every label in the description, and has no text views.
  const flutter = nodes.every((node) => node.text.length === 0 || node.actions.includes('SetText'));
  const byStep = new Map<string, ScreenNode>();
  let rank = 0;
  return nodes.map((node, order) => {
    const key = (step: string | undefined): string => `${node.rootIndex} ${step}`;
    const parent = byStep.get(key(node.path.at(-2)));
    const marker = isRoleMarker(node);
    const widget = marker ? 'other' : widgetOf(node, flutter);
    const shown: ScreenNode = {
      node,
      parent,
      children: [],
      order,
      rank,
      labels: labelsOf(node, flutter),
      widget,
    };
    const visible =
      widget === 'image' ? hasLabel(node) : !['other', 'button', 'list'].includes(widget);
    if (visible && areaOf(node.boundsInWindow) > 0) rank++;
    shown.control = parent && isControl(parent.node) ? parent : parent?.control;
    parent?.children.push(shown);
    byStep.set(key(node.path.at(-1)), shown);
    return shown;
  });
}

export function descendantsOf(shown: ScreenNode): ScreenNode[] {
  const found = [...shown.children];
  for (const { children } of found) if (found.length < 200) found.push(...children.slice(0, 200));
  return found.sort((a, b) => a.order - b.order);
}

/** From 1 for the same node towards 0: how closely two nodes belong together on the screen. */
export function closeness(a: ScreenNode, b: ScreenNode): number {
  const [pathA, pathB] = [a.node.path, b.node.path];
  let shared = 0;
  while (shared < pathA.length && pathA[shared] === pathB[shared]) shared++;
  // Leaving one's own row or card counts for more than entering another's.
  const detour =
    Math.max(0, pathA.length - shared - 1) + 0.4 * Math.max(0, pathB.length - shared - 1);
  return 1 / (1 + 0.7 * detour + 0.35 * Math.max(0, Math.abs(a.rank - b.rank) - 1));
}
