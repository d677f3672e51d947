import type { Rect, SemanticsNode } from '../schema/node';

export interface Refound {
  verdict: 'found' | 'gone' | 'unsure';
  /** On the later screen. With `unsure` it is the best guess, if there is one. An area has none. */
  node?: SemanticsNode;
  /** Only when found. */
  bounds?: Rect;
  /** From 0 to 100: how strong the evidence for the best candidate is. From 60 on it is found. */
  score: number;
  reasons: string[];
}

export function notFound(verdict: 'gone' | 'unsure', ...reasons: string[]): Refound {
  return { verdict, score: 0, reasons };
}
