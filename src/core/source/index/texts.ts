import { distinct, remembered } from '../../lists';
import { viewKey, type Entry, type Mention } from '../syntax/outline';
import type { Graph, SourceUnit } from './graph';
import type { OutlinedFile } from './read-project';
import { lettersOf, nameKey, templateOf, type Template } from './spelling';
import { type TermKind, type TermTable } from './terms';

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

export function textOf(written: Written): string {
  return 'entry' in written ? written.entry.text : written.mention.value;
}

/** Every text, id and name of a project, looked up on demand. */
export class Texts {
  readonly #templateOf = remembered(templateOf);

  constructor(
    readonly terms: TermTable<OutlinedFile>,
    readonly graph: Graph,
  ) {}

  /** The texts that differ from this one at most in letter case, spacing and punctuation. */
  spelledLike(text: string): Written[] {
    return this.#withLetters(lettersOf(text));
  }

  /** The places that write exactly this text. */
  written(text: string): Written[] {
    return this.spelledLike(text).filter((source) => textOf(source) === text);
  }

  /** The texts with holes whose longest fixed part is in this folded text. */
  templatesWithin(text: string): { template: Template; source: Written }[] {
    return this.terms.templatesWithin(text).flatMap(({ file, part, isEntry }) => {
      const sources = isEntry ? this.#definitionAt(file, part) : this.#useAt(file, part);
      return sources.map((source) => ({ template: this.#templateOf(textOf(source)), source }));
    });
  }

  readonly definitions = remembered((key) =>
    this.#definitions('key', key).filter(({ entry }) => entry.key === key),
  );

  /** The files that define a key. Unlike `definitions`, it loads none of them. */
  filesDefining(key: string): OutlinedFile[] {
    return distinct(this.terms.find('key', key).map(({ file }) => file));
  }

  /** The places that write this name as a resource's, a constant's or a property's. */
  references(name: string): Use[] {
    return this.referencesLike(name).filter(({ mention }) => mention.value === name);
  }

  /** The same, in any of the spellings that `nameKey` joins. */
  readonly referencesLike = remembered((name) => this.#uses('name', nameKey(name)));

  /** The layouts' elements that have this id. */
  ids(id: string): Use[] {
    return this.#uses('id', viewKey(id)).filter(({ mention }) => mention.value === id);
  }

  /** Whether some layout has a view of this name. */
  hasView(name: string): boolean {
    return this.terms.find('id', viewKey(name)).length > 0;
  }

  /** The places that give the view of this name its text. */
  setters(name: string): Use[] {
    return this.#uses('setter', viewKey(name));
  }

  readonly #withLetters = remembered((letters): Written[] =>
    [...this.#uses('text', letters), ...this.#definitions('row', letters)].filter(
      (source) => lettersOf(textOf(source)) === letters,
    ),
  );

  #uses(kind: TermKind, term: string): Use[] {
    return this.terms.find(kind, term).flatMap(({ file, part }) => this.#useAt(file, part));
  }

  #definitions(kind: TermKind, term: string): Definition[] {
    return this.terms.find(kind, term).flatMap(({ file, part }) => this.#definitionAt(file, part));
  }

  #useAt(file: OutlinedFile, part: number): Use[] {
    const mention = file.outline.mentions[part];
    const unit = mention && this.graph.unitsOf(file)[mention.unit];
    return mention && unit ? [{ unit, mention }] : [];
  }

  #definitionAt(file: OutlinedFile, part: number): Definition[] {
    const entry = file.outline.entries[part];
    return entry ? [{ file, entry }] : [];
  }
}
