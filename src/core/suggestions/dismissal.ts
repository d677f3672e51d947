import type { Screen } from '../schema/screen';
import { kindOf, labelOf } from '../screen/node';
import { shortHash } from '../text';
import type { Suggestion } from './suggest';

/**
 * What names a suggestion on any capture of its app. One key in common is enough, so that a list
 * with other rows does not bring it back. They are hashes, because a label may be covered later.
 */
export function dismissalKeys({ app }: Screen, { rule, measured, nodes }: Suggestion): string[] {
  // A pair of colours is one decision, wherever it is used.
  const subjects =
    rule === 'contrast'
      ? [measured]
      : nodes.map((node) => [
          kindOf(node),
          node.testTag ?? (labelOf(node) || Object.values(node.boundsInWindow)),
        ]);
  return subjects.map((subject) => shortHash(JSON.stringify([app?.packageName, rule, subject])));
}
