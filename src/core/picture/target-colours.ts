import type { TargetColours } from '../schema/mark';
import type { Rect } from '../schema/node';
import { hexOf } from './colour';
import { coloursIn, type Pixels } from './colours-in';

export function targetColours(pixels: Pixels, box: Rect): TargetColours {
  const { ink, background } = coloursIn(pixels, box);
  return {
    'text-colour': ink === undefined ? undefined : hexOf(ink),
    background: background === undefined ? undefined : hexOf(background),
  };
}
