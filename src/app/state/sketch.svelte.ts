import type { Point, Rect } from '../../core/schema/node';

export type ToolName = 'select' | 'add' | 'arrow' | 'move' | 'eyedropper' | 'cover';

/** What a drag would make if it ended now. */
export type Preview =
  | { kind: 'area'; box: Rect }
  | { kind: 'pin'; draftItemId: string; box: Rect }
  | { kind: 'arrow'; from: Point; to: Point }
  | { kind: 'place'; source: Rect; box: Rect };

/** The stage's tool, and what it shows that is not part of the draft yet. */
export class Sketch {
  tool = $state<ToolName>('select');
  preview = $state.raw<Preview>();
  /** Where the arrow or the eyedropper points. */
  crosshair = $state.raw<{ at: Point; byKey: boolean }>();
  /** Set while Alt is held. */
  measuring = $state(false);
  /** The pointer's shape over a pin or a handle. */
  cursor = $state<string>();
  /** The elements of the suggestion under the pointer. */
  spotlit = $state.raw<Rect[]>([]);
  /** Why the last action did nothing. */
  refusal = $state<string>();
  /** As last drawn: CSS pixels for each pixel of the picture, and where each pin's number is. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- only events read it
  drawn: { scale: number; badges: Map<string, Point> } = { scale: 1, badges: new Map() };

  use(tool: ToolName): void {
    this.tool = tool;
    this.preview = undefined;
    this.crosshair = undefined;
    this.cursor = undefined;
    this.refusal = undefined;
  }
}
