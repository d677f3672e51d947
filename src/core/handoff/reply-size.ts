import { shorten } from '../text';

/** Several clients cut or hide a reply not far above this many characters. */
export const LEAN_REPLY_LENGTH = 25_000;
/** It leaves room for the lines that say which page this is. */
const PAGE_LENGTH = LEAN_REPLY_LENGTH - 1000;

function cut(value: unknown, textLength: number, listLength: number): unknown {
  if (typeof value === 'string') return shorten(value, textLength);
  if (typeof value !== 'object' || value === null) return value;
  const inner = (each: unknown): unknown => cut(each, textLength, listLength);
  if (Array.isArray(value)) return value.slice(0, listLength).map(inner);
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, inner(each)]));
}

/**
 * A JSON value that fits, with its longest texts and lists cut if need be. It then begins with `truncated`.
 * @param note the value of `truncated`, which says how to get the rest
 */
export function fitJson(value: object, fits: (json: string) => boolean, note: string): object {
  if (fits(JSON.stringify(value))) return value;
  for (let length = 2 ** 17; ; length /= 2) {
    // Ids and paths stay whole for as long as lists can give way.
    const textLength = length > 8 ? Math.max(length, 256) : length * 16;
    const shorter = {
      truncated: note,
      ...(cut(value, textLength, Math.ceil(length / 32)) as object),
    };
    if (length === 1 || fits(JSON.stringify(shorter))) return shorter;
  }
}

/** A text in pages that join to the whole. Each ends at a blank line if one is near, or else at a line's end. */
export function pagesOf(text: string, length = PAGE_LENGTH): string[] {
  const pages: string[] = [];
  let rest = text;
  while (rest.length > length) {
    const head = rest.slice(0, length);
    const breaks = ['\n\n', '\n'].map((mark) => head.lastIndexOf(mark) + mark.length);
    const halvesEmoji = /[\ud800-\udbff]$/.test(head);
    const end = breaks.find((at) => at > length / 2) ?? length - Number(halvesEmoji);
    pages.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...pages, rest];
}

/** The line that begins each page of a long reply. */
export function pageLine(page: number, pages: number, call: string): string {
  const next = page < pages ? ` For the next, call ${call} with page: ${page + 1}.` : '';
  return `Page ${page} of ${pages}.${next}`;
}
