import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  densityFor,
  languageTag,
  parseActivityConfiguration,
  parseAppLocales,
  parseConfiguration,
} from '../../src/adb/commands/configuration';
import { parseDensityOverride, parseNightMode } from '../../src/adb/commands/phone-values';
import { parseWmDisplay } from '../../src/adb/commands/wm';

const recorded = (path) => readFileSync(join(process.env.CORPUS, path), 'utf8');

it('reads the configuration of the resumed activity', () => {
  expect(
    parseActivityConfiguration(recorded('driving/dumpsys-activities-intent-api36.txt')),
  ).toEqual({
    ...{ fontScale: 1, locales: ['en-US'], densityDpi: 420 },
    ...{ landscape: false, night: true },
  });
});

it.each([
  ['api26.txt', { fontScale: 1, densityDpi: 420, landscape: false, night: false }],
  ['api28-landscape.txt', { landscape: true }],
  ['api36-foldable-open.txt', { densityDpi: 390, night: true }],
])('reads a configuration as %s prints it', (file, expected) => {
  const [, text] = /mFullConfiguration=(.*)/.exec(
    recorded(`device/dumpsys-window-windows/${file}`),
  );
  expect(parseConfiguration(text)).toMatchObject(expected);
});

it('reads none from a configuration that was never reported', () => {
  const [text] = /\{0\.0 \?mcc.*/.exec(recorded('device/dumpsys-window-windows/api26.txt'));
  expect(parseConfiguration(text)).toBeUndefined();
});

it.each([
  ['uimode-night-no.txt', parseNightMode, 'no'],
  ['uimode-unsupported-api25.txt', parseNightMode, undefined],
  ['locale-he-IL.txt', parseAppLocales, 'he-IL'],
  ['locale-restored.txt', parseAppLocales, ''],
  ['locale-missing-package.txt', parseAppLocales, undefined],
])('reads %s', (file, parse, expected) => {
  expect(parse(recorded(`driving/${file}`))).toBe(expected);
});

it('reads a size and a density that are both overridden', () => {
  const output = ['size', 'density'].map((what) =>
    recorded(`device/wm/${what}-override-pixel4xl.txt`),
  );
  const wm = parseWmDisplay(output.join('\n'));
  expect([densityFor(wm, 0), densityFor(wm, 320)]).toEqual([420, 540]);
  expect(parseDensityOverride(output[1])).toBe('480');
});

it('reads the locales that Java prints its own way', () => {
  expect(['iw_IL', 'zh_CN_#Hans', 'de'].map(languageTag)).toEqual(['he-IL', 'zh-Hans-CN', 'de']);
});
