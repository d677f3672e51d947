import { remembered } from '../../lists';
import { viewKey, type Outline } from '../syntax/outline';
import { hasHoles, lettersOf, longestPart, nameKey } from './spelling';

/** Of a mention: its text, name, id or view. Of an entry: its text or key. Of a unit: its name, a name in it, its class. */
const KINDS = { text: 1, name: 2, id: 3, setter: 4, row: 5, key: 6, unit: 7, use: 8, partOf: 9 };
export type TermKind = keyof typeof KINDS;

/**
 * What a file can be looked up by. It is cached beside the outline, so that linking a project reads
 * no outline, and a screen reads only those of the files that it touches.
 */
export interface FileTerms {
  /** Pairs of a term's hash and the position of the mention, entry or unit that has it. */
  pairs: Int32Array;
  /** The longest fixed part of each text with holes, and its mention's position, or the complement of its entry's. */
  templates: string[];
  templateParts: number[];
}

/** FNV-1a. */
function hashOf(kind: TermKind, term: string): number {
  let hash = Math.imul(0x811c9dc5 ^ KINDS[kind], 0x01000193);
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

/** `ItemRowBinding` is the class generated for `layout/item_row`. */
export function layoutOfBinding(name: string): string | undefined {
  if (!name.endsWith('Binding')) return undefined;
  const words = name.slice(0, -'Binding'.length).replace(/(?<=.)[A-Z]/g, '_$&');
  return `layout/${words.toLowerCase()}`;
}

// Names recur in file after file.
const nameHash = remembered((name) => hashOf('name', nameKey(name)));
const useHashes = remembered((name) => {
  const layout = layoutOfBinding(name);
  return { own: hashOf('use', name), layout: layout ? hashOf('use', layout) : undefined };
});

export function termsOf({ mentions, entries, units }: Outline): FileTerms {
  const pairs: number[] = [];
  const templates: string[] = [];
  const templateParts: number[] = [];
  function addText(kind: TermKind, text: string, part: number): void {
    pairs.push(hashOf(kind, lettersOf(text)), part);
    if (!hasHoles(text)) return;
    const longest = longestPart(text);
    if (!longest.trim()) return;
    templates.push(longest);
    templateParts.push(kind === 'row' ? ~part : part);
  }

  mentions.forEach(({ kind, value }, part) => {
    if (kind === 'text') addText('text', value, part);
    else if (kind === 'id' || kind === 'setter') pairs.push(hashOf(kind, viewKey(value)), part);
    else pairs.push(nameHash(value), part);
  });
  entries.forEach(({ kind, key, text }, part) => {
    pairs.push(hashOf('key', key), part);
    if (kind !== 'value') addText('row', text, part);
  });
  units.forEach(({ name, uses, partOf }, part) => {
    pairs.push(hashOf('unit', name), part);
    if (partOf) pairs.push(hashOf('partOf', partOf), part);
    for (const used of uses) {
      const { own, layout } = useHashes(used);
      pairs.push(own, part);
      if (layout !== undefined) pairs.push(layout, part);
    }
  });
  return { pairs: new Int32Array(pairs), templates, templateParts };
}

/** A hash table over the terms of all files. It is typed arrays, because a Map of as many strings takes 20 times as long to fill. */
export class TermTable<File extends { outline: Outline; terms?: FileTerms }> {
  readonly #terms: FileTerms[];
  /** For each bucket its first slot, and for each slot the next, counted from 1. */
  readonly #first: Int32Array;
  readonly #next: Int32Array;
  readonly #pairs: Int32Array;
  readonly #fileOf: Int32Array;

  constructor(readonly files: File[]) {
    this.#terms = files.map(({ terms, outline }) => terms ?? termsOf(outline));
    const count = this.#terms.reduce((sum, { pairs }) => sum + pairs.length / 2, 0);
    const pairs = (this.#pairs = new Int32Array(2 * count));
    const fileOf = (this.#fileOf = new Int32Array(count));
    const next = (this.#next = new Int32Array(count));
    const first = (this.#first = new Int32Array(count + 1));
    let filled = 0;
    this.#terms.forEach((terms, file) => {
      pairs.set(terms.pairs, 2 * filled);
      fileOf.fill(file, filled, (filled += terms.pairs.length / 2));
    });
    for (let slot = count - 1; slot >= 0; slot--) {
      const bucket = ((pairs[2 * slot] ?? 0) >>> 2) % first.length;
      next[slot] = first[bucket] ?? 0;
      first[bucket] = slot + 1;
    }
  }

  /** The parts that have a term, in the order of the files, and very rarely one with the same hash. */
  find(kind: TermKind, term: string): { file: File; part: number }[] {
    const hash = hashOf(kind, term);
    const found = [];
    for (
      let slot = this.#first[(hash >>> 2) % this.#first.length];
      slot;
      slot = this.#next[slot - 1]
    ) {
      const file = this.files[this.#fileOf[slot - 1] ?? 0];
      if (file && this.#pairs[2 * slot - 2] === hash)
        found.push({ file, part: this.#pairs[2 * slot - 1] ?? 0 });
    }
    return found;
  }

  templatesWithin(text: string): { file: File; part: number; isEntry: boolean }[] {
    const found: { file: File; part: number; isEntry: boolean }[] = [];
    const { length } = text;
    this.#terms.forEach(({ templates, templateParts }, index) => {
      for (let at = 0; at < templates.length; at++) {
        const fixed = templates[at] ?? '';
        if (fixed.length > length || !text.includes(fixed)) continue;
        const file = this.files[index];
        const part = templateParts[at] ?? 0;
        if (file) found.push({ file, part: part < 0 ? ~part : part, isEntry: part < 0 });
      }
    });
    return found;
  }
}
