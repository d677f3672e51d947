import type { DisplayChange, DisplaySettings, SettingName } from '../schema/display';
import type { Screen } from '../schema/screen';

export const DEFAULT_DISPLAY: DisplaySettings = {
  dark: false,
  fontScale: 1,
  widthDp: 0,
  landscape: false,
  language: '',
};

export const SETTING_NAMES = Object.keys(DEFAULT_DISPLAY) as SettingName[];

export const SETTING_WORDS: Record<SettingName, string> = {
  dark: 'dark mode',
  fontScale: 'text size',
  widthDp: 'display size',
  landscape: 'rotation',
  language: 'app language',
};

/** Android's largest text, and the narrowest display that apps are expected to fit. */
export const LARGEST_TEXT = 2;
export const SMALL_DISPLAY_DP = 320;

type Value = DisplaySettings[SettingName];

export function sameValue(name: SettingName, a: Value | undefined, b: Value | undefined): boolean {
  // A width goes through a density in whole dpi.
  if (typeof a === 'number' && typeof b === 'number')
    return Math.abs(a - b) <= (name === 'widthDp' ? 2 : 0.005);
  return String(a).toLowerCase() === String(b).toLowerCase();
}

/** The settings that `wanted` names, and that `actual` has otherwise. */
export function differences(wanted: DisplayChange, actual: DisplayChange): SettingName[] {
  return SETTING_NAMES.filter(
    (name) => wanted[name] !== undefined && !sameValue(name, wanted[name], actual[name]),
  );
}

/** False if the settings of either are unknown. */
export function displaysDiffer({ display: a }: Screen, { display: b }: Screen): boolean {
  return a !== undefined && b !== undefined && differences(a, b).length > 0;
}

/** The conditions of `screen` that are not the default, and that `shown` is known to lack. */
export function lackedConditions({ display }: Screen, shown: Screen): DisplayChange | undefined {
  if (!display || !shown.display) return undefined;
  const unusual = differences(display, DEFAULT_DISPLAY);
  const lacked = differences(display, shown.display).filter((name) => unusual.includes(name));
  if (lacked.length === 0) return undefined;
  return Object.fromEntries(lacked.map((name) => [name, display[name]]));
}

export function describeSetting(name: SettingName, settings: DisplayChange): string {
  const { dark, fontScale = 1, widthDp, landscape, language } = settings;
  return {
    dark: dark ? 'dark mode' : 'light mode',
    fontScale: `${Math.round(fontScale * 100)}% text`,
    widthDp: widthDp ? `${widthDp} dp display` : 'default display size',
    landscape: landscape ? 'landscape' : 'portrait',
    language: language ? `language ${language}` : 'the phone’s language',
  }[name];
}

/** Every setting that a change names. */
export function describeChange(change: DisplayChange): string {
  return differences(change, {})
    .map((name) => describeSetting(name, change))
    .join(', ');
}

/** The conditions of a capture that are not the default, such as `dark mode, 200% text`. */
export function describeDisplay(screen: Pick<Screen, 'display'> | undefined): string | undefined {
  const display = screen?.display ?? DEFAULT_DISPLAY;
  const unusual = differences(display, DEFAULT_DISPLAY);
  return unusual.map((name) => describeSetting(name, display)).join(', ') || undefined;
}
