import { markedTargetOf } from '../marks/marked-target';
import { coverRoute } from '../route/cover-route';
import type { Item } from '../schema/item';
import type { Rect, Root, SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { encloses, overlapArea } from '../screen/geometry';
import { allNodes, isControl, labelsOf } from '../screen/node';
import { canvasSize, findNode, treeFields, withoutTitleFrom } from '../screen/screen';
import { describeTarget } from '../target/describe';
import { newPin, onArea, onNode } from '../target/placement';
import { findingsOf, withFindings, type SourceFindings } from '../target/reliability';
import { coverMarks } from './cover-marks';

const passwordBoxes = new WeakMap<Root[], Rect[]>();

/** What no stored picture of this screen may show. */
export function hiddenBoxes({ roots, covers = [] }: Screen): Rect[] {
  const passwords =
    passwordBoxes.get(roots) ??
    allNodes(roots)
      .filter((node) => node.isPassword)
      .map((node) => node.boundsInWindow);
  passwordBoxes.set(roots, passwords);
  return [...passwords, ...covers];
}

export function isHidden(screen: Screen, box: Rect): boolean {
  return hiddenBoxes(screen).some((hidden) => overlapArea(hidden, box) > 0);
}

function withLabels(node: SemanticsNode, stays: (label: string) => boolean): SemanticsNode {
  const { hint, ...rawProperties } = node.rawProperties;
  const { text, contentDescription, stateDescription } = node;
  const kept = {
    ...node,
    text: text.filter(stays),
    contentDescription: contentDescription.filter(stays),
  };
  return {
    ...kept,
    // Compose lets an app put any words here.
    stateDescription:
      stateDescription &&
      (/^(not )?checked$/.test(stateDescription) ? stateDescription : undefined),
    rawProperties: hint && stays(hint) ? node.rawProperties : rawProperties,
    isSensitive: node.isSensitive || (labelsOf(node).length > 0 && labelsOf(kept).length === 0),
  };
}

/** A merged row that a cover only touches keeps the words of its uncovered parts. */
function coverRoot(root: Root, covers: Rect[]): Root {
  const touched = (node: SemanticsNode): boolean =>
    covers.some((box) => overlapArea(box, node.boundsInWindow) > 0);
  const hidden = new Set(root.unmergedNodes.filter(touched).flatMap(labelsOf));
  const open = new Set(root.unmergedNodes.filter((node) => !touched(node)).flatMap(labelsOf));
  const rows = root.mergedNodes.filter((node) => touched(node) && isControl(node));
  // "Photo of Ada" cannot be seen, so nobody covers it along with "Ada".
  const unquoted = (node: SemanticsNode): SemanticsNode => {
    const row = rows.find((each) => encloses(each.boundsInWindow, node.boundsInWindow));
    const words = row ? labelsOf(row).filter((label) => hidden.has(label) && label.length > 2) : [];
    const kept = node.contentDescription.filter(
      (text) => !words.some((word) => text.includes(word)),
    );
    return kept.length < node.contentDescription.length
      ? { ...node, contentDescription: kept }
      : node;
  };
  return {
    ...root,
    unmergedNodes: root.unmergedNodes.map((node) =>
      touched(node) ? withLabels(node, () => false) : unquoted(node),
    ),
    mergedNodes: root.mergedNodes.map((node) =>
      unquoted(
        touched(node) ? withLabels(node, (label) => open.has(label) && !hidden.has(label)) : node,
      ),
    ),
  };
}

export function labelsUnder({ roots }: Screen, boxes: Rect[]): string[] {
  return roots
    .flatMap((root) => (root.unmergedNodes.length > 0 ? root.unmergedNodes : root.mergedNodes))
    .filter((node) => boxes.some((box) => overlapArea(box, node.boundsInWindow) > 0))
    .flatMap(labelsOf);
}

/** A screen whose steps neither say nor show what these boxes hide on `covered`. */
export function withRouteCovered(
  screen: Screen,
  covered: Screen | undefined,
  boxes: Rect[],
): Screen {
  if (!screen.route || !covered || boxes.length === 0) return screen;
  const route = coverRoute(screen.route, labelsUnder(covered, boxes), covered.activityName);
  return route === screen.route ? screen : { ...screen, route };
}

/** The screen with these covers too, and without the text of any node that one touches. */
export function coverScreen(screen: Screen, boxes: Rect[]): Screen {
  const covers = [
    ...new Map(
      [...(screen.covers ?? []), ...boxes].map((box) => [JSON.stringify(box), box]),
    ).values(),
  ];
  if (covers.length === 0) return screen;
  return {
    ...withoutTitleFrom(withRouteCovered(screen, screen, boxes), labelsUnder(screen, boxes)),
    covers,
    ...(screen.roots.length > 0 && treeFields(screen.roots.map((root) => coverRoot(root, covers)))),
  };
}

/** Keeps the source lines, and removes the on-screen text that they were matched by. */
export function coverFindings(findings: SourceFindings): SourceFindings {
  return {
    ...findingsOf(findings),
    sourceCandidates: findings.sourceCandidates.map((each) => ({ ...each, matchedTerms: [] })),
  };
}

/**
 * Describes an item again from its covered screen. Its verifications show that region, so they are dropped.
 * @param labels what the screen said under its newest cover
 */
export function coverItem(item: Item, screen: Screen, labels: string[] = []): Item {
  const size = canvasSize(screen);
  const node = findNode(screen, item.selectedNode?.uid);
  const placement = node
    ? onNode(node, size, 'TAP_SELECT')
    : onArea(item.target.boundsInWindow, size);
  const { selectedNode, nearbyNodes, elementFingerprint, targetEvidence } = describeTarget(screen, {
    ...newPin('', placement),
    wholeScreen: item.wholeScreen,
  });
  const label = node ? placement.label : item.label;
  return withFindings(
    {
      ...item,
      selectedNode,
      nearbyNodes,
      elementFingerprint,
      targetEvidence,
      label,
      marks: coverMarks(markedTargetOf(item), screen, labels),
      colours: isHidden(screen, item.target.boundsInWindow) ? undefined : item.colours,
      verifications: undefined,
    },
    coverFindings(item),
    screen,
  );
}
