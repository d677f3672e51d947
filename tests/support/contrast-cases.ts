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
 * Gives what is read of each, with its error against the mean colour behind the text.
 */
export async function measureCases(page, cases, picture?) {
  const drawn = await page.evaluate(
    async ({ cases, picture, width, height }) => {
      const bitmap = picture && (await createImageBitmap(await (await fetch(picture)).blob()));
      const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      return cases.map(({ colour, text, font, x, ground }) => {
        if (ground.at) pen.drawImage(bitmap, -ground.at[0], -ground.at[1]);
        else {
          const fill = pen.createLinearGradient(
            0,
            0,
            ground.down ? 0 : width,
            ground.down ? height : 0,
          );
          fill.addColorStop(0, ground.from);
          fill.addColorStop(1, ground.to ?? ground.from);
          Object.assign(pen, { fillStyle: fill }).fillRect(0, 0, width, height);
        }
        const extent = Object.assign(pen, { fillStyle: colour, font }).measureText(text);
        const up = extent.actualBoundingBoxAscent;
        const { data } = pen.getImageData(x, 66 - up, Math.min(extent.width, width - x - 1), up);
        const meanOf = (channel) =>
          data.filter((_, at) => at % 4 === channel).reduce((a, b) => a + b, 0) / (data.length / 4);
        const behind = [0, 1, 2].reduce(
          (sum, channel) => sum * 256 + Math.round(meanOf(channel)),
          0,
        );
        pen.fillText(text, x, 66);
        return [behind, new Uint8Array(pen.getImageData(0, 0, width, height).data).toBase64()];
      });
    },
    { cases: cases.map((each) => ({ ...each, colour: hexOf(each.ink) })), picture, ...SIZE },
  );
  return cases.map((each, at) => {
    const pixels = { ...SIZE, data: Buffer.from(drawn[at][1], 'base64') };
    const { ink, background } = coloursIn(pixels, rect(0, 0, SIZE.width, SIZE.height));
    const read = ink === undefined ? undefined : contrastOf(ink, background);
    const actual = contrastOf(each.ink, drawn[at][0]);
    return { ...each, actual, read, error: read && Math.abs(read - actual) };
  });
}

export const CASE_SIZE = SIZE;
