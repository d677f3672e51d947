import type { Frame } from '../picture/frame';
import type { Size } from '../screen/geometry';

export interface PreviewState {
  /** Set while the canvas shows video, to the size that a screenshot has. */
  video?: Size;
  /** Why screenshots are shown instead. */
  noVideo?: string;
  /** The window in front forbids screenshots and video. */
  secure?: boolean;
}

export type PreviewUpdate = { frame: Frame } | { problem: string } | { preview: PreviewState };
