import { colourDifference, contrastOf, hexOf, type Rgb } from '../../../../core/picture/colour';
import { colourAt, coloursIn, type Pixels } from '../../../../core/picture/colours-in';
import type { Point } from '../../../../core/schema/node';
import { grow, spanning } from '../../../../core/screen/geometry';
import type { Colours } from '../../../state/colours.svelte';
import type { Pins } from '../../../state/pins.svelte';
import type { Modifiers } from '../../../ui/stage/tool';
import { placementAt } from './pointed-at';
import type { PinTool } from './tool';

export interface Sample {
  colour: string;
  /** With the background around it, or for a background with the text on it. */
  contrast?: { ratio: number; against: string };
}

/** The share of the picture's width that counts as around a point. */
const AROUND = 1 / 24;
/** Nearer colours are one flat fill. */
const SAME = 4;

export function sampleAt(pixels: Pixels, at: Point): Sample {
  const colour = colourAt(pixels, at);
  const reach = Math.min(pixels.width, pixels.height) * AROUND;
  const { background, ink } = coloursIn(pixels, grow(spanning(at, at), reach));
  const differs = (other?: Rgb): boolean =>
    other !== undefined && colourDifference(other, colour) > SAME;
  const against = [background, ink].find(differs);
  if (against === undefined) return { colour: hexOf(colour) };
  const contrast = { ratio: contrastOf(colour, against), against: hexOf(against) };
  return { colour: hexOf(colour), contrast };
}

/** Adds a colour from anywhere on the screen. With no pin selected, it starts a request there. */
export function eyedropperTool(pins: Pins, colours: Pick<Colours, 'pixels' | 'missing'>): PinTool {
  function click(at: Point, held: Modifiers): void {
    if (!colours.pixels) return void (pins.sketch.refusal = colours.missing);
    const colour = hexOf(colourAt(colours.pixels, at));
    pins.addMark({ kind: 'colour', at, colour }, placementAt(pins, at, held));
  }

  return { keyboard: 'crosshair', click, drop: (_, to, held) => click(to, held) };
}
