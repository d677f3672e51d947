import { distinct, present } from '../lists';
import type { SemanticsNode } from '../schema/node';
import type { IdentityHint, Occurrence } from '../schema/target';
import { firstText } from '../screen/node';
import { collapseSpace } from '../text';

const CONVENTION_TAG = /^(?:comp|screen)([:.])([A-Za-z][A-Za-z0-9]*)\1([A-Za-z0-9_-]+)$/;

export function identityHint(node: SemanticsNode): IdentityHint | undefined {
  const [, , name, variant] = CONVENTION_TAG.exec(node.testTag ?? '') ?? [];
  const labels = present([
    node.role,
    firstText(node.text),
    firstText(node.contentDescription),
    !name && node.testTag && `#${node.testTag}`,
  ]);
  const stableLabel = distinct(labels.map(collapseSpace)).join(' ') || undefined;
  if (name) {
    return {
      composableNameHint: name,
      variantHint: variant,
      stableLabel,
      source: 'TEST_TAG_CONVENTION',
      confidence: 'HIGH',
    };
  }
  return stableLabel ? { stableLabel, source: 'SEMANTICS', confidence: 'MEDIUM' } : undefined;
}

function signatureOf(node: SemanticsNode): Occurrence['signature'] | undefined {
  const [, , name, variant] = CONVENTION_TAG.exec(node.testTag ?? '') ?? [];
  if (name) return { type: 'IDENTITY_HINT', value: `${name}:${variant}` };
  if (node.testTag) return { type: 'TEST_TAG', value: node.testTag };
  if (node.isSensitive || !node.role) return undefined;
  const text = firstText(node.text);
  if (text) return { type: 'ROLE_PLUS_TEXT', value: `${node.role}:${text}` };
  const description = firstText(node.contentDescription);
  if (!description) return undefined;
  return { type: 'ROLE_PLUS_CONTENT_DESCRIPTION', value: `${node.role}:${description}` };
}

/** Which of its look-alikes a node is, counted from the top left. */
export function occurrenceOf(node: SemanticsNode, merged: SemanticsNode[]): Occurrence | undefined {
  const signature = signatureOf(node);
  if (!signature) return undefined;
  const alike = merged
    .filter((other) => {
      const its = signatureOf(other);
      return its?.type === signature.type && its.value === signature.value;
    })
    .sort(
      (a, b) =>
        a.boundsInWindow.top - b.boundsInWindow.top ||
        a.boundsInWindow.left - b.boundsInWindow.left ||
        a.uid.localeCompare(b.uid, 'en'),
    );
  const selectedOrdinal = alike.findIndex((other) => other.uid === node.uid) + 1;
  if (selectedOrdinal === 0) return undefined;
  const basis = 'captured_merged_semantics_nodes';
  return { basis, signature, count: alike.length, selectedOrdinal };
}
