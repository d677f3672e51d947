import type { ElementFingerprint } from '../schema/element';
import type { SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { kindOf } from '../screen/node';
import { collapseSpace } from '../text';
import { branchesOf } from './node-tree';

type Relative = ElementFingerprint['parent'];

const SIMILAR_NAME = 0.8;

function describe(node: SemanticsNode): NonNullable<Relative> {
  // Some fields repeat their value as their text or description.
  const nameFrom = (labels: string[]): string =>
    collapseSpace(labels.filter((label) => label !== node.editableText).join(' '));
  return { role: kindOf(node), name: nameFrom(node.text) || nameFrom(node.contentDescription) };
}

/** In document order, and the merged nodes first: they are what a person points at. */
function* fingerprintsOf({
  roots,
}: Pick<Screen, 'roots'>): Generator<[SemanticsNode, ElementFingerprint]> {
  const trees = [
    ...roots.map((root) => root.mergedNodes),
    ...roots.map((root) => root.unmergedNodes),
  ];
  for (const nodes of trees) {
    const seen = new Map<unknown, number>();
    for (const { node, parent } of branchesOf(nodes)) {
      const at = seen.get(parent) ?? 0;
      seen.set(parent, at + 1);
      const [previous, next] = [parent?.children[at - 1], parent?.children[at + 1]];
      const { hint } = node.rawProperties;
      yield [
        node,
        {
          ...describe(node),
          ...(hint && hint !== node.editableText && { placeholder: hint }),
          ...(parent && { parent: describe(parent.node) }),
          ...(previous && { previousSibling: describe(previous.node) }),
          ...(next && { nextSibling: describe(next.node) }),
        },
      ];
    }
  }
}

/** @param uid of a merged or an unmerged node. Its relatives come from the same tree. */
export function computeFingerprint(
  screen: Pick<Screen, 'roots'>,
  uid: string,
): ElementFingerprint | undefined {
  for (const [node, fingerprint] of fingerprintsOf(screen)) {
    if (node.uid === uid) return fingerprint;
  }
  return undefined;
}

function bigramsOf(name: string): Set<string> {
  const characters = [...name.toLowerCase()];
  if (characters.length === 1) return new Set(characters);
  return new Set(characters.slice(1).map((character, at) => characters[at] + character));
}

function namePoints(a: string, b: string): number {
  if (!a || !b) return 0;
  if (a === b) return 60;
  const [ours, theirs] = [bigramsOf(a), bigramsOf(b)];
  const shared = [...ours].filter((bigram) => theirs.has(bigram)).length;
  return shared / (ours.size + theirs.size - shared) >= SIMILAR_NAME ? 40 : 0;
}

/** From 0 to 100. */
export function scoreFingerprintMatch(
  target: ElementFingerprint,
  candidate: ElementFingerprint,
): number {
  if (target.role !== candidate.role) return 0;
  const shared = (a?: string, b?: string): number => Number(Boolean(a) && a === b);
  const alike = (a: Relative, b: Relative): number =>
    Number(a?.role === b?.role && a?.name === b?.name);
  return (
    10 +
    namePoints(target.name, candidate.name) +
    10 * shared(target.parent?.name, candidate.parent?.name) +
    5 * shared(target.parent?.role, candidate.parent?.role) +
    5 * alike(target.previousSibling, candidate.previousSibling) +
    5 * alike(target.nextSibling, candidate.nextSibling) +
    5 * shared(target.placeholder, candidate.placeholder)
  );
}

/** The element that scores highest, and the first of those. */
export function findByFingerprint(
  screen: Pick<Screen, 'roots'>,
  fingerprint: ElementFingerprint,
  minScore = 60,
): { node: SemanticsNode; score: number } | undefined {
  let best: { node: SemanticsNode; score: number } | undefined;
  for (const [node, candidate] of fingerprintsOf(screen)) {
    const score = scoreFingerprintMatch(fingerprint, candidate);
    if (score >= minScore && score > (best?.score ?? -1)) best = { node, score };
  }
  return best;
}
