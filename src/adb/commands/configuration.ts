import { escapeArg } from '@yume-chan/adb';
import type { DisplaySettings } from '../../core/schema/display';
import { readText, type Shell } from '../transport/shell';
import { resumedBlock } from './dumpsys-activity';
import { userFlag } from './user';
import { parseWmDisplay, type WmDisplay } from './wm';

/** What Android has told an activity about the phone. */
export interface Configuration {
  fontScale: number;
  /** As BCP 47 tags, the preferred one first. */
  locales: string[];
  densityDpi: number;
  landscape: boolean;
  night: boolean;
}

export interface DisplayReading {
  settings: DisplaySettings;
  configuration: Configuration;
  wm: WmDisplay;
}

/** Java prints `iw_IL` for `he-IL`, and `zh_CN_#Hans` for `zh-Hans-CN`. */
export function languageTag(locale: string): string {
  const [, language, region, script] = /^(\w+?)_(\w*?)_#([A-Z][a-z]{3})/.exec(locale) ?? [];
  const tag = script ? [language, script, region].filter(Boolean).join('_') : locale;
  try {
    return Intl.getCanonicalLocales(tag.replaceAll('_', '-'))[0] ?? '';
  } catch {
    return tag;
  }
}

/** Reads what `Configuration.toString` prints. Nothing if its fields are undefined. */
export function parseConfiguration(text: string): Configuration | undefined {
  const fontScale = Number(/^\{([\d.]+) /.exec(text)?.[1]);
  const densityDpi = Number(/ (\d{2,4})dpi /.exec(text)?.[1]);
  if (!fontScale || !densityDpi) return undefined;
  const locales = /\[([\w#,-]{1,400})\]/.exec(text)?.[1]?.split(',').map(languageTag) ?? [];
  const words = text.split(' ');
  const [landscape, night] = ['land', 'night'].map((word) => words.includes(word));
  return { fontScale, locales, densityDpi, landscape: Boolean(landscape), night: Boolean(night) };
}

/** The resumed activity's configuration, from `dumpsys activity activities`. */
export function parseActivityConfiguration(output: string): Configuration | undefined {
  const block = resumedBlock(output) ?? '';
  return ['CurrentConfiguration', 'mLastReportedConfiguration', 'mGlobalConfig']
    .map((name) => new RegExp(String.raw`\b${name}=(\{.*)`).exec(block)?.[1] ?? '')
    .map(parseConfiguration)
    .find(Boolean);
}

/** Reads `cmd locale get-app-locales`. Nothing before Android 13, or for an unknown app. */
export function parseAppLocales(output: string): string | undefined {
  return /^Locales for \S+ for user \d+ are \[([\w,-]*)\]/m.exec(output)?.[1];
}

export function appLocalesLine(verb: 'get' | 'set', packageName: string, userId: number): string {
  return `cmd locale ${verb}-app-locales ${escapeArg(packageName)}${userFlag(userId)}`;
}

/**
 * The density at which the display is so many dp wide, or with 0 as wide as it was made. A Samsung
 * that runs below its full resolution overrides both size and density, and is still that wide.
 */
export function densityFor({ physical, shortSide }: WmDisplay, widthDp: number): number {
  return Math.round(
    widthDp ? (160 * shortSide) / widthDp : (physical.density * shortSide) / physical.shortSide,
  );
}

/** The settings that the activity in front runs under, with this app's language. */
export async function readDisplay(
  shell: Shell,
  packageName: string,
  userId = 0,
): Promise<DisplayReading | undefined> {
  const locales = appLocalesLine('get', packageName, userId);
  const output = await readText(
    shell,
    `dumpsys activity activities; wm size; wm density; ${locales}`,
  );
  const configuration = parseActivityConfiguration(output);
  const wm = parseWmDisplay(output);
  if (!configuration || !wm) return undefined;
  const { night: dark, fontScale, landscape, densityDpi } = configuration;
  const asMade = Math.abs(densityDpi - densityFor(wm, 0)) <= 1;
  const widthDp = asMade ? 0 : Math.round((160 * wm.shortSide) / densityDpi);
  const language = languageTag(parseAppLocales(output)?.split(',')[0] ?? '');
  return { settings: { dark, fontScale, widthDp, landscape, language }, configuration, wm };
}
