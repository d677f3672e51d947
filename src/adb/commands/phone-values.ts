import { escapeArg } from '@yume-chan/adb';
import type { PhoneKey } from '../../core/connection/changed-phones';
import { shortHash } from '../../core/text';
import { readText, type Shell } from '../transport/shell';
import { appLocalesLine, parseAppLocales } from './configuration';

/** What `settings get` prints for a key that was never set. It also stands for no override. */
export const UNSET = 'null';

/** Reads `cmd uimode night`. Nothing for a mode that the same command could not set again. */
export function parseNightMode(output: string): string | undefined {
  return /^Night mode: (yes|no|auto|custom\w*)\s*$/m.exec(output)?.[1];
}

/** Before Android 10, most phones lock the night mode, and the command only prints it. */
export const NIGHT_MODE_SDK = 29;
export const APP_LOCALES_SDK = 33;

/** Reads `wm density`. */
export function parseDensityOverride(output: string): string | undefined {
  if (!/^Physical density: \d+/m.test(output)) return undefined;
  return /^Override density: (\d+)/m.exec(output)?.[1] ?? UNSET;
}

/** Nothing if the phone has no such command, or does not answer as expected. */
export async function readValue(shell: Shell, key: PhoneKey): Promise<string | undefined> {
  const read = (line: string): Promise<string> => readText(shell, line);
  switch (key.name) {
    case 'night':
      return parseNightMode(await read('cmd uimode night'));
    case 'density':
      return parseDensityOverride(await read('wm density'));
    case 'locales':
      return parseAppLocales(await read(appLocalesLine('get', key.packageName, key.userId)));
    default:
      return /^(null|[\d.]+)\s*$/.exec(await read(`settings get system ${key.name}`))?.[1];
  }
}

function writeLine(key: PhoneKey, value: string): string {
  const word = escapeArg(value);
  switch (key.name) {
    case 'night':
      return `cmd uimode night ${word}`;
    case 'density':
      return `wm density ${value === UNSET ? 'reset' : word}`;
    case 'locales':
      return appLocalesLine('set', key.packageName, key.userId) + (value && ` --locales ${word}`);
    default:
      return value === UNSET
        ? `settings delete system ${key.name}`
        : `settings put system ${key.name} ${word}`;
  }
}

/** The values to write in turn. Deleting the font scale alone may leave the text as it is. */
export function stepsTo({ name }: PhoneKey, value: string): string[] {
  return name === 'font_scale' && value === UNSET ? ['1.0', UNSET] : [value];
}

/** Several of these commands exit with 0 when they fail, so only reading the value back tells. */
export async function writeValue(shell: Shell, key: PhoneKey, value: string): Promise<void> {
  await shell(writeLine(key, value));
}

/** The same over USB, the relay and Wi-Fi, and not shared by phones with a made-up serial. */
export async function readPhoneId(shell: Shell): Promise<string> {
  return shortHash(await readText(shell, 'settings get secure android_id; getprop ro.serialno'));
}
