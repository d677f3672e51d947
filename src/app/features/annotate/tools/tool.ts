import type { Point } from '../../../../core/schema/node';
import type { Modifiers } from '../../../ui/stage/tool';

/** One way to use the pointer on a frozen screen. What it shows meanwhile is in `pins.sketch`. */
export interface PinTool {
  /** What the arrow keys move, if the tool does not take them itself. Enter acts there. */
  keyboard?: 'crosshair';
  hover?(at: Point | undefined, held: Modifiers): void;
  click(at: Point, held: Modifiers): void;
  drag?(from: Point, to: Point, held: Modifiers): void;
  drop(from: Point, to: Point, held: Modifiers): void;
  /** Returns whether it used the key. */
  key?(event: KeyboardEvent): boolean;
}
