import { minBy, present } from '../lists';
import type { Item } from '../schema/item';
import type { SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { clickedLabel } from '../screen/elements';
import { areaOf, encloses, overlapArea } from '../screen/geometry';
import { firstText, hasLabel } from '../screen/node';
import { mergedNodes } from '../screen/screen';
import { hasWarning, isArea, isRedacted } from './advice';
import { quoted, safe } from './format';

function isComponent(node: SemanticsNode): boolean {
  return node.testTag?.startsWith('comp:') ?? false;
}

function labelled(name: string, value: string | undefined): string | undefined {
  return value && `${name}=${quoted(value)}`;
}

/** The smallest named element around the target. A tagged component wins over any other. */
function ownerOf(node: SemanticsNode, screen: Screen | undefined): SemanticsNode | undefined {
  const around = (screen ? mergedNodes(screen) : []).filter(
    (other) =>
      other.uid !== node.uid &&
      other.rootIndex === node.rootIndex &&
      (other.testTag || other.role || hasLabel(other)) &&
      (encloses(other.boundsInWindow, node.boundsInWindow) ||
        (other.path.length < node.path.length &&
          other.path.length > 0 &&
          other.path.every((step, depth) => step === node.path[depth]))),
  );
  const components = around.filter(isComponent);
  return minBy(components.length > 0 ? components : around, (n) => areaOf(n.boundsInWindow));
}

/** The words that the reviewer clicked, where the element has several labels. */
export function clickedText(item: Item, screen: Screen | undefined): string | undefined {
  const { selectedNode, selection, tap } = item;
  const clicked = selection?.source === 'TAP_SELECT' && !isRedacted(item);
  return clicked && screen && selectedNode && tap
    ? clickedLabel(screen.roots, selectedNode, tap)
    : undefined;
}

export function targetSummary(item: Item, screen: Screen | undefined): string {
  const node = item.selectedNode;
  if (item.wholeScreen) return 'the whole screen';
  if (!node) return isArea(item) ? 'visual area' : 'semantics node';
  const redacted = isRedacted(item);
  const ownerTag = ownerOf(node, screen)?.testTag;
  const parts = present([
    redacted && 'redacted sensitive target',
    labelled('tag', node.testTag),
    redacted ? labelled('hint', node.rawProperties.hint) : labelled('text', firstText(node.text)),
    !redacted && labelled('contentDescription', firstText(node.contentDescription)),
    labelled('clicked', clickedText(item, screen)),
    node.role && `role=${safe(node.role)}`,
    ownerTag !== node.testTag && labelled('inside tag', ownerTag),
  ]);
  return parts.join('; ') || 'semantics node';
}

const BOUNDARY_KINDS = ['Host', 'Ancestor', 'Context'] as const;

export interface BoundaryRow {
  kind: (typeof BOUNDARY_KINDS)[number];
  summary: string;
  node: SemanticsNode;
}

/** The elements around an area that has none of its own, such as a canvas or a WebView. */
export function boundaryRows(item: Item): BoundaryRow[] {
  if (!hasWarning(item, 'POSSIBLE_VIEW_INTEROP')) return [];
  const target = item.target.boundsInWindow;

  function rowOf(node: SemanticsNode): BoundaryRow {
    const box = node.boundsInWindow;
    const ratio = encloses(box, target) ? areaOf(box) / areaOf(target) : 0;
    const hosts = isComponent(node) && ratio <= 6 && overlapArea(box, target) > 0;
    const readable = !node.isSensitive && !node.isPassword;
    const summary = present([
      labelled('tag', node.testTag),
      node.role && `role=${safe(node.role)}`,
      readable && labelled('text', firstText(node.text)),
      readable && labelled('contentDescription', firstText(node.contentDescription)),
    ]).join('; ');
    return { kind: hosts ? 'Host' : ratio > 1 ? 'Ancestor' : 'Context', summary, node };
  }

  return item.nearbyNodes
    .map(rowOf)
    .filter((row) => row.summary)
    .sort(
      (a, b) =>
        BOUNDARY_KINDS.indexOf(a.kind) - BOUNDARY_KINDS.indexOf(b.kind) ||
        Number(isComponent(b.node)) - Number(isComponent(a.node)) ||
        areaOf(a.node.boundsInWindow) - areaOf(b.node.boundsInWindow),
    )
    .slice(0, 3);
}
