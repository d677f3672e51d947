import type { Gesture } from './gesture';

/**
 * A touch on the phone's own glass. `down` comes as the finger lands, and each is followed by one
 * of the others, in the same order. A quick second `down` can come before the first one's outcome.
 */
export type GlassTouch =
  | { is: 'down' }
  | { is: 'gesture'; gesture: Gesture; pictureWidth: number }
  | { is: 'typing' }
  | { is: 'dropped' };
