import { groupBy } from '../../lists';
import { isCapital } from '../languages/words';
import type { Call, Mention, Unit } from '../syntax/outline';
import type { OutlinedFile } from './read-project';

/** A unit in its file, tied to the units that it uses and that use it. */
export class SourceUnit {
  readonly name: string;
  readonly owner: string | undefined;
  readonly draws: boolean;
  readonly line: number;
  readonly parameters: string[];
  // A screen reaches few of a project's units, so their links are made on first use.
  #uses: SourceUnit[] | undefined;
  #usedBy: SourceUnit[] | undefined;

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
    return SCREEN.test(this.name);
  }

  get uses(): SourceUnit[] {
    return (this.#uses ??= this.graph.usedIn(this));
  }

  get usedBy(): SourceUnit[] {
    return (this.#usedBy ??= this.graph.usersOf(this));
  }
}

/** A name with more definitions than this, such as `toString`, says nothing about which is meant. */
const MAX_DEFINITIONS = 4;
const SCREEN = /(Screen|Page|Route|Activity|Fragment|Dialog|Sheet)$/;

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** `ItemRowBinding` is the class generated for `layout/item_row`. */
function layoutOfBinding(name: string): string {
  return `layout/${name
    .slice(0, -7)
    .replace(/(?<=.)[A-Z]/g, '_$&')
    .toLowerCase()}`;
}

function nearestOf(units: SourceUnit[], from: SourceUnit): SourceUnit[] {
  const folder = (unit: SourceUnit): string => unit.file.path.replace(/[^/]*$/, '');
  const nearness = units.map((unit) => {
    const path = folder(unit);
    return path.lastIndexOf('/', sharedPrefix(path, from.file.path) - 1);
  });
  const nearest = Math.max(...nearness);
  return units.filter((_, index) => nearness[index] === nearest);
}

/** Who uses whom. A name with several definitions means the file's own, an imported one, or the nearest. */
export class Graph {
  readonly unitsOf = new Map<OutlinedFile, SourceUnit[]>();
  readonly #byName = new Map<string, SourceUnit[]>();

  /** The units that write each name. */
  readonly #naming = new Map<string, SourceUnit[]>();
  readonly #parts = new Map<string, SourceUnit[]>();

  constructor(files: OutlinedFile[]) {
    for (const file of files) {
      const families = new Map<string | undefined, SourceUnit[]>();
      const classes = new Set(file.outline.units.map((unit) => unit.owner));
      const units = file.outline.units.map((declared, index) => {
        const name = classes.has(declared.name) ? declared.name : declared.owner;
        const family = families.get(name) ?? [];
        const unit = new SourceUnit(this, file, declared, index, family);
        families.set(name, family);
        family.push(unit);
        append(this.#byName, unit.name, unit);
        if (declared.partOf) append(this.#parts, declared.partOf, unit);
        return unit;
      });
      this.unitsOf.set(file, units);
    }
    for (const units of this.unitsOf.values()) {
      for (const unit of units)
        for (const name of unit.declared.uses) append(this.#naming, this.#meaning(name), unit);
    }
  }

  #meaning(name: string): string {
    return name.endsWith('Binding') && !this.#byName.has(name) ? layoutOfBinding(name) : name;
  }

  usedIn(unit: SourceUnit): SourceUnit[] {
    const named = unit.declared.uses.flatMap((name) => this.definitions(name, unit));
    return [...named, ...(this.#parts.get(unit.name) ?? [])].filter((used) => used !== unit);
  }

  usersOf(unit: SourceUnit): SourceUnit[] {
    const { name, declared } = unit;
    if (declared.partOf) return this.named(declared.partOf);
    const isUnique = this.named(name).length === 1;
    return (this.#naming.get(name) ?? []).filter(
      (user) => user !== unit && (isUnique || this.definitions(name, user).includes(unit)),
    );
  }

  /** The units that write a name, whether or not the project declares it. */
  naming(name: string): SourceUnit[] {
    return this.#naming.get(name) ?? [];
  }

  named(name: string): SourceUnit[] {
    return this.#byName.get(name) ?? [];
  }

  /** What a name means when it is written in `from`. */
  definitions(name: string, from: SourceUnit): SourceUnit[] {
    const all = this.#byName.get(this.#meaning(name));
    if (!all || all.length === 1) return all ?? [];
    // In a huge project a common name has thousands of definitions, and the file's own are few.
    const own = this.unitsOf.get(from.file) ?? [];
    const local =
      own.length < all.length
        ? own.filter((unit) => unit.name === name)
        : all.filter((unit) => unit.file === from.file);
    if (local.length > 0) return local.slice(0, MAX_DEFINITIONS);
    if (all.length <= 200) {
      const { imports = [] } = from.file.outline;
      const imported = all.filter(({ file }) => imports.some((piece) => file.path.includes(piece)));
      if (imported.length > 0 && imported.length <= MAX_DEFINITIONS) return imported;
    }
    if (all.length <= MAX_DEFINITIONS) return isCapital(name) ? nearestOf(all, from) : all;
    if (!/^[A-Z]|\//.test(name) || all.length > 200) return [];
    return nearestOf(all, from).slice(0, MAX_DEFINITIONS);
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
    if (!this.#byName.has(call.name)) return undefined;
    let best: SourceUnit | undefined;
    const nearness = (unit: SourceUnit): number => sharedPrefix(unit.file.path, from.file.path);
    for (const unit of this.definitions(call.name, from)) {
      if (unit.draws && unit !== from && (!best || nearness(unit) > nearness(best))) best = unit;
    }
    return best;
  }
}

const byUnit = new WeakMap<object, Map<number, unknown[]>>();

function partOf<Part extends { unit: number }>(parts: Part[], unit: number): Part[] {
  if (!byUnit.has(parts))
    byUnit.set(
      parts,
      groupBy(parts, (part) => part.unit),
    );
  return (byUnit.get(parts)?.get(unit) ?? []) as Part[];
}

/** A place's calls, in the order written. */
export function callsOf({ file, index }: SourceUnit): Call[] {
  return partOf(file.outline.calls, index);
}

export function mentionsOf({ file, index }: SourceUnit): Mention[] {
  return partOf(file.outline.mentions, index);
}
