import { minBy } from '../lists';
import type { Screen } from '../schema/screen';
import { centreOf, distance } from '../screen/geometry';
import { holds, partsOf, type Part } from './parts';
import { describeRows } from './rows';

/** How far, in document order, a caption may be from what it captions. */
const CAPTION_REACH = 5;

/** One of the two screens, indexed. */
export class Side {
  readonly parts: Part[];
  readonly byId: Index;
  readonly byLabel: Index;
  readonly byName: Index;
  readonly byTerm: Index;
  readonly byIdTerm: Index;
  /** By index: the nearest text on a part's line that occurs only once. */
  readonly captions: (Part | undefined)[];

  constructor(
    readonly screen: Screen,
    merged: boolean,
  ) {
    this.parts = partsOf(screen.roots, merged);
    describeRows(this.parts);
    this.byId = new Index(this.parts, (part) => (part.id ? [part.id] : []));
    this.byLabel = new Index(this.parts, (part) => part.labels);
    this.byName = new Index(this.parts, (part) =>
      part.name && part.labels.length === 0 ? [part.name] : [],
    );
    this.byTerm = new Index(this.parts, (part) => (part.labels.length > 0 ? part.terms : []));
    this.byIdTerm = new Index(this.parts, (part) => part.idTerms);
    this.captions = this.parts.map((part) => this.captionOf(part));
  }

  private captionOf(part: Part): Part | undefined {
    const near = [
      ...this.parts.slice(Math.max(0, part.index - CAPTION_REACH), part.index),
      ...this.parts.slice(part.end, part.end + CAPTION_REACH),
    ].filter(
      (other) =>
        other.family === 'text' &&
        other.box.top < part.box.bottom &&
        other.box.bottom > part.box.top &&
        holds(part.parent, other) &&
        other.labels.some((label) => this.byLabel.get(label).length === 1),
    );
    return minBy(near, (other) => distance(centreOf(other.box), centreOf(part.box)));
  }
}

const NONE: Part[] = [];

export class Index {
  private readonly parts = new Map<string, Part[]>();

  constructor(parts: Part[], keysOf: (part: Part) => string[]) {
    for (const part of parts) {
      for (const key of keysOf(part)) {
        const group = this.parts.get(key);
        if (group) group.push(part);
        else this.parts.set(key, [part]);
      }
    }
  }

  get(key: string): Part[] {
    return this.parts.get(key) ?? NONE;
  }
}
