import { remembered } from '../../lists';
import { isCapital } from '../languages/words';
import type { Call, Mention, Unit } from '../syntax/outline';
import type { OutlinedFile } from './read-project';
import { layoutOfBinding, type TermTable } from './terms';

/** A unit by its position in a file. */
interface Part {
  file: OutlinedFile;
  part: number;
}

/** A unit in its file, tied to the units that it uses and that use it. */
export class SourceUnit {
  readonly name: string;
  readonly owner: string | undefined;
  readonly draws: boolean;
  readonly line: number;
  readonly parameters: string[];
  /** For a walk over the graph to note where it keeps this unit. It may be left from another walk. */
  mark = 0;
  // A screen reaches few of a project's units, so their links are made on first use.
  #uses: SourceUnit[] | undefined;
  #usedBy: SourceUnit[] | undefined;
  #usesByKind: { screens: SourceUnit[]; others: SourceUnit[] } | undefined;
  #isScreen: boolean | undefined;

  /**
   * @param index its position among its file's units
   * @param family the units of its class, or of its file if it has none
   */
  constructor(
    readonly graph: Graph,
    readonly file: OutlinedFile,
    readonly declared: Unit,
    readonly index: number,
    readonly family: SourceUnit[],
  ) {
    this.name = declared.name;
    this.owner = declared.owner;
    this.draws = declared.draws;
    this.line = declared.line;
    this.parameters = declared.parameters;
  }

  /** By its name it fills a window. */
  get isScreen(): boolean {
    return (this.#isScreen ??= SCREEN.test(this.name));
  }

  get uses(): SourceUnit[] {
    return (this.#uses ??= this.graph.usedIn(this));
  }

  get usesByKind(): { screens: SourceUnit[]; others: SourceUnit[] } {
    return (this.#usesByKind ??= {
      screens: this.uses.filter((used) => used.isScreen),
      others: this.uses.filter((used) => !used.isScreen),
    });
  }

  get usedBy(): SourceUnit[] {
    return (this.#usedBy ??= this.graph.usersOf(this));
  }
}

/** A name with more definitions than this, such as `toString`, says nothing about which is meant. */
const MAX_DEFINITIONS = 4;
/** Nor is one chosen among more than this many classes, or methods. */
const MAX_CHOICES = 200;
const MAX_METHODS = 12;
const SCREEN = /(Screen|Page|Route|Activity|Fragment|Dialog|Sheet)$/;

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

function nearestOf(units: Part[], from: OutlinedFile): Part[] {
  const nearness = units.map(({ file: { path } }) =>
    path.lastIndexOf('/', sharedPrefix(path, from.path) - 1),
  );
  const nearest = Math.max(...nearness);
  return units.filter((_, index) => nearness[index] === nearest);
}

/** Who uses whom. A name with several definitions means the file's own, an imported one, or the nearest. */
export class Graph {
  readonly #units = new Map<OutlinedFile, SourceUnit[]>();
  readonly #meanings = new Map<OutlinedFile, Map<string, SourceUnit[]>>();
  /** Where each name is declared. Choosing among these takes their paths only, and loads no outline. */
  readonly #declared = remembered((name) => {
    const found = this.terms.find('unit', name);
    const layout = found.length === 0 && layoutOfBinding(name);
    return layout ? this.terms.find('unit', layout) : found;
  });

  /** Of those, the ones with a piece of an import in their path. Many files import the same. */
  readonly #declaredUnder = remembered((name) =>
    remembered((piece) => this.#declared(name).filter(({ file }) => file.path.includes(piece))),
  );
  readonly #sole = remembered((name) => {
    const all = this.#declared(name);
    return all.length <= 1 && this.#at(all);
  });

  constructor(readonly terms: TermTable<OutlinedFile>) {}

  unitsOf(file: OutlinedFile): SourceUnit[] {
    let units = this.#units.get(file);
    if (!units) {
      const families = new Map<string | undefined, SourceUnit[]>();
      const classes = new Set(file.outline.units.map((unit) => unit.owner));
      units = file.outline.units.map((declared, index) => {
        const name = classes.has(declared.name) ? declared.name : declared.owner;
        const family = families.get(name) ?? [];
        const unit = new SourceUnit(this, file, declared, index, family);
        families.set(name, family);
        family.push(unit);
        return unit;
      });
      this.#units.set(file, units);
    }
    return units;
  }

  #at(parts: Part[]): SourceUnit[] {
    const units: SourceUnit[] = [];
    for (const { file, part } of parts) {
      const unit = this.unitsOf(file)[part];
      if (unit) units.push(unit);
    }
    return units;
  }

  named(name: string): SourceUnit[] {
    return this.#at(this.terms.find('unit', name)).filter((unit) => unit.name === name);
  }

  /** The units whose code has this name in it, whatever it means there. */
  naming(name: string): SourceUnit[] {
    return this.#at(this.terms.find('use', name));
  }

  usedIn(unit: SourceUnit): SourceUnit[] {
    const used: SourceUnit[] = [];
    const add = (each: SourceUnit): void => void (each !== unit && used.push(each));
    for (const name of unit.declared.uses) this.definitions(name, unit).forEach(add);
    this.#at(this.terms.find('partOf', unit.name)).forEach(add);
    return used;
  }

  usersOf(unit: SourceUnit): SourceUnit[] {
    const { name, declared, file, index } = unit;
    if (declared.partOf) return this.named(declared.partOf);
    const all = this.#declared(name);
    const isThis = (each: Part): boolean => each.file === file && each.part === index;
    // The users of one file come in a row, and the name means the same to them all.
    let asked: OutlinedFile | undefined;
    let isMeant = false;
    const means = (user: Part): boolean => {
      if (user.file !== asked) {
        asked = user.file;
        isMeant =
          (asked === file || all.length <= MAX_CHOICES) && this.#meant(name, asked).some(isThis);
      }
      return isMeant;
    };
    return this.#at(this.terms.find('use', name).filter(means)).filter((user) => user !== unit);
  }

  /** What a name means when it is written in `from`. */
  definitions(name: string, { file }: SourceUnit): SourceUnit[] {
    // Most names are a library's, or mean the same in every file.
    const sole = this.#sole(name);
    if (sole) return sole;
    let known = this.#meanings.get(file);
    if (!known) this.#meanings.set(file, (known = new Map()));
    let units = known.get(name);
    if (!units) known.set(name, (units = this.#at(this.#meant(name, file))));
    return units;
  }

  #meant(name: string, from: OutlinedFile): Part[] {
    const all = this.#declared(name);
    if (all.length <= 1) return all;
    // In a huge project a common name has thousands of definitions, and the file's own are few.
    const local =
      all.length > MAX_CHOICES
        ? from.outline.units.flatMap((unit, part) =>
            unit.name === name ? [{ file: from, part }] : [],
          )
        : all.filter(({ file }) => file === from);
    if (local.length > 0 || all.length > MAX_CHOICES) return local.slice(0, MAX_DEFINITIONS);
    const isType = isCapital(name) || name.includes('/');
    const imports = isType || all.length <= MAX_METHODS ? (from.outline.imports ?? []) : [];
    const imported = imports.length > 0 ? this.#imported(name, imports) : [];
    if (imported.length > 0 && imported.length <= MAX_DEFINITIONS) return imported;
    if (all.length <= MAX_DEFINITIONS) return isCapital(name) ? nearestOf(all, from) : all;
    return isType ? nearestOf(all, from).slice(0, MAX_DEFINITIONS) : [];
  }

  #imported(name: string, imports: string[]): Part[] {
    const under = this.#declaredUnder(name);
    const found: Part[] = [];
    for (const piece of imports) {
      const parts = under(piece);
      if (parts.length > 0) found.push(...parts);
    }
    return found.length > 1 ? this.#declared(name).filter((each) => found.includes(each)) : found;
  }

  /** The property that a datum fills. An enum's entry takes the parameters of its enum. */
  fieldOf({ field, maker, position = 0 }: Mention, from: SourceUnit): string | undefined {
    if (field || !maker) return field;
    const named = this.definitions(maker, from);
    const makers = named.length > 0 ? named : this.definitions(from.owner ?? '', from);
    return makers.find((unit) => !unit.draws && unit.parameters.length > 0)?.parameters[position];
  }

  /** The project's own component that a call draws, if it is one. */
  component(call: Call, from: SourceUnit): SourceUnit | undefined {
    let best: SourceUnit | undefined;
    const nearness = (unit: SourceUnit): number => sharedPrefix(unit.file.path, from.file.path);
    for (const unit of this.definitions(call.name, from)) {
      if (unit.draws && unit !== from && (!best || nearness(unit) > nearness(best))) best = unit;
    }
    return best;
  }
}

const callsByUnit = new WeakMap<SourceUnit, Call[]>();
const mentionsByUnit = new WeakMap<SourceUnit, Mention[]>();

function partsOf<T extends { unit: number }>(
  unit: SourceUnit,
  parts: T[],
  known: WeakMap<SourceUnit, T[]>,
): T[] {
  let own = known.get(unit);
  if (!own) known.set(unit, (own = parts.filter((part) => part.unit === unit.index)));
  return own;
}

/** A unit's calls, in the order written. */
export function callsOf(unit: SourceUnit): Call[] {
  return partsOf(unit, unit.file.outline.calls, callsByUnit);
}

export function mentionsOf(unit: SourceUnit): Mention[] {
  return partsOf(unit, unit.file.outline.mentions, mentionsByUnit);
}
