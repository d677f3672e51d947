// Text of known colours, drawn by Chromium, for the contrast measure.
import { contrastOf, hexOf } from '../../src/core/picture/colour';
import { coloursIn } from '../../src/core/picture/colours-in';
import { rect } from '../../src/core/screen/geometry';

const WORDS = ['Free delivery over €50', 'OK', 'Settings', '12:45', 'illicit', 'Привет мир'];
const SIZE = { width: 420, height: 90 };

/** Seeded texts of 12 to 22 sp, at the densities of phones. */
export function textCases(random, count) {
  const pick = (values) => values[Math.floor(random() * values.length)];
  return Array.from({ length: count }, () => ({
    ink: Math.floor(random() * 0x1000000),
    text: pick(WORDS),
    font: `${pick([400, 400, 700])} ${pick([12, 14, 16, 22]) * pick([2, 2.625, 3])}px ${pick(['sans-serif', 'serif'])}`,
    x: 12 + random(),
  }));
}

/**
 * Draws each case on its `ground`: a colour, a gradient's two colours, or a place in `picture`.
 * Gives what is read of each, with the error of its contrast where the ground is one colour.
 */
export async function measureCases(page, cases, picture?) {
  const drawn = await page.evaluate(
    async ({ cases, picture, width, height }) => {
      const bitmap = picture && (await createImageBitmap(await (await fetch(picture)).blob()));
      const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      return cases.map(({ colour, text, font, x, ground }) => {
        if (ground.at) pen.drawImage(bitmap, -ground.at[0], -ground.at[1]);
        else {
          const fill = pen.createLinearGradient(0, 0, ground.down ? 0 : width, ground.down ? height : 0);
          fill.addColorStop(0, ground.from);
          fill.addColorStop(1, ground.to ?? ground.from);
          Object.assign(pen, { fillStyle: fill }).fillRect(0, 0, width, height);
        }
        Object.assign(pen, { fillStyle: colour, font }).fillText(text, x, 66);
        return new Uint8Array(pen.getImageData(0, 0, width, height).data).toBase64();
      });
    },
    { cases: cases.map((each) => ({ ...each, colour: hexOf(each.ink) })), picture, ...SIZE },
  );
  return cases.map((each, at) => {
    const pixels = { ...SIZE, data: Buffer.from(drawn[at], 'base64') };
    const { ink, background } = coloursIn(pixels, rect(0, 0, SIZE.width, SIZE.height));
    const read = ink === undefined ? undefined : contrastOf(ink, background);
    const error = read && Math.abs(read - contrastOf(each.ink, each.background ?? background));
    return { ...each, read, error };
  });
}

export const CASE_SIZE = SIZE;
