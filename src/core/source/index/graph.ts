import { groupBy } from '../../lists';
import { isCapital } from '../languages/words';
import type { Call, Mention, Unit } from '../syntax/outline';
import type { OutlinedFile } from './read-project';

/** A unit in its file, tied to the units that it uses and that use it. */
export interface SourceUnit extends Omit<Unit, 'uses'> {
  file: OutlinedFile;
  /** The names that it uses, as written. */
  names: string[];
  /** Its position among its file's units. */
  index: number;
  /** By its name it fills a window. */
  isScreen: boolean;
  /** The units of its class, or of its file if it has none. */
  family: SourceUnit[];
  uses: SourceUnit[];
  usedBy: SourceUnit[];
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

/** Who uses whom. A name with several definitions means the file's own, an imported one, or the nearest. */
export class Graph {
  readonly unitsOf = new Map<OutlinedFile, SourceUnit[]>();
  readonly #byName = new Map<string, SourceUnit[]>();

  constructor(files: OutlinedFile[]) {
    for (const file of files) {
      const families = new Map<string | undefined, SourceUnit[]>();
      const classes = new Set(file.outline.units.map((unit) => unit.owner));
      const units = file.outline.units.map((declared, index) => {
        const name = classes.has(declared.name) ? declared.name : declared.owner;
        const family = families.get(name) ?? [];
        const unit: SourceUnit = {
          file,
          name: declared.name,
          owner: declared.owner,
          draws: declared.draws,
          line: declared.line,
          parameters: declared.parameters,
          names: declared.uses,
          index,
          isScreen: SCREEN.test(declared.name),
          family,
          uses: [],
          usedBy: [],
        };
        families.set(name, family);
        family.push(unit);
        append(this.#byName, unit.name, unit);
        return unit;
      });
      this.unitsOf.set(file, units);
    }

    for (const units of this.unitsOf.values()) {
      for (const unit of units) {
        for (const name of unit.names) {
          for (const used of this.definitions(name, unit)) {
            if (used === unit) continue;
            unit.uses.push(used);
            used.usedBy.push(unit);
          }
        }
      }
    }
  }

  named(name: string): SourceUnit[] {
    return this.#byName.get(name) ?? [];
  }

  /** What a name means when it is written in `from`. */
  definitions(name: string, from: SourceUnit): SourceUnit[] {
    const all = this.#byName.get(
      name.endsWith('Binding') && !this.#byName.has(name) ? layoutOfBinding(name) : name,
    );
    if (!all || all.length === 1) return all ?? [];
    // In a huge project a common name has thousands of definitions, and the file's own are few.
    const own = this.unitsOf.get(from.file) ?? [];
    const local =
      own.length < all.length
        ? own.filter((unit) => unit.name === name)
        : all.filter((unit) => unit.file === from.file);
    if (local.length > 0) return local.slice(0, MAX_DEFINITIONS);
    if (all.length <= 200 && isCapital(name)) {
      const { imports = [] } = from.file.outline;
      const imported = all.filter(({ file }) => imports.some((piece) => file.path.includes(piece)));
      if (imported.length > 0 && imported.length <= MAX_DEFINITIONS) return imported;
    }
    if (all.length <= MAX_DEFINITIONS) return all;
    if (!/^[A-Z]|\//.test(name) || all.length > 200) return [];
    const nearness = all.map((unit) => sharedPrefix(unit.file.path, from.file.path));
    const nearest = Math.max(...nearness);
    return all.filter((_, index) => nearness[index] === nearest).slice(0, MAX_DEFINITIONS);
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
