import { distinct, present } from '../../lists';
import type { SemanticsNode } from '../../schema/node';
import { areaOf } from '../../screen/geometry';
import { hasLabel, isControl, isRoleMarker } from '../../screen/node';
import type { Channel, TextRole, Widget } from '../syntax/outline';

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
  /** Its view id, without a package, and those at and around it from the inside out. */
  id?: string;
  ids: string[];
  role?: TextRole;
  /** It is part of a web page, which the app's own code does not write. */
  inWebView: boolean;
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

/** The ids by which Android's dialogs, bars and rows name their parts. */
const ID_ROLES: Record<string, TextRole> = {
  'android:id/title': 'title',
  'android:id/summary': 'summary',
  'android:id/message': 'message',
  'android:id/text1': 'item',
  'android:id/button1': 'positive',
  'android:id/button2': 'negative',
  'android:id/button3': 'neutral',
  'android:id/alertTitle': 'title',
  'android:id/action_bar_title': 'title',
  'android:id/action_bar_subtitle': 'summary',
  alertTitle: 'title',
};
const MAX_IDS = 20;
const LIST = /(List|Grid|Recycler)View$/;
const TOOLBAR = /tool_?bar$|^action_bar$|app_?bar$/i;
/** What a toolkit itself writes on a slider, a tab or a list's row, in any language. */
const PERCENTAGE = /^[\d\s.,]+%$|^%\s?\d+$/;
const POSITION = /^\D{1,12}\d+\D{1,6}\d+\D{0,4}$/;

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
  if (node.actions.includes('ScrollBy') || LIST.test(node.rawProperties.className ?? ''))
    return 'list';
  return isControl(node) || node.role === 'Button' ? 'button' : 'other';
}

function roleOf({ node, parent, widget, id }: ScreenNode): TextRole | undefined {
  if (widget === 'field') return 'hint';
  if (id) return ID_ROLES[node.testTag ?? node.rawProperties.resourceId ?? ''];
  if (widget !== 'text' || !TOOLBAR.test(parent?.id ?? '')) return undefined;
  return parent?.children.some(({ role }) => role === 'title') ? 'summary' : 'title';
}

/** Flutter joins the labels of a merged element with line breaks, and ends a tab's with "Tab 1 of 3". */
function flutterLabels(text: string, node: SemanticsNode): string[] {
  const lines = text.split('\n');
  const isTab = (node.role === 'Button' || node.selected) && lines.length > 1;
  if (isTab && POSITION.test(lines.at(-1) ?? '')) lines.pop();
  return distinct([...lines, lines.join('\n')]);
}

function labelsOf(node: SemanticsNode, flutter: boolean): Label[] {
  const { resourceId = '' } = node.rawProperties;
  const isGauge = node.role === 'Slider' || node.role === 'ProgressBar';
  const written = (texts: string[], channel: Channel): Label[] =>
    texts
      .filter((text) => !text.startsWith('<redacted'))
      .flatMap((text) => (flutter ? flutterLabels(text, node) : [text]))
      .filter((text) => !(isGauge && PERCENTAGE.test(text)))
      .filter((text) => text.trim() && !isGlyph(text))
      .map((text) => ({ text, channel: flutter ? undefined : channel }));
  return present<Label>([
    node.testTag && { text: node.testTag, channel: 'tag' },
    // A layout may take over one of Android's ids, as a list's `@android:id/empty`.
    /^android:id\/(?!content$)/.test(resourceId) && {
      text: resourceId.replace('id/', ''),
      channel: 'tag',
    },
    ...written(node.text, 'text'),
    ...written(node.contentDescription, 'description'),
  ]);
}

function hasNoTextViews(nodes: SemanticsNode[]): boolean {
  return nodes.every((node) => node.text.length === 0 || node.actions.includes('SetText'));
}

/** Flutter puts every label in the description, and has no text views. Nothing if a screen cannot tell. */
export function isFlutter(nodes: SemanticsNode[]): boolean | undefined {
  if (!hasNoTextViews(nodes)) return false;
  return nodes.filter(hasLabel).length > 2 && !nodes.some(({ testTag }) => testTag)
    ? true
    : undefined;
}

/** React Native describes a touchable by joining the texts in it. */
function dropJoinedDescription(shown: ScreenNode): void {
  const [description] = shown.node.contentDescription;
  if (!description || shown.children.length === 0) return;
  const texts = descendantsOf(shown).flatMap(({ node }) => node.text);
  const isJoined =
    texts.length > 0 &&
    description.split(', ').every((piece) => texts.some((text) => text.includes(piece)));
  if (isJoined) shown.labels = shown.labels.filter(({ channel }) => channel !== 'description');
}

/** @param nodes in tree order */
export function screenNodes(nodes: SemanticsNode[]): ScreenNode[] {
  const flutter = hasNoTextViews(nodes);
  const byStep = new Map<string, ScreenNode>();
  let rank = 0;
  const all = nodes.map((node, order) => {
    const key = (step: string | undefined): string => `${node.rootIndex} ${step}`;
    const parent = byStep.get(key(node.path.at(-2)));
    const marker = isRoleMarker(node);
    const widget = marker ? 'other' : widgetOf(node, flutter);
    const id = /:id\/(.+)/.exec(node.rawProperties.resourceId ?? '')?.[1];
    const outerIds = parent?.ids ?? [];
    const shown: ScreenNode = {
      id,
      inWebView: Boolean(
        parent?.inWebView || parent?.node.rawProperties.className?.endsWith('WebView'),
      ),
      ids: id && id !== 'content' ? [id, ...outerIds.slice(0, MAX_IDS)] : outerIds,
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
    shown.role = roleOf(shown);
    parent?.children.push(shown);
    byStep.set(key(node.path.at(-1)), shown);
    return shown;
  });
  for (const shown of all) dropJoinedDescription(shown);
  return all;
}

export function descendantsOf(shown: ScreenNode): ScreenNode[] {
  const found = [...shown.children];
  for (const { children } of found) if (found.length < 200) found.push(...children.slice(0, 200));
  return found.sort((a, b) => a.order - b.order);
}

/** From 1 for the same node towards 0: how closely two nodes belong together on the screen. */
export function closeness(a: ScreenNode, b: ScreenNode): number {
  const pathA = a.node.path;
  const pathB = b.node.path;
  let shared = 0;
  while (shared < pathA.length && pathA[shared] === pathB[shared]) shared++;
  // Leaving one's own row or card counts for more than entering another's.
  const detour =
    Math.max(0, pathA.length - shared - 1) + 0.4 * Math.max(0, pathB.length - shared - 1);
  return 1 / (1 + 0.7 * detour + 0.35 * Math.max(0, Math.abs(a.rank - b.rank) - 1));
}
