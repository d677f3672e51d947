import { expect, test } from '@playwright/test';
import { hexOf } from '../../src/core/picture/colour';
import { measureCases, textCases } from '../support/contrast-cases';
import { seeded } from '../support/screen-changes';

test('anti-aliased text on one colour is measured within 0.1', async ({ page }) => {
  const random = seeded(15);
  const cases = textCases(random, 200).map((each) => ({
    ...each,
    ground: { from: hexOf(Math.floor(random() * 0x1000000)) },
  }));
  const results = await measureCases(page, cases);
  const told = results.filter(({ read }) => read);
  console.log(`${told.length} told, worst error ${Math.max(...told.map(({ error }) => error))}`);
  expect(told.filter(({ error }) => error > 0.1)).toEqual([]);
  const faint = results.filter(({ actual }) => actual < 1.1);
  expect(told.length + faint.length).toBe(cases.length);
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

test('text on a photo gets no figure', async ({ page }) => {
  const photo = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 900, height: 900 });
    const pen = canvas.getContext('2d');
    for (let blot = 0; blot < 900; blot++) {
      pen.fillStyle = `hsl(${(blot * 47) % 360} 40% ${20 + ((blot * 13) % 60)}% / 0.4)`;
      pen.fillRect(((blot * 379) % 950) - 50, ((blot * 613) % 947) - 50, 90, 70);
    }
    pen.filter = 'blur(6px)';
    pen.drawImage(canvas, 0, 0);
    return canvas.toDataURL();
  });
  const cases = textCases(seeded(18), 40).map((each, at) => ({
    ...each,
    ground: { at: [at * 11, at * 20] },
  }));
  expect((await measureCases(page, cases, photo)).filter(({ read }) => read)).toEqual([]);
});
