import type { DraftItem } from '../schema/draft';
import type { Mark } from '../schema/mark';
import type { Screen } from '../schema/screen';
import { plainTitle } from '../screen/plain-names';
import { canvasSize } from '../screen/screen';
import { newPin, onNode } from '../target/placement';
import type { Suggestion } from './suggest';
import { requestOf } from './wording';

/** The pin that a suggestion becomes: on its first element, with the others as marks. */
export function pinOf(screen: Screen, suggestion: Suggestion, draftItemId: string): DraftItem {
  const [first, ...others] = suggestion.nodes;
  const marks = others.map((node): Mark => ({
    kind: 'element',
    nodeUid: node.uid,
    bounds: node.boundsInWindow,
    label: plainTitle(node, canvasSize(screen)),
  }));
  return {
    ...newPin(draftItemId, onNode(first, canvasSize(screen), 'TAP_SELECT')),
    comment: requestOf(suggestion),
    marks: marks.length > 0 ? marks : undefined,
    suggestion: suggestion.rule,
  };
}
