import { minBy } from '../lists';
import type { Screen } from '../schema/screen';
import { centreOf, distance } from '../screen/geometry';
import { holds, showsText, layoutElements, type LayoutElement } from './layout-elements';
import { regionsOf, type Regions } from './regions';
import { describeRows } from './rows';

/** How far, in document order, a caption may be from what it captions. */
const CAPTION_REACH = 5;

/** One of the two screens, indexed. */
export class IndexedScreen {
  readonly elements: LayoutElement[];
  readonly regions: Regions;
  readonly byId: Index;
  readonly byLabel: Index;
  readonly byName: Index;
  readonly byTerm: Index;
  readonly byIdTerm: Index;
  /** By index: the nearest text on an element's line that occurs only once. */
  readonly captions: (LayoutElement | undefined)[];

  constructor(
    readonly screen: Screen,
    merged: boolean,
  ) {
    this.elements = layoutElements(screen.roots, merged);
    describeRows(this.elements);
    this.regions = regionsOf(screen, this.elements);
    this.byId = new Index(this.elements, (element) => (element.id ? [element.id] : []));
    this.byLabel = new Index(this.elements, (element) => element.labels);
    this.byName = new Index(this.elements, (element) =>
      element.name && element.labels.length === 0 ? [element.name] : [],
    );
    this.byTerm = new Index(this.elements, (element) =>
      element.labels.length > 0 ? element.terms : [],
    );
    this.byIdTerm = new Index(this.elements, (element) => element.idTerms);
    this.captions = this.elements.map((element) => this.captionOf(element));
  }

  private captionOf(element: LayoutElement): LayoutElement | undefined {
    const near = [
      ...this.elements.slice(Math.max(0, element.index - CAPTION_REACH), element.index),
      ...this.elements.slice(element.end, element.end + CAPTION_REACH),
    ].filter(
      (other) =>
        showsText(other) &&
        !other.figure &&
        other.box.top < element.box.bottom &&
        other.box.bottom > element.box.top &&
        holds(element.parent, other) &&
        other.labels.some((label) => this.byLabel.get(label).length === 1),
    );
    return minBy(near, (other) => distance(centreOf(other.box), centreOf(element.box)));
  }
}

const NONE: LayoutElement[] = [];

export class Index {
  private readonly elements = new Map<string, LayoutElement[]>();

  constructor(elements: LayoutElement[], keysOf: (element: LayoutElement) => string[]) {
    for (const element of elements) {
      for (const key of keysOf(element)) {
        const group = this.elements.get(key);
        if (group) group.push(element);
        else this.elements.set(key, [element]);
      }
    }
  }

  get(key: string): LayoutElement[] {
    return this.elements.get(key) ?? NONE;
  }
}
