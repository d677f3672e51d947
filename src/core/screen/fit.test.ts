import { expect, it } from 'vitest';
import { scaleToFit } from './fit';
import { rect } from './geometry';

const fit = (box, width, height) =>
  scaleToFit([{ boundsInWindow: rect(...box) }], { width, height });

it.each([
  ['a full window', [0, 0, 1080, 2400], [1080, 2400], 1],
  ['a window without the system bars', [0, 0, 1080, 2179], [1080, 2400], 1],
  ['a dialog', [28, 832, 1052, 1670], [1080, 2400], 1],
  ['a menu off the centre', [560, 90, 1070, 600], [1080, 2400], 1],
  ['a bottom sheet', [0, 1400, 1080, 2400], [1080, 2400], 1],
  ['a halved picture', [0, 0, 1080, 2179], [540, 1200], 0.5],
  ['a doubled picture', [0, 0, 540, 1200], [1080, 2400], 2],
  ['a dialog on a halved picture', [28, 832, 1052, 1670], [540, 1200], 0.5],
  ['landscape with the bar at the side, halved', [0, 0, 2274, 1080], [1200, 540], 0.5],
  ['landscape with the bar at the left, halved', [126, 0, 2400, 1080], [1200, 540], 0.5],
])('fits %s', (_, box, size, factor) => {
  expect(fit(box, ...size)).toBe(factor);
});

it.each([
  [[0, 0, 1080, 2400], [2400, 1080], /turned/],
  [[0, 0, 1080, 2400], [1080, 1500], /1080×2400 and the picture is 1080×1500/],
  [[0, 0, 240, 320], [1080, 2400], /different shape/],
  [[600, 1700, 1060, 2200], [540, 1200], /different shape/],
])('explains a dump of another shape (%#)', (box, size, reason) => {
  expect(() => fit(box, ...size)).toThrow(reason);
});
