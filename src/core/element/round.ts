import type { Rect } from '../schema/node';
import { sizeOf } from '../screen/geometry';
import type { Comparison } from './comparison';
import type { Part } from './parts';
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

  /** From 0 to 1: how near `b` is to where a matched neighbour of `a` would have taken it. */
  nearness(a: Part, b: Part): number {
    const guides = [this.before.previous(a), this.before.next(a), this.before.holder(a)];
    return Math.max(...guides.map((guide) => this.nearnessBy(guide, a, b)));
  }

  nearnessBy(guide: Part | undefined, a: Part, b: Part): number {
    const moved = this.partner(guide);
    if (!guide || !moved) return 0;
    // Either edge may be the fixed one, as the text or the screen gets wider.
    const miss = (start: keyof Rect, end: keyof Rect): number => {
      const [first = 0, last = 0] = [start, end].map(
        (edge) =>
          b.box[edge] - moved.box[edge] - (a.box[edge] - guide.box[edge]) * this.screens.scale,
      );
      const kept = (own: keyof Rect, other: keyof Rect): number =>
        Math.abs(
          b.box[own] - moved.box[other] - (a.box[own] - guide.box[other]) * this.screens.scale,
        );
      return Math.min(
        Math.abs(first),
        Math.abs(last),
        Math.abs(first + last) / 2,
        kept(start, end),
        kept(end, start),
      );
    };
    const { width, height } = sizeOf(b.box);
    const unit = Math.min(width, height);
    return Math.max(0, 1 - Math.hypot(miss('left', 'right'), miss('top', 'bottom')) / unit);
  }
}
