import { escapeArg } from '@yume-chan/adb';
import { CommandError } from '../transport/errors';
import { readText, textOf, type Shell } from '../transport/shell';
import { userFlag } from './user';

const LAUNCHER_INTENT = '-a android.intent.action.MAIN -c android.intent.category.LAUNCHER';

/** Each app's first launcher activity, by package, from `cmd package query-activities`. */
export function parseLaunchers(output: string): Map<string, string> {
  const launchers = new Map<string, string>();
  for (const [, component = '', name = ''] of output.matchAll(/^[ \t]*(([\w.]+)\/\S+)[ \t]*$/gm)) {
    if (!launchers.has(name)) launchers.set(name, component);
  }
  return launchers;
}

/** Reads `pm list packages`. */
export function parsePackageList(output: string): string[] {
  return [...output.matchAll(/^package:([\w.]+)/gm)].map(([, name = '']) => name);
}

async function readLaunchers(shell: Shell, userId = 0): Promise<Map<string, string>> {
  const query = `cmd package query-activities --brief${userFlag(userId)} ${LAUNCHER_INTENT}`;
  return parseLaunchers(await readText(shell, query));
}

export async function listApps(shell: Shell): Promise<string[]> {
  const launchable = [...(await readLaunchers(shell)).keys()];
  if (launchable.length > 0) return launchable.sort();
  return parsePackageList(await readText(shell, 'pm list packages -3')).sort();
}

export async function launchApp(shell: Shell, packageName: string, userId = 0): Promise<void> {
  const component = (await readLaunchers(shell, userId)).get(packageName);
  // monkey is the second choice, because it also switches auto-rotate on.
  const { stdout, stderr, exitCode } = await shell(
    component
      ? `am start${userFlag(userId)} ${LAUNCHER_INTENT} -f 0x10200000 -n ${escapeArg(component)}`
      : `monkey -p ${escapeArg(packageName)} -c android.intent.category.LAUNCHER 1`,
  );
  if (exitCode !== 0 || /^Error|No activities found/m.test(`${textOf(stdout)}\n${stderr}`)) {
    throw new CommandError(
      userId
        ? `${packageName} did not start in its work profile, whose policy may forbid that. Open it on the phone.`
        : `${packageName} did not start. Check that it is installed, or open it on the phone.`,
    );
  }
}
