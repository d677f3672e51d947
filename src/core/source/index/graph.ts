import { groupBy } from '../../lists';
import { isCapital } from '../languages/words';
import type { Call, Mention, Unit } from '../outline';
import type { OutlinedFile } from './read-project';

/** A unit in its file, tied to the units that it uses and that use it. */
export interface Place {
  file: OutlinedFile;
  unit: Unit;
  /** Its position among its file's units. */
  index: number;
  /** By its name it fills a window. */
  isScreen: boolean;
  /** The units of its class, or of its file if it has none. */
  family: Place[];
  uses: Place[];
  usedBy: Place[];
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
  readonly placesOf = new Map<OutlinedFile, Place[]>();
  readonly #byName = new Map<string, Place[]>();

  constructor(files: OutlinedFile[]) {
    for (const file of files) {
      const families = new Map<string | undefined, Place[]>();
      const classes = new Set(file.outline.units.map((unit) => unit.owner));
      const places = file.outline.units.map((unit, index) => {
        const name = classes.has(unit.name) ? unit.name : unit.owner;
        const family = families.get(name) ?? [];
        const place: Place = {
          file,
          unit,
          index,
          isScreen: SCREEN.test(unit.name),
          family,
          uses: [],
          usedBy: [],
        };
        families.set(name, family);
        family.push(place);
        append(this.#byName, unit.name, place);
        return place;
      });
      this.placesOf.set(file, places);
    }

    for (const places of this.placesOf.values()) {
      for (const place of places) {
        for (const name of place.unit.uses) {
          for (const used of this.definitions(name, place)) {
            if (used === place) continue;
            place.uses.push(used);
            used.usedBy.push(place);
          }
        }
      }
    }
  }

  named(name: string): Place[] {
    return this.#byName.get(name) ?? [];
  }

  /** What a name means when it is written in `from`. */
  definitions(name: string, from: Place): Place[] {
    const all = this.#byName.get(
      name.endsWith('Binding') && !this.#byName.has(name) ? layoutOfBinding(name) : name,
    );
    if (!all || all.length === 1) return all ?? [];
    // In a huge project a common name has thousands of definitions, and the file's own are few.
    const own = this.placesOf.get(from.file) ?? [];
    const local =
      own.length < all.length
        ? own.filter((place) => place.unit.name === name)
        : all.filter((place) => place.file === from.file);
    if (local.length > 0) return local.slice(0, MAX_DEFINITIONS);
    if (all.length <= 200 && isCapital(name)) {
      const { imports = [] } = from.file.outline;
      const imported = all.filter(({ file }) => imports.some((piece) => file.path.includes(piece)));
      if (imported.length > 0 && imported.length <= MAX_DEFINITIONS) return imported;
    }
    if (all.length <= MAX_DEFINITIONS) return all;
    if (!/^[A-Z]|\//.test(name) || all.length > 200) return [];
    const nearness = all.map((place) => sharedPrefix(place.file.path, from.file.path));
    const nearest = Math.max(...nearness);
    return all.filter((_, index) => nearness[index] === nearest).slice(0, MAX_DEFINITIONS);
  }

  /** The property that a datum fills. An enum's entry takes the parameters of its enum. */
  fieldOf({ field, maker, position = 0 }: Mention, from: Place): string | undefined {
    if (field || !maker) return field;
    const named = this.definitions(maker, from);
    const makers = named.length > 0 ? named : this.definitions(from.unit.owner ?? '', from);
    return makers.find(({ unit }) => !unit.draws && unit.parameters.length > 0)?.unit.parameters[
      position
    ];
  }

  /** The project's own component that a call draws, if it is one. */
  component(call: Call, from: Place): Place | undefined {
    if (!this.#byName.has(call.name)) return undefined;
    let best: Place | undefined;
    const nearness = (place: Place): number => sharedPrefix(place.file.path, from.file.path);
    for (const place of this.definitions(call.name, from)) {
      if (place.unit.draws && place !== from && (!best || nearness(place) > nearness(best)))
        best = place;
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
export function callsOf({ file, index }: Place): Call[] {
  return partOf(file.outline.calls, index);
}

export function mentionsOf({ file, index }: Place): Mention[] {
  return partOf(file.outline.mentions, index);
}
