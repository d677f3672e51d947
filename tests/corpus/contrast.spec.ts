import { expect, test } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodePng } from '../../src/core/picture/raster';
import { CASE_SIZE, measureCases, textCases } from '../support/contrast-cases';
import { seeded } from '../support/screen-changes';

const folder = join(process.env.CORPUS ?? '', 'captures');

/** Places of a screenshot that have nothing drawn on them. */
function emptyPlaces({ width, height, rgb }) {
  const places = [];
  for (let top = 0; top + CASE_SIZE.height <= height; top += 30)
    for (let left = 0; left + CASE_SIZE.width <= width; left += 150) {
      const channels = [[], [], []];
      for (let y = top; y < top + CASE_SIZE.height; y += 2)
        for (let x = left; x < left + CASE_SIZE.width; x += 2)
          for (const [at, values] of channels.entries()) values.push(rgb[(y * width + x) * 3 + at]);
      if (channels.some((values) => Math.max(...values) - Math.min(...values) > 12)) continue;
      places.push({ ground: { at: [left, top] } });
    }
  return places;
}

test('text on the backgrounds of real screens is measured within 0.1, or not at all', async ({
  page,
}) => {
  const random = seeded(17);
  const results = [];
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.png'))) {
    const png = readFileSync(join(folder, name));
    const places = emptyPlaces(decodePng(png));
    const cases = textCases(random, places.length && 60).map((each) => ({
      ...each,
      ...places[Math.floor(random() * places.length)],
    }));
    results.push(
      ...(await measureCases(page, cases, `data:image/png;base64,${png.toString('base64')}`)),
    );
  }
  const told = results.filter(({ read }) => read);
  console.log(
    `${told.length} of ${results.length} told, worst error ${Math.max(...told.map(({ error }) => error))}`,
  );
  expect(told.filter(({ error }) => error > 0.1)).toEqual([]);
  expect(told.length).toBeGreaterThan(results.length / 2);
});
