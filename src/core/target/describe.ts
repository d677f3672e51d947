import { computeFingerprint } from '../element/fingerprint';
import { present } from '../lists';
import type { DraftItem } from '../schema/draft';
import type { Item } from '../schema/item';
import type { Rect, SemanticsNode } from '../schema/node';
import { selectionOf, targetOf } from '../schema/pin-kind';
import type { Screen } from '../schema/screen';
import type { ReliabilityWarning, TargetReliability } from '../schema/target';
import {
  areaOf,
  centreOf,
  distance,
  fitInside,
  frameOf,
  grow,
  overlapArea,
  sizeOf,
} from '../screen/geometry';
import { isMeaningful } from '../screen/node';
import { canvasSize, findNode, hasPicture, mergedNodes } from '../screen/screen';
import { identityHint, occurrenceOf } from './identity';
import { rateTarget } from './reliability';

const NEARBY_COUNT = 8;

/** A crop shows its target with a little of what surrounds it. */
export function cropBounds(screen: Screen, target: Rect): Rect {
  const size = canvasSize(screen);
  return fitInside(grow(target, Math.min(size.width, size.height) / 30), size);
}

/** For an area, what it covers comes first. A container that merely holds it does not count. */
function nearbyNodes(screen: Screen, bounds: Rect, selected?: SemanticsNode): SemanticsNode[] {
  const frame = frameOf(canvasSize(screen));
  const centre = centreOf(bounds);
  return mergedNodes(screen)
    .filter((node) => isMeaningful(node) && overlapArea(node.boundsInWindow, frame) > 0)
    .filter((node) => !selected || (node.rootIndex === selected.rootIndex && node !== selected))
    .map((node) => {
      const box = node.boundsInWindow;
      const covered = selected ? 0 : overlapArea(box, bounds) ** 2 / areaOf(box);
      return { node, covered, away: distance(centreOf(box), centre) };
    })
    .sort((a, b) => b.covered - a.covered || a.away - b.away)
    .slice(0, NEARBY_COUNT)
    .map(({ node }) => node);
}

function reliabilityFacts(
  screen: Screen,
  { bounds, wholeScreen }: DraftItem,
  node: SemanticsNode | undefined,
  nearby: SemanticsNode[],
): Omit<TargetReliability, 'confidence'> {
  const meaningful = node !== undefined && isMeaningful(node);
  const isArea = !node && !wholeScreen;
  const touchesNode = nearby.some((other) => overlapArea(other.boundsInWindow, bounds) > 0);
  return {
    reasons: present<TargetReliability['reasons'][number]>([
      node && identityHint(node)?.source === 'TEST_TAG_CONVENTION' && 'STRICT_COMPOSABLE_IDENTITY',
      meaningful && 'MEANINGFUL_COMPOSE_NODE',
      isArea && 'VISUAL_AREA_SELECTION',
      node?.isSensitive && 'REDACTED_TEXT_REDUCED_EVIDENCE',
    ]),
    warnings: present<ReliabilityWarning>([
      isArea && 'VISUAL_AREA_ONLY',
      !meaningful && !wholeScreen && nearby.length === 0 && 'NO_MEANINGFUL_COMPOSE_TARGET',
      isArea && screen.roots.length > 0 && !touchesNode && 'POSSIBLE_VIEW_INTEROP',
      screen.fingerprintCheck === 'forced' && 'SCREEN_FINGERPRINT_MISMATCH_FORCED',
      screen.fingerprintCheck === 'unavailable' && 'SCREEN_FINGERPRINT_UNAVAILABLE',
      node?.isSensitive && 'SENSITIVE_TEXT_REDACTED',
    ]),
  };
}

export type TargetFields = Pick<
  Item,
  | 'target'
  | 'selection'
  | 'tap'
  | 'confirmedSource'
  | 'elementFingerprint'
  | 'selectedNode'
  | 'nearbyNodes'
  | 'sourceCandidates'
  | 'editSurfaceCandidates'
  | 'screenshotCrop'
  | 'targetEvidence'
  | 'targetReliability'
>;

const UNPLACED = 'This pin was placed on an earlier capture and may be out of position.';

/** The item once the reviewer has said that its pin points at the right place. */
export function withCheckedPlace(item: Item): Item {
  const evidence = item.targetEvidence;
  const warnings = evidence?.warnings.filter((warning) => warning !== UNPLACED) ?? [];
  return { ...item, unplaced: undefined, targetEvidence: evidence && { ...evidence, warnings } };
}

/** All that an item says about where its pin points. */
export function describeTarget(screen: Screen, pin: DraftItem): TargetFields {
  const { bounds } = pin;
  const node = findNode(screen, pin.nodeUid);
  const nearby = nearbyNodes(screen, bounds, node);
  const anchor = node ?? nearby[0];
  const hint = node && identityHint(node);
  const occurrence = node && occurrenceOf(node, mergedNodes(screen));
  const pictured = hasPicture(screen);
  const near = nearby.length > 0 ? 'MEDIUM' : 'LOW';
  const confidence = node ? (isMeaningful(node) ? 'HIGH' : 'LOW') : near;
  const warnings = present([
    !node && !pin.wholeScreen && 'An area is no element, so it has no occurrence count.',
    pin.unplaced && UNPLACED,
    ...screen.errors.map((error) => error.message),
  ]);

  return {
    target: targetOf(bounds, node?.uid),
    selection: selectionOf({ ...pin, nodeUid: node?.uid }, confidence),
    tap: pin.tap,
    confirmedSource: pin.confirmedSource,
    elementFingerprint: anchor && computeFingerprint(screen, anchor.uid),
    selectedNode: node,
    nearbyNodes: nearby,
    sourceCandidates: [],
    editSurfaceCandidates: [],
    screenshotCrop: pictured ? sizeOf(cropBounds(screen, bounds)) : undefined,
    targetEvidence: {
      identityHint: hint,
      occurrence,
      evidenceQuality: hint || occurrence ? 'STRUCTURED' : 'BASIC',
      screenshotKinds: pictured ? ['full', 'crop'] : [],
      warnings,
    },
    targetReliability: rateTarget(reliabilityFacts(screen, pin, node, nearby), screen),
  };
}
