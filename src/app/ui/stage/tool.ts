import type { Point } from '../../../core/schema/node';

/** The keys that are held with the pointer. */
export interface Modifiers {
  shift?: boolean;
  alt?: boolean;
  /** Ctrl, or Cmd on a Mac. */
  command?: boolean;
  /** It is the second click of a double click. */
  repeated?: boolean;
}

/** What the pointer and the keys do on the picture. Points are in the picture's pixels. */
export interface StageTool {
  cursor: string;
  /** Called with nothing when the pointer leaves. */
  hover?(at?: Point, held?: Modifiers): void;
  /** Alt or the command key went down or up, with the pointer at rest. */
  modify?(held: Modifiers, at?: Point): void;
  /** Whether a press just beside the picture takes hold of something, such as a pin's number. */
  holdsBeside?(at: Point): boolean;
  click(at: Point, heldMs: number, held?: Modifiers): void;
  /** Called with nothing when the drag ends or is cancelled. */
  drag?(span?: [from: Point, to: Point], held?: Modifiers): void;
  dragEnd(from: Point, to: Point, heldMs: number, held?: Modifiers): void;
  wheel?(at: Point, deltaX: number, deltaY: number): void;
  paste?(text: string): void;
  /** Returns whether it used the key. */
  key(event: KeyboardEvent): boolean;
}
