import type { Root, SemanticsNode } from '../schema/node';
import { rect } from '../screen/geometry';
import { quotedIn } from './properties/request/quotes';

const MAX_QUOTES = 6;
/** In `"Old" to "New"` the second text is not on the screen, even if the project writes it elsewhere. */
const NEW_WORDING = /(["”」»'’])\s*(?:to|into|with|→|->|改成|改为)\s*["“「«'‘][^"”」»]*["”」»'’]/g;

/** For a capture without a tree: a screen that shows the texts which the request quotes. */
export function quotedRoot(comment: string): Root {
  const nodes = quotedIn(comment.replace(NEW_WORDING, '$1'))
    .slice(0, MAX_QUOTES)
    .map((text, at): SemanticsNode => ({
      uid: `quoted:${at}`,
      composeNodeId: at,
      rootIndex: 0,
      treeKind: 'MERGED',
      boundsInWindow: rect(0, at, 1, at + 1),
      text: [text],
      contentDescription: [],
      enabled: true,
      actions: [],
      isPassword: false,
      isSensitive: false,
      path: [`quoted:${at}`],
      rawProperties: {},
    }));
  const boundsInWindow = rect(0, 0, 1, MAX_QUOTES);
  return { rootIndex: 0, boundsInWindow, mergedNodes: nodes, unmergedNodes: [] };
}
