import type { Part } from './parts';

/** A stretch of unmatched siblings, and the matched ones at its ends. */
export interface Gap {
  parts: Part[];
  previous?: Part;
  next?: Part;
}

/** Enough to tell which container holds the same things, at a cost that does not grow with it. */
const SAMPLE = 12;

/** Where each part of one screen lies among those that are matched so far. */
export class Surroundings {
  private readonly matched: Part[] = [];
  private readonly free: Part[] = [];
  /** By index: how many parts before it are matched. */
  private readonly ranks: number[] = [];
  private readonly holders: (Part | undefined)[] = [];
  private readonly previousParts: (Part | undefined)[] = [];
  private readonly gaps: ({ gap: Gap; rank: number } | undefined)[];

  constructor(parts: Part[], isMatched: (part: Part) => boolean) {
    this.gaps = new Array<undefined>(parts.length);
    let previous: Part | undefined;
    for (const part of parts) {
      const { parent } = part;
      this.ranks.push(this.matched.length);
      this.holders.push(parent && (isMatched(parent) ? parent : this.holders[parent.index]));
      this.previousParts.push(previous);
      (isMatched(part) ? this.matched : this.free).push(part);
      if (isMatched(part)) previous = part;

      let gap: Gap = { parts: [] };
      for (const child of part.children) {
        if (isMatched(child)) {
          gap.next = child;
          gap = { parts: [], previous: child };
        } else {
          this.gaps[child.index] = { gap, rank: gap.parts.push(child) - 1 };
        }
      }
    }
    this.ranks.push(this.matched.length);
  }

  get unmatched(): Part[] {
    return this.free;
  }

  /** The nearest matched part around it. */
  holder(part: Part): Part | undefined {
    return this.holders[part.index];
  }

  gap(part: Part): { gap: Gap; rank: number } | undefined {
    return this.gaps[part.index];
  }

  /** The outermost matched part that ends last before it, inside its holder. */
  previous(part: Part): Part | undefined {
    const holder = this.holder(part);
    let found = this.previousParts[part.index];
    if (found === holder) return undefined;
    while (found && this.holder(found) !== holder) found = this.holder(found);
    return found;
  }

  /** The first matched part after it, inside its holder. */
  next(part: Part): Part | undefined {
    const found = this.matched[this.rank(part.end)];
    return found && found.index < (this.holder(part)?.end ?? 0) ? found : undefined;
  }

  /** Some of its matched descendants, evenly spread. */
  contents(part: Part): Part[] {
    const from = this.rank(part.index + 1);
    const count = this.rank(part.end) - from;
    const length = Math.min(count, SAMPLE);
    const sample: Part[] = [];
    for (let at = 0; at < length; at++) {
      const found = this.matched[from + Math.floor(((at + 0.5) * count) / length)];
      if (found) sample.push(found);
    }
    return sample;
  }

  /** Up to `count` unmatched parts from an index on, or before it when `count` is negative. */
  unmatchedFrom(index: number, count: number): Part[] {
    const at = index - this.rank(index);
    return count < 0
      ? this.free.slice(Math.max(0, at + count), at)
      : this.free.slice(at, at + count);
  }

  private rank(index: number): number {
    return this.ranks[index] ?? 0;
  }
}
