import { encode } from 'fast-png';
import { expect, it } from 'vitest';
import { rect } from '../screen/geometry';
import { attachedForAgent } from './attached-for-agent';
import { checkAttached, storedSize } from './header';
import { likelyFit, mockUpBounds } from './mock-up';
import { meantByPaste } from './pasted';
import { decodePng } from './raster';

const size = (width, height) => ({ width, height });
const SCREEN = size(1080, 2400);
const CARD = rect(40, 600, 1040, 900);

it.each([
  ['a frame of another phone', size(375, 667), CARD, 'screen'],
  ['a long page', size(1080, 9000), rect(0, 0, 100, 900), 'screen'],
  ['a card that is to grow', size(328, 140), CARD, 'target'],
  ['an icon', size(96, 96), rect(0, 0, 120, 120), 'target'],
  ['anything on a note about the screen', size(328, 140), undefined, 'screen'],
])('fits %s', (_, mockUp, target, fit) => {
  expect(likelyFit(mockUp, SCREEN, target)).toBe(fit);
});

it('lays a mock-up over the width without stretching it', () => {
  expect(mockUpBounds(size(360, 900), SCREEN, 'screen', CARD)).toEqual(rect(0, 0, 1080, 2700));
  expect(mockUpBounds(size(500, 200), SCREEN, 'target', CARD)).toEqual(rect(40, 600, 1040, 1000));
});

it('scales down only what is larger than any phone', () => {
  expect(storedSize(size(1644, 3840))).toEqual(size(1644, 3840));
  expect(storedSize(size(8000, 16_000))).toEqual(size(2000, 4000));
  expect(storedSize(size(1, 60_000)).width).toBe(1);
});

it('judges a file by its header', () => {
  const gif = (side) => Uint8Array.of(...Buffer.from('GIF89a'), 0, side, 0, side, 0, 0, 0);
  expect(() => checkAttached(gif(1), 'a.gif')).not.toThrow();
  expect(() => checkAttached(gif(100), 'a.gif')).toThrow(
    'a.gif, at 25600×25600, has more than 150,000,000 pixels',
  );
  expect(() => checkAttached(Buffer.from('<svg/>'), 'a.svg')).toThrow('a.svg is not a PNG');
});

it.each([
  ['a chat message with a picture', { text: 'Like this' }, 'both'],
  ['a copied file', { text: '/home/ann/mock.png\n' }, 'pictures'],
  ['text from Word', { text: 'Buy', types: ['text/rtf'] }, 'text'],
  ['text and a picture from Word', { text: 'Buy', types: ['text/rtf'], html: '<IMG src>' }, 'both'],
])('takes what is meant of %s', (_, pasted, meant) => {
  expect(meantByPaste({ html: '', types: [], fileNames: ['mock.png'], ...pasted })).toBe(meant);
});

it.each([
  [0, 255],
  [255, 48],
])('shows an agent a transparent icon of grey %i on grey %i', (ink, ground) => {
  const data = Uint8Array.of(ink, ink, ink, 255, 0, 0, 0, 0);
  const { rgb } = decodePng(attachedForAgent(encode({ ...size(2, 1), data }), 1000).png);
  expect([rgb[0], rgb[3]]).toEqual([ink, ground]);
});
