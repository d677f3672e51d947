import type { Rect } from '../schema/node';
import { sizeOf } from '../screen/geometry';
import type { ScreenPair } from './screen-pair';
import { holds, type LayoutElement } from './layout-elements';
import { MatchedNeighbours } from './matched-neighbours';

/** The matches made so far, and what they say about two elements that are still free. */
export class MatchState {
  readonly before: MatchedNeighbours;
  readonly after: MatchedNeighbours;

  /** @param partners holds each match in both directions */
  constructor(
    readonly screens: ScreenPair,
    private readonly partners: Map<LayoutElement, LayoutElement>,
  ) {
    this.before = new MatchedNeighbours(screens.before.elements, (element) =>
      partners.has(element),
    );
    this.after = new MatchedNeighbours(screens.after.elements, (element) => partners.has(element));
  }

  partner(element: LayoutElement | undefined): LayoutElement | undefined {
    return element && this.partners.get(element);
  }

  /** Whether the two are matched with each other, or both absent. */
  agree(a: LayoutElement | undefined, b: LayoutElement | undefined): boolean {
    return a && b ? this.partner(a) === b : a === b;
  }

  /** Whether they are the nth of equally many free siblings between the same two neighbours. */
  sameSlot(a: LayoutElement, b: LayoutElement): boolean {
    const [ours, theirs] = [this.before.gap(a), this.after.gap(b)];
    return (
      ours?.rank === theirs?.rank &&
      ours?.gap.elements.length === theirs?.gap.elements.length &&
      this.agree(this.before.container(a), this.after.container(b)) &&
      this.agree(this.before.previous(a), this.after.previous(b)) &&
      this.agree(this.before.next(a), this.after.next(b))
    );
  }

  /** Whether the texts on their lines are matched with each other, if both have one. */
  sameCaption(a: LayoutElement, b: LayoutElement): boolean | undefined {
    const ours = this.screens.before.captions[a.index];
    const theirs = this.screens.after.captions[b.index];
    return ours && theirs && this.agree(ours, theirs);
  }

  /** From 0 to 1: how far the two hold the same matched elements, if either holds any. */
  sharedContents(a: LayoutElement, b: LayoutElement): number | undefined {
    const [ours, theirs] = [this.before.contents(a), this.after.contents(b)];
    if (ours.length + theirs.length === 0) return undefined;
    const kept = (contents: LayoutElement[], outer: LayoutElement): number =>
      contents.filter((element) => holds(outer, this.partner(element))).length /
      (contents.length || 1);
    return kept(ours, b) * kept(theirs, a);
  }

  /** From 0 to 1: how near `b` is to where a matched neighbour of `a` would have taken it. */
  nearness(a: LayoutElement, b: LayoutElement): number {
    const guides = [this.before.previous(a), this.before.next(a), this.before.container(a)];
    return Math.max(...guides.map((guide) => this.nearnessBy(guide, a, b)));
  }

  nearnessBy(guide: LayoutElement | undefined, a: LayoutElement, b: LayoutElement): number {
    const moved = this.partner(guide);
    if (!guide || !moved) return 0;
    const offset = (own: keyof Rect, other: keyof Rect): number =>
      b.box[own] - moved.box[other] - (a.box[own] - guide.box[other]) * this.screens.scale;
    // Either edge or the centre may be the fixed one, as the text or the screen gets wider.
    const miss = (start: keyof Rect, end: keyof Rect): number => {
      const [first, last] = [offset(start, start), offset(end, end)];
      const misses = [first, last, (first + last) / 2, offset(start, end), offset(end, start)];
      return Math.min(...misses.map(Math.abs));
    };
    const { width, height } = sizeOf(b.box);
    const unit = Math.min(width, height);
    return Math.max(0, 1 - Math.hypot(miss('left', 'right'), miss('top', 'bottom')) / unit);
  }
}
