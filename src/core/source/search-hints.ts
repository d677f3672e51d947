import { distinct, present } from '../lists';
import type { Item } from '../schema/item';

/** Words to search the project for when no candidate is right. */
export function searchHints(
  {
    selectedNode,
    nearbyNodes,
    sourceCandidates,
  }: Pick<Item, 'selectedNode' | 'nearbyNodes' | 'sourceCandidates'>,
  activityName?: string,
): string[] {
  const labels = [...present([selectedNode]), ...nearbyNodes].map((node) =>
    present([node.testTag, ...node.text, ...node.contentDescription]),
  );
  const own = selectedNode && labels[0]?.length ? labels[0] : labels.slice(0, 3).flat();
  return distinct(
    present([...own, sourceCandidates[0]?.ownerComposable, activityName?.split('.').at(-1)]),
  );
}
