import type { LayoutElement } from './layout-elements';

/** A stretch of unmatched siblings, and the matched ones at its ends. */
export interface Gap {
  elements: LayoutElement[];
  previous?: LayoutElement;
  next?: LayoutElement;
}

/** Enough to tell which container holds the same things, at a cost that does not grow with it. */
const SAMPLE = 12;

/** Where each element of one screen lies among those that are matched so far. */
export class MatchedNeighbours {
  private readonly matched: LayoutElement[] = [];
  private readonly free: LayoutElement[] = [];
  /** By index: how many elements before it are matched. */
  private readonly ranks: number[] = [];
  private readonly containers: (LayoutElement | undefined)[] = [];
  private readonly previousElements: (LayoutElement | undefined)[] = [];
  private readonly gaps: ({ gap: Gap; rank: number } | undefined)[];

  constructor(elements: LayoutElement[], isMatched: (element: LayoutElement) => boolean) {
    this.gaps = new Array<undefined>(elements.length);
    let previous: LayoutElement | undefined;
    for (const element of elements) {
      const { parent } = element;
      this.ranks.push(this.matched.length);
      this.containers.push(parent && (isMatched(parent) ? parent : this.containers[parent.index]));
      this.previousElements.push(previous);
      (isMatched(element) ? this.matched : this.free).push(element);
      if (isMatched(element)) previous = element;

      let gap: Gap = { elements: [] };
      for (const child of element.children) {
        if (isMatched(child)) {
          gap.next = child;
          gap = { elements: [], previous: child };
        } else {
          this.gaps[child.index] = { gap, rank: gap.elements.push(child) - 1 };
        }
      }
    }
    this.ranks.push(this.matched.length);
  }

  get unmatched(): LayoutElement[] {
    return this.free;
  }

  /** The nearest matched element around it. */
  container(element: LayoutElement): LayoutElement | undefined {
    return this.containers[element.index];
  }

  gap(element: LayoutElement): { gap: Gap; rank: number } | undefined {
    return this.gaps[element.index];
  }

  /** The outermost matched element that ends last before it, inside its container. */
  previous(element: LayoutElement): LayoutElement | undefined {
    const container = this.container(element);
    let found = this.previousElements[element.index];
    if (found === container) return undefined;
    while (found && this.container(found) !== container) found = this.container(found);
    return found;
  }

  /** The first matched element after it, inside its container. */
  next(element: LayoutElement): LayoutElement | undefined {
    const found = this.matched[this.rank(element.end)];
    return found && found.index < (this.container(element)?.end ?? 0) ? found : undefined;
  }

  /** Some of its matched descendants, evenly spread. */
  contents(element: LayoutElement): LayoutElement[] {
    const from = this.rank(element.index + 1);
    const count = this.rank(element.end) - from;
    const length = Math.min(count, SAMPLE);
    const sample: LayoutElement[] = [];
    for (let at = 0; at < length; at++) {
      const found = this.matched[from + Math.floor(((at + 0.5) * count) / length)];
      if (found) sample.push(found);
    }
    return sample;
  }

  /** Up to `count` unmatched elements from an index on, or before it when `count` is negative. */
  unmatchedFrom(index: number, count: number): LayoutElement[] {
    const at = index - this.rank(index);
    return count < 0
      ? this.free.slice(Math.max(0, at + count), at)
      : this.free.slice(at, at + count);
  }

  private rank(index: number): number {
    return this.ranks[index] ?? 0;
  }
}
