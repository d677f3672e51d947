import { expect, it } from 'vitest';
import { node, screenFrom } from '../../../tests/support/fixtures';
import { likelyDensity } from './density';

const sized = (width, height, xml = '') => ({ ...screenFrom(xml), screenshot: { width, height } });

it.each([
  [1080, 2400, 420],
  [2400, 1080, 420],
  [1440, 3120, 560],
  [720, 1600, 320],
  [2560, 1600, 320],
  [240, 320, 120],
])('takes %i × %i pixels for %i dpi', (width, height, dpi) => {
  expect(likelyDensity(sized(width, height))).toBe(dpi);
});

it('prefers the density at which the controls are 48 dp', () => {
  const button = node('Button', [0, 100, 400, 232], { text: 'Go', clickable: true });
  const xml = `<hierarchy rotation="0">${node('FrameLayout', [0, 0, 1080, 2400], {}, button)}</hierarchy>`;
  expect(likelyDensity(sized(1080, 2400, xml))).toBe(440);
});
