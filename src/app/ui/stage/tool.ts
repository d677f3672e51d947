import type { Point } from '../../../core/schema/node';

/** What the pointer and the keys do on the picture. Points are in the picture's pixels. */
export interface StageTool {
  cursor: string;
  /** Called with nothing when the pointer leaves. */
  hover?(at?: Point): void;
  click(at: Point, heldMs: number): void;
  /** Called with nothing when the drag ends or is cancelled. */
  drag?(span?: [from: Point, to: Point]): void;
  dragEnd(from: Point, to: Point, heldMs: number): void;
  wheel?(at: Point, deltaX: number, deltaY: number): void;
  paste?(text: string): void;
  /** Returns whether it used the key. */
  key(event: KeyboardEvent): boolean;
}
