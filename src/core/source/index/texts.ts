import { ANY, NUMBER, type Entry, type Mention } from '../outline';
import { append, type Graph, type Place } from './graph';
import type { OutlinedFile } from './read-project';

export interface Use {
  place: Place;
  mention: Mention;
}

export interface Definition {
  file: OutlinedFile;
  entry: Entry;
}

/** A text as the source has it: written in place, or under a key. */
export type Written = Use | Definition;

export interface Template {
  /** The fixed parts, folded, with a hole between each two. */
  parts: string[];
  numeric: boolean[];
  longest: string;
  sources: Written[];
}

const HOLES = new RegExp(`[${ANY}${NUMBER}]+`, 'g');

/** Letter case and spacing are the theme's business, and direction marks are invisible. */
export function fold(text: string): string {
  return text
    .replace(/[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]+/g, ' ')
    .trim()
    .toLowerCase()
    .normalize();
}

export function textOf(written: Written): string {
  return 'entry' in written ? written.entry.text : written.mention.value;
}

/** Every text of a project, ready to be looked up by what the screen shows. */
export class Texts {
  readonly exact = new Map<string, Written[]>();
  readonly templates = new Map<string, Template>();
  readonly ids = new Map<string, Use[]>();
  readonly definitions = new Map<string, Definition[]>();
  readonly #references = new Map<string, Use[]>();

  constructor(graph: Graph) {
    for (const [file, places] of graph.placesOf) {
      for (const mention of file.outline.mentions) {
        const place = places[mention.unit];
        if (!place) continue;
        const use = { place, mention };
        if (mention.kind === 'text') this.#add(use);
        else append(mention.kind === 'id' ? this.ids : this.#references, mention.value, use);
      }
      for (const entry of file.outline.entries) {
        const definition = { file, entry };
        append(this.definitions, entry.key, definition);
        if (entry.kind === 'resource' || entry.kind === 'constant') this.#add(definition);
      }
    }
  }

  #add(written: Written): void {
    const text = fold(textOf(written));
    if (!text.includes(ANY) && !text.includes(NUMBER)) return append(this.exact, text, written);
    let template = this.templates.get(text);
    if (!template) {
      const parts = text.split(HOLES);
      const longest = parts.reduce((a, b) => (b.length > a.length ? b : a));
      if (!longest.trim()) return;
      const numeric = (text.match(HOLES) ?? []).map((hole) => !hole.includes(ANY));
      this.templates.set(text, (template = { parts, numeric, longest, sources: [] }));
    }
    template.sources.push(written);
  }

  /** The places that name a table's key or a constant. */
  usesOf({ file, entry }: Definition, depth = 0): Use[] {
    const { key, owner, kind } = entry;
    if (kind === 'constant') {
      return (this.#references.get(key) ?? []).filter(({ place, mention: { qualifier, kind } }) =>
        qualifier
          ? qualifier === owner || kind === 'resource' || !owner
          : !owner || place.file === file,
      );
    }

    const named = (name: string): Use[] => this.#references.get(name) ?? [];
    if (file.path.endsWith('.xml')) {
      // An array's item, or an alias, refers to another string.
      const aliases = depth > 0 ? [] : (this.exact.get(fold(`@string/${key}`)) ?? []);
      return [
        ...named(key).filter(({ mention }) => !mention.qualifier),
        ...aliases.flatMap((alias) => ('entry' in alias ? this.usesOf(alias, depth + 1) : [])),
      ];
    }
    // A JSON table is named by a string, with or without its namespace, or by generated members.
    const path = key.split('.');
    const namespace = /([^/]+)\.\w+$/.exec(file.path)?.[1];
    const spellings = [
      key,
      `${namespace}:${key}`,
      `${namespace}.${key}`,
      ...path.slice(1, 3).map((_, n) => path.slice(n + 1).join('.')),
    ];
    const quoted = spellings
      .flatMap((spelling) => this.exact.get(fold(spelling)) ?? [])
      .filter(
        (written): written is Use =>
          'mention' in written && spellings.includes(written.mention.value),
      );
    return [...new Set([...quoted, ...named(path.join('_')), ...named(path.at(-1) ?? key)])].filter(
      ({ place }) => !place.file.path.endsWith('.xml') && place.file !== file,
    );
  }
}
