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
}

export const HOLES = new RegExp(`[${ANY}${NUMBER}]+`, 'g');
const SPACES = /[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]+/g;
// eslint-disable-next-line no-control-regex -- holes are control characters
const PUNCTUATION = /[\x00-/:-@[-`{-\xbf\u2000-\u206f\u3000-\u3002\uff01-\uff0f\uff1a-\uff1f]+/g;

function lowerCase(text: string): string {
  if (!/[\u00c0-\u1fff]|\u3099|\u309a/.test(text)) return text.toLowerCase();
  // Upper case turns ß into SS, and changes the accents of Greek and the dots of Turkish.
  return text
    .toUpperCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();
}

/** Letter case and spacing are the theme's business, and direction marks are invisible. */
export function fold(text: string): string {
  return lowerCase(text.replace(SPACES, ' ').trim());
}

/** What is left of a text however it is set: its letters and digits, in lower case. */
export function lettersOf(text: string): string {
  return lowerCase(text.replace(PUNCTUATION, '')) || text.trim();
}

/** Generators turn the key `sign_in` into the member `signIn`. */
export function nameKey(name: string): string {
  return (/[_.-]/.test(name) ? name.replace(/[_.-]/g, '') : name).toLowerCase();
}

export function textOf(written: Written): string {
  return 'entry' in written ? written.entry.text : written.mention.value;
}

export function hasHoles(text: string): boolean {
  return text.includes(ANY) || text.includes(NUMBER);
}

export function templateOf(written: string): Template {
  const text = fold(written);
  const parts = text.split(HOLES);
  const longest = parts.reduce((a, b) => (b.length > a.length ? b : a));
  return { parts, longest, numeric: (text.match(HOLES) ?? []).map((hole) => !hole.includes(ANY)) };
}

/** Every text, id and name of a project, ready to be looked up. */
export class Texts {
  /** By the text as it is written. */
  readonly written = new Map<string, Written[]>();
  readonly ids = new Map<string, Use[]>();
  /** The places that give a view its text, by `viewKey`. */
  readonly setters = new Map<string, Use[]>();
  readonly definitions = new Map<string, Definition[]>();
  readonly #names = new Map<string, Use[]>();
  readonly #spellings = new Map<string, string[]>();
  readonly #byLetters = new Map<string, string[]>();
  readonly templates: { template: Template; sources: Written[] }[] = [];

  constructor(graph: Graph) {
    for (const [file, units] of graph.unitsOf) {
      for (const mention of file.outline.mentions) {
        const unit = units[mention.unit];
        if (unit) append(this.#mapFor(mention), mention.value, { unit, mention });
      }
      for (const entry of file.outline.entries) {
        const definition = { file, entry };
        append(this.definitions, entry.key, definition);
        if (entry.kind !== 'value') append(this.written, entry.text, definition);
      }
    }
    for (const name of this.#names.keys()) append(this.#spellings, nameKey(name), name);
    for (const [text, sources] of this.written) {
      append(this.#byLetters, lettersOf(text), text);
      if (hasHoles(text)) this.templates.push({ template: templateOf(text), sources });
    }
  }

  #mapFor({ kind }: Mention): Map<string, Written[]> {
    if (kind === 'text') return this.written;
    return kind === 'id' ? this.ids : kind === 'setter' ? this.setters : this.#names;
  }

  /** The texts that differ from this one at most in letter case, spacing and punctuation. */
  spelledLike(text: string): string[] {
    return this.#byLetters.get(lettersOf(text)) ?? [];
  }

  /** The places that write this name as a resource's, a constant's or a property's. */
  references(name: string): Use[] {
    return this.#names.get(name) ?? [];
  }

  /** The same, in any of the spellings that `nameKey` joins. */
  referencesLike(name: string): Use[] {
    return (this.#spellings.get(nameKey(name)) ?? []).flatMap((each) => this.references(each));
  }
}
