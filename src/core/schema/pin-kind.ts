import type { DraftItem } from './draft';
import type { Rect } from './node';
import type { Selection, Target } from './target';

/**
 * What a pin points at. A point is a click that found no element, kept as a small area. Drafts,
 * targets and selections each store this in words of their own, which rules read only through here.
 */
export type PinKind = 'element' | 'area' | 'point';

export function pinKind({ nodeUid, source }: Pick<DraftItem, 'nodeUid' | 'source'>): PinKind {
  if (nodeUid !== undefined) return 'element';
  return source === 'FALLBACK' ? 'point' : 'area';
}

export function isPoint({ kind }: Selection): boolean {
  return kind === 'TAP_POINT';
}

/** A target does not tell a point from an area. */
export function isElement(target: Target): target is Extract<Target, { nodeUid: string }> {
  return target.type === 'semantics_node';
}

export function targetOf(boundsInWindow: Rect, nodeUid?: string): Target {
  return nodeUid === undefined
    ? { type: 'visual_area', boundsInWindow }
    : { type: 'semantics_node', nodeUid, boundsInWindow };
}

/** @param confidence how sure it is that this is what the reviewer meant */
export function selectionOf(
  pin: Pick<DraftItem, 'nodeUid' | 'source' | 'bounds'>,
  confidence: Selection['confidence'],
): Selection {
  const { nodeUid: selectedUid, source, bounds: areaBoundsInWindow } = pin;
  switch (pinKind(pin)) {
    case 'element':
      return { kind: 'SEMANTICS_NODE', confidence, source, selectedUid };
    case 'area':
      return { kind: 'VISUAL_AREA', confidence, source, areaBoundsInWindow };
    case 'point':
      return { kind: 'TAP_POINT', confidence: 'NONE', source };
  }
}
