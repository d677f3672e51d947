import type { Confidence } from '../schema/fields';
import type { SemanticsNode } from '../schema/node';
import type { EditSurface } from '../schema/source';
import type { LineMatch } from './match/line-matches';

export interface SurfaceRequest {
  comment: string;
  node?: SemanticsNode;
  /** The target's lines, best first, and the confidence in the first. */
  leads: [LineMatch, ...LineMatch[]];
  confidence: Confidence;
}

export function surfaceAt(
  path: string,
  line: number,
): Pick<EditSurface, 'file' | 'repoFile' | 'line'> {
  return { file: path, repoFile: path, line };
}
