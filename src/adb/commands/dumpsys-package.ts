import { escapeArg } from '@yume-chan/adb';
import type { App } from '../../core/schema/screen';
import { shortHash } from '../../core/text';
import { readText, type Shell } from '../transport/shell';

/** Nothing if the app is not installed. */
export function parsePackage(output: string): App | undefined {
  // An updated system app lists its factory version too, under "Hidden system packages:".
  const section = output.split(/^Packages:[ \t\r]*$/m)[1]?.split(/^\S/m, 1)[0] ?? '';
  const packageName = /Package \[([^\]]{1,500})\]/.exec(section)?.[1];
  if (!packageName) return undefined;
  const versionName = /^[ \t]+versionName=(.*)/m.exec(section)?.[1]?.trim();
  const versionCode = /\bversionCode=(\d+)/.exec(section)?.[1];
  // The folder of the APK is new at each install, and the time at each update.
  const install = section.match(/\b(?:codePath|lastUpdateTime)=.*/g);
  return {
    packageName,
    debuggable: /^[ \t]+flags=\[[^\]]{0,1000} DEBUGGABLE /m.test(section),
    versionName: versionName === 'null' ? undefined : versionName,
    versionCode: versionCode ? Number(versionCode) : undefined,
    installId: install ? shortHash(install.join()) : undefined,
  };
}

export async function readPackage(shell: Shell, packageName: string): Promise<App | undefined> {
  return parsePackage(await readText(shell, `dumpsys package ${escapeArg(packageName)}`));
}
