import { expect, test } from '@playwright/test';
import { hexOf } from '../../src/core/picture/colour';
import { measureCases, textCases } from '../support/contrast-cases';
import { seeded } from '../support/screen-changes';

test('anti-aliased text on one colour is measured within 0.1', async ({ page }) => {
  const random = seeded(15);
  const cases = textCases(random, 200).map((each) => {
    const background = Math.floor(random() * 0x1000000);
    return { ...each, background, ground: { from: hexOf(background) } };
  });
  const results = await measureCases(page, cases);
  const told = results.filter(({ read }) => read);
  console.log(`${told.length} told, worst error ${Math.max(...told.map(({ error }) => error))}`);
  expect(told.filter(({ error }) => error > 0.1)).toEqual([]);
  expect(told.length).toBeGreaterThanOrEqual(190);
});

test('text on a gradient gets no figure', async ({ page }) => {
  const random = seeded(16);
  const cases = textCases(random, 60).map((each, at) => {
    const from = Math.floor(random() * 0x1000000);
    const to = from ^ (at % 3 === 0 ? 0x101010 : 0x804020);
    return { ...each, ground: { from: hexOf(from), to: hexOf(to), down: at % 2 === 0 } };
  });
  expect((await measureCases(page, cases)).filter(({ read }) => read)).toEqual([]);
});
