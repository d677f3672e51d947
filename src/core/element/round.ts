import type { Rect } from '../schema/node';
import { sizeOf } from '../screen/geometry';
import type { Comparison } from './comparison';
import { holds, type Part } from './parts';
import { Surroundings } from './surroundings';

/** The matches made so far, and what they say about two parts that are still free. */
export class Round {
  readonly before: Surroundings;
  readonly after: Surroundings;

  /** @param partners holds each match in both directions */
  constructor(
    readonly screens: Comparison,
    private readonly partners: Map<Part, Part>,
  ) {
    this.before = new Surroundings(screens.before.parts, (part) => partners.has(part));
    this.after = new Surroundings(screens.after.parts, (part) => partners.has(part));
  }

  partner(part: Part | undefined): Part | undefined {
    return part && this.partners.get(part);
  }

  /** Whether the two are matched with each other, or both absent. */
  agree(a: Part | undefined, b: Part | undefined): boolean {
    return a && b ? this.partner(a) === b : a === b;
  }

  /** Whether they are the nth of equally many free siblings between the same two neighbours. */
  sameSlot(a: Part, b: Part): boolean {
    const [ours, theirs] = [this.before.gap(a), this.after.gap(b)];
    return (
      ours?.rank === theirs?.rank &&
      ours?.gap.parts.length === theirs?.gap.parts.length &&
      this.agree(this.before.holder(a), this.after.holder(b)) &&
      this.agree(this.before.previous(a), this.after.previous(b)) &&
      this.agree(this.before.next(a), this.after.next(b))
    );
  }

  /** Whether the texts on their lines are matched with each other, if both have one. */
  sameCaption(a: Part, b: Part): boolean | undefined {
    const ours = this.screens.before.captions[a.index];
    const theirs = this.screens.after.captions[b.index];
    return ours && theirs && this.agree(ours, theirs);
  }

  /** From 0 to 1: how far the two hold the same matched parts, if either holds any. */
  sharedContents(a: Part, b: Part): number | undefined {
    const [ours, theirs] = [this.before.contents(a), this.after.contents(b)];
    if (ours.length + theirs.length === 0) return undefined;
    const kept = (contents: Part[], outer: Part): number =>
      contents.filter((part) => holds(outer, this.partner(part))).length / (contents.length || 1);
    return kept(ours, b) * kept(theirs, a);
  }

  /** From 0 to 1: how near `b` is to where a matched neighbour of `a` would have taken it. */
  nearness(a: Part, b: Part): number {
    const guides = [this.before.previous(a), this.before.next(a), this.before.holder(a)];
    return Math.max(...guides.map((guide) => this.nearnessBy(guide, a, b)));
  }

  nearnessBy(guide: Part | undefined, a: Part, b: Part): number {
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
