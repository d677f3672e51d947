import { escapeArg } from '@yume-chan/adb';
import { CommandError } from '../transport/errors';
import { readText, textOf, type Shell } from '../transport/shell';
import { splitComponent } from './activity-record';
import { userFlag } from './user';

const LAUNCHER_INTENT = '-a android.intent.action.MAIN -c android.intent.category.LAUNCHER';
const LAUNCH_TIMEOUT_MS = 30_000;
/** Libraries that put a launcher activity of their own into a debug build. */
const DEBUG_TOOL =
  /\/(\w+\.)*(leakcanary|blockcanary|chuckerteam|readystatesoftware\.chuck|android\.showkase|compose\.ui\.tooling|willowtreeapps\.hyperion|dbinspector|infinum\.sentinel)\./;

export interface LaunchOptions {
  /** Stops the app first, so that it starts on its first screen. Its data stays. */
  restart?: boolean;
  /** A URI to open in the app. */
  link?: string;
}

/** Each app's launcher activities, by package, from `cmd package query-activities`. */
export function parseLaunchers(output: string): Map<string, string[]> {
  const launchers = new Map<string, string[]>();
  for (const [, component = '', name = ''] of output.matchAll(/^[ \t]*(([\w.]+)\/\S+)[ \t]*$/gm)) {
    const components = launchers.get(name) ?? [];
    components.push(component);
    launchers.set(name, components);
  }
  return launchers;
}

/** A library that is not known by name still has its class outside the app's own namespace. */
export function ownLauncher(components: string[]): string | undefined {
  const candidates = components.filter((component) => !DEBUG_TOOL.test(component));
  const inNamespace = (component: string): boolean => {
    const { packageName, className } = splitComponent(component);
    return className.startsWith(`${packageName.split('.', 2).join('.')}.`);
  };
  return candidates.find(inNamespace) ?? candidates[0];
}

/** Reads `pm list packages`. */
export function parsePackageList(output: string): string[] {
  return [...output.matchAll(/^package:([\w.]+)/gm)].map(([, name = '']) => name);
}

async function readLaunchers(shell: Shell, userId = 0): Promise<Map<string, string[]>> {
  const query = `cmd package query-activities --brief${userFlag(userId)} ${LAUNCHER_INTENT}`;
  return parseLaunchers(await readText(shell, query));
}

export async function listApps(shell: Shell): Promise<string[]> {
  const launchable = [...(await readLaunchers(shell)).keys()];
  if (launchable.length > 0) return launchable.sort();
  return parsePackageList(await readText(shell, 'pm list packages -3')).sort();
}

async function launcherLine(shell: Shell, packageName: string, userId: number): Promise<string> {
  const components = (await readLaunchers(shell, userId)).get(packageName);
  // monkey is the second choice, because it also switches auto-rotate on.
  if (!components)
    return `monkey -p ${escapeArg(packageName)} -c android.intent.category.LAUNCHER 1`;
  const component = ownLauncher(components);
  if (!component) {
    throw new CommandError(
      `The only launcher activity of ${packageName} is a debug tool’s. Open the app on the phone.`,
    );
  }
  return `am start -W${userFlag(userId)} ${LAUNCHER_INTENT} -f 0x10200000 -n ${escapeArg(component)}`;
}

/** Returns once the first activity is drawn, which may be a splash. */
export async function launchApp(
  shell: Shell,
  packageName: string,
  userId = 0,
  { restart, link }: LaunchOptions = {},
): Promise<void> {
  const app = escapeArg(packageName);
  const user = userFlag(userId);
  const start = link
    ? `am start -W${user} -a android.intent.action.VIEW -d ${escapeArg(link)} -p ${app}`
    : await launcherLine(shell, packageName, userId);
  const line = restart ? `am force-stop${user} ${app}; ${start}` : start;
  const { stdout, stderr, exitCode } = await shell(line, LAUNCH_TIMEOUT_MS);
  const output = `${textOf(stdout)}\n${stderr}`;
  if (exitCode === 0 && !/^Error|No activities found/m.test(output)) return;
  // The link is not repeated, because it may hold a token.
  if (link && /unable to resolve Intent|Permission Denial/.test(output)) {
    throw new CommandError(
      `${packageName} takes no such link. Check that the app is installed, and that an exported activity has an intent filter for the link.`,
    );
  }
  throw new CommandError(
    userId
      ? `${packageName} did not start in its work profile, whose policy may forbid that. Open it on the phone.`
      : `${packageName} did not start. Check that it is installed, or open it on the phone.`,
  );
}
