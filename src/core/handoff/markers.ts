import { groupBy } from '../lists';
import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import { areaOf, centreOf, distance, overlapArea } from '../screen/geometry';
import { firstText } from '../screen/node';
import { bySequence } from '../session/session';
import { isArea } from './advice';
import { bounds, located, pathOf } from './format';

/** An item as the compact handoff prints it. Drawn pins take their numbers from here. */
export interface Marker {
  item: Item;
  number: number;
  overlapGroup?: number;
  duplicateOf?: number;
  instance?: { index: number; total: number };
}

export interface MarkedScreen {
  screenId: string;
  screen?: Screen;
  markers: Marker[];
}

function overlaps(a: Item, b: Item): boolean {
  if (a.wholeScreen || b.wholeScreen) return false;
  const boxA = a.target.boundsInWindow;
  const boxB = b.target.boundsInWindow;
  const shared = overlapArea(boxA, boxB);
  if (isArea(a) && isArea(b)) return shared > 0;
  if (shared > 0 && shared >= 0.25 * Math.min(areaOf(boxA), areaOf(boxB))) return true;
  const textless = [a, b].some((item) => !firstText(item.selectedNode?.text ?? []));
  return textless && distance(centreOf(boxA), centreOf(boxB)) <= 24;
}

function overlapGroups(items: Marker[]): Marker[][] {
  const rest = new Set(items);
  const groups: Marker[][] = [];
  for (const first of rest) {
    const group = [first];
    rest.delete(first);
    for (const member of group) {
      for (const other of rest)
        if (overlaps(member.item, other.item) && rest.delete(other)) group.push(other);
    }
    groups.push(group.sort((a, b) => items.indexOf(a) - items.indexOf(b)));
  }
  return groups;
}

function callSiteOf({ item }: Marker): string {
  const [first] = item.sourceCandidates;
  return JSON.stringify([first && located(pathOf(first), first.line), item.selectedNode?.testTag]);
}

function nodePathOf({ item }: Marker): string {
  const { rootIndex, path = [] } = item.selectedNode ?? {};
  return [rootIndex, ...path].join('/');
}

function markRepeats(markers: Marker[]): void {
  const nodes = markers.filter(({ item }) => item.selectedNode);
  const place = (marker: Marker): string =>
    [callSiteOf(marker), nodePathOf(marker), bounds(marker.item.target.boundsInWindow)].join('|');
  for (const [first, ...repeats] of groupBy(nodes, place).values()) {
    for (const repeat of repeats) repeat.duplicateOf = first?.number;
  }

  const sourced = nodes.filter(({ item }) => item.sourceCandidates.length > 0);
  for (const group of groupBy(sourced, callSiteOf).values()) {
    if (group.length < 2) continue;
    const paths = group.map(nodePathOf).sort();
    for (const marker of group.filter(({ duplicateOf }) => !duplicateOf)) {
      marker.instance = { index: paths.indexOf(nodePathOf(marker)) + 1, total: group.length };
    }
  }
}

/** The items in order, each with its permanent number. Those of old FixThis sessions have none, and come last. */
export function numberedItems({ items, nextItemSequenceNumber }: Session): Marker[] {
  let spare = nextItemSequenceNumber;
  return items
    .toSorted(bySequence)
    .map((item) => ({ item, number: item.sequenceNumber ?? spare++ }));
}

/** The session's items by screen, and then by overlap group. */
export function markScreens(session: Session): MarkedScreen[] {
  const screens = new Map(session.screens.map((screen) => [screen.screenId, screen]));
  const byScreen = groupBy(numberedItems(session), ({ item }) => item.screenId);
  return [...byScreen].map(([screenId, items]) => {
    let groups = 0;
    const markers = overlapGroups(items).flatMap((group) => {
      const overlapGroup = group.length > 1 ? ++groups : undefined;
      return group.map((marker): Marker => ({ ...marker, overlapGroup }));
    });
    markRepeats(markers);
    return { screenId, screen: screens.get(screenId), markers };
  });
}
