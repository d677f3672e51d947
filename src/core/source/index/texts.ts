import { ANY, NUMBER, type Entry, type Mention } from '../syntax/outline';
import { append, type Graph, type SourceUnit } from './graph';
import type { OutlinedFile } from './read-project';

export interface Use {
  unit: SourceUnit;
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
  const spaced = text.replace(/[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]+/g, ' ').trim();
  if (!/[\u00c0-\u1fff]|\u3099|\u309a/.test(spaced)) return spaced.toLowerCase();
  // Upper case turns ß into SS, and changes the accents of Greek and the dots of Turkish.
  return spaced
    .toUpperCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();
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
    for (const [file, units] of graph.unitsOf) {
      for (const mention of file.outline.mentions) {
        const unit = units[mention.unit];
        if (!unit) continue;
        const use = { unit, mention };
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

  /** The places that write this name as a resource's or a constant's. */
  references(name: string): Use[] {
    return this.#references.get(name) ?? [];
  }
}
