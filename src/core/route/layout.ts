import { branchesOf, type Branch } from '../element/node-tree';
import { present } from '../lists';
import type { SemanticsNode } from '../schema/node';
import type { Layout, NodeStyle, RouteStep } from '../schema/route';
import type { Screen } from '../schema/screen';
import { rect } from '../screen/geometry';
import { allNodes, labelsOf } from '../screen/node';
import { blankScreen } from '../screen/screen';
import { REDACTED_EDITABLE } from '../screen/view-semantics';
import { maskOf, standInFor, withOtherFigures, wordsOf } from './mask';

/** The nodes that a layout holds, in its order. */
export function layoutNodes({ roots }: Screen): Branch[] {
  return roots.flatMap(({ unmergedNodes, mergedNodes }) =>
    branchesOf(unmergedNodes.length > 0 ? unmergedNodes : mergedNodes),
  );
}

function styleOf(node: SemanticsNode): NodeStyle {
  const { role, testTag, selected, enabled, actions, isPassword, stateDescription } = node;
  return {
    ...{ role, testTag, selected, enabled, actions, isPassword },
    resourceId: testTag ? undefined : node.rawProperties.resourceId,
    checked: stateDescription === undefined ? undefined : stateDescription === 'checked',
    filled: node.editableText ? true : undefined,
  };
}

function depthOf({ parent }: Branch): number {
  return parent ? depthOf(parent) + 1 : 0;
}

/** Gives each distinct value the next index. */
function table<T>(): { values: T[]; indexOf(value: T): number } {
  const indexes = new Map<string, number>();
  const values: T[] = [];
  return {
    values,
    indexOf(value) {
      const key = JSON.stringify(value);
      const index = indexes.get(key) ?? values.push(value) - 1;
      indexes.set(key, index);
      return index;
    },
  };
}

export function layoutOf(screen: Screen): Layout {
  const styles = table<NodeStyle>();
  const labels = table<string>();
  const masks = (texts: string[]): number[] => texts.map((text) => labels.indexOf(maskOf(text)));
  const nodes = layoutNodes(screen).map((branch): Layout['nodes'][number] => {
    const { node } = branch;
    const { left, top, right, bottom } = node.boundsInWindow;
    const style = styles.indexOf(styleOf(node));
    const texts = masks(node.text);
    return [
      depthOf(branch),
      style,
      left,
      top,
      right,
      bottom,
      texts,
      masks(node.contentDescription),
    ];
  });
  return { styles: styles.values, labels: labels.values, nodes };
}

/** Reads a mask as the label that has it, among those known. */
function unmasker(known: string[]): (mask: string) => string {
  const masked = known.map((label) => [maskOf(label), label] as const);
  const exact = new Map(masked);
  const alike = new Map(masked.map(([mask, label]) => [wordsOf(mask), label]));
  return (mask) => {
    const similar = alike.get(wordsOf(mask));
    return exact.get(mask) ?? (similar ? withOtherFigures(similar) : standInFor(mask));
  };
}

/**
 * The screen that a step was taken on, to be aligned with the one on show. It has the step's own
 * words, and each label that is still on show. The others are stand-ins.
 */
export function recordedScreen(
  step: RouteStep,
  { styles, labels, nodes }: Layout,
  now: Screen,
): Screen {
  const own = present([step.screenName, step.element?.label, step.element?.row]);
  const unmask = unmasker([...allNodes(now.roots).flatMap(labelsOf), ...own]);
  const texts = (indexes: number[]): string[] =>
    present(indexes.map((index) => labels[index])).map(unmask);
  const path: string[] = [];
  const unmergedNodes = nodes.map(
    ([depth, style, left, top, right, bottom, text, description], index): SemanticsNode => {
      const { resourceId, checked, filled, ...rest } = styles[style] ?? {};
      path.splice(depth, Infinity, `node:${index}`);
      return {
        ...{ enabled: true, actions: [], isPassword: false, isSensitive: false, ...rest },
        ...{ uid: String(index), composeNodeId: index, rootIndex: 0, treeKind: 'UNMERGED' },
        boundsInWindow: rect(left, top, right, bottom),
        text: texts(text),
        contentDescription: texts(description),
        editableText: filled ? REDACTED_EDITABLE : undefined,
        stateDescription: checked === undefined ? undefined : checked ? 'checked' : 'not checked',
        path: [...path],
        rawProperties: resourceId ? { resourceId } : {},
      };
    },
  );
  const roots = unmergedNodes.slice(0, 1).map(({ boundsInWindow }) => ({
    ...{ rootIndex: 0, boundsInWindow, unmergedNodes },
    mergedNodes: unmergedNodes,
  }));
  const { activityName, size } = step;
  return { ...blankScreen(step.stepId, 0, 'phone'), activityName, screenshot: size, roots };
}

/** What a screen says and which of its switches are on, wherever each is. */
function factsOf({ styles, labels, nodes }: Layout): string[] {
  return nodes.flatMap(([, style, , , , , text, description], index) => {
    const { checked, selected, filled } = styles[style] ?? {};
    const masks = [...text, ...description].map((label) => labels[label] ?? '');
    return present([...masks, (checked || selected || filled) && `on ${index}`]);
  });
}

/** How many labels and states only one of two layouts has. */
export function layoutDistance(a: Layout, b: Layout): number {
  const surplus = new Map<string, number>();
  for (const fact of factsOf(a)) surplus.set(fact, (surplus.get(fact) ?? 0) + 1);
  for (const fact of factsOf(b)) surplus.set(fact, (surplus.get(fact) ?? 0) - 1);
  return [...surplus.values()].reduce((sum, count) => sum + Math.abs(count), 0);
}
