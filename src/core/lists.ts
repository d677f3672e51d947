/** `Map.groupBy`, which Node 20 lacks. Groups keep the order of their first member. */
export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

export function sameMembers<T>(a: T[], b: T[]): boolean {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}

/** A function that gives back the list from its last call, for as long as the members are the same. */
export function steadyList<T>(): (list: T[]) => T[] {
  let last: T[] = [];
  return (list) => (sameMembers(last, list) ? last : (last = list));
}

/** The entries that are there, for lists written as `[condition && entry, ...]`. */
export function present<T>(values: (T | false | 0 | '' | undefined)[]): T[] {
  return values.filter(Boolean) as T[];
}

/** The first value with the lowest cost. */
export function minBy<T>(values: Iterable<T>, costOf: (value: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const value of values) {
    const cost = costOf(value);
    if (cost < lowest) {
      best = value;
      lowest = cost;
    }
  }
  return best;
}

/** Computes the value for each key once. */
export function remembered<T>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = compute(key)));
    return result;
  };
}
