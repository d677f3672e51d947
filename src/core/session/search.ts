import { marksInWords } from '../marks/request-text';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import { itemLabel } from './wording';

/** Without case and accents. */
function plain(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/**
 * The items that hold every word of the query in their comment, marks, element, screen name,
 * thread or source file. A number, with or without "#", also finds the item that has it.
 */
export function searchItems({ items, screens }: Session, query: string): Item[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  const byId = new Map(screens.map((screen) => [screen.screenId, screen]));
  return items.filter((item) => {
    const thread = item.thread?.map(({ text }) => text) ?? [];
    const screen = byId.get(item.screenId);
    const about = [
      itemLabel(item),
      screen?.displayName,
      item.sourceCandidates[0]?.file,
      ...marksInWords(item, screen),
    ];
    const text = plain([item.comment, item.agentSummary, ...thread, ...about].join(' '));
    const number = String(item.sequenceNumber);
    return words.every((word) => text.includes(word) || word.replace(/^#/, '') === number);
  });
}
