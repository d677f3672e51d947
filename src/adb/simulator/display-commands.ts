import type { Desktop } from './desktop';
import type { Reply } from './reply';
import { userIn } from './runtime';
import { DENSITY, HEIGHT_PX, WIDTH_PX } from './widget';

const NIGHT_MODES = ['yes', 'no', 'auto', 'custom_schedule', 'custom_bedtime'];
const LEAST_DENSITY = 72;
const DENIED: Reply = {
  stderr:
    'java.lang.SecurityException: Permission denial: writing to settings requires:android.permission.WRITE_SECURE_SETTINGS\n',
  exitCode: 255,
};

function write(desktop: Desktop, change: () => unknown): Reply {
  const { settingsFault, configMs } = desktop.settings;
  if (settingsFault) return DENIED;
  change();
  if (configMs > 0) setTimeout(() => desktop.reconfigure(), configMs);
  else desktop.reconfigure();
  return {};
}

function systemSetting([verb, , key = '', value = '']: string[], desktop: Desktop): Reply {
  const { settings } = desktop;
  const { system } = settings.stored;
  if (verb === 'get') return { stdout: `${system[key] ?? 'null'}\n` };
  if (verb === 'put') return write(desktop, () => (system[key] = value));
  // The last value is in force by the time that another command has started.
  desktop.reconfigure();
  return {
    stdout: 'Deleted 1 rows\n',
    ...write(desktop, () => Reflect.deleteProperty(system, key)),
  };
}

function windowManager([topic, value]: string[], desktop: Desktop): Reply {
  const { stored, displayScale } = desktop.settings;
  const lines = (physical: string, override: string): Reply => ({
    stdout: `Physical ${topic}: ${physical}\n${override === physical ? '' : `Override ${topic}: ${override}\n`}`,
  });
  const size = (scale: number): string => `${WIDTH_PX * scale}x${HEIGHT_PX * scale}`;
  if (topic === 'size') return lines(size(1), size(displayScale));
  if (!value) return lines(`${DENSITY}`, `${(stored.density ?? DENSITY) * displayScale}`);
  const density = value === 'reset' ? DENSITY : Number(value);
  if (!(density >= LEAST_DENSITY))
    return { stderr: `Error: density must be >= ${LEAST_DENSITY}\n`, exitCode: 255 };
  const scaled = density / displayScale;
  return write(desktop, () =>
    scaled === DENSITY ? delete stored.density : (stored.density = scaled),
  );
}

function nightMode(mode: string | undefined, desktop: Desktop): Reply {
  const { stored, sdk } = desktop.settings;
  if (sdk < 26) return { stderr: 'No shell command implementation.\n' };
  if (mode && !NIGHT_MODES.includes(mode))
    return { stderr: "Error: mode must be 'yes', 'no', or 'auto'\n", exitCode: 255 };
  // Before Android 10 the mode is locked, and the command only prints it.
  const reply = mode && sdk >= 29 ? write(desktop, () => (stored.night = mode)) : {};
  return { stdout: `Night mode: ${stored.night}\n`, ...reply };
}

function appLocales([verb, app = '', ...options]: string[], desktop: Desktop): Reply {
  const { stored, sdk } = desktop.settings;
  const user = userIn(options);
  if (sdk < 33) return { stderr: "cmd: Can't find service: locale\n", exitCode: 20 };
  if (!desktop.launchable.includes(app) || user !== desktop.settings.userId)
    return { stdout: `Unknown package ${app} for userId ${user}\n` };
  if (verb === 'get-app-locales')
    return { stdout: `Locales for ${app} for user ${user} are [${stored.locales[app] ?? ''}]\n` };
  const tags = options.includes('--locales') && options.at(-1);
  return write(desktop, () =>
    tags ? (stored.locales[app] = tags) : Reflect.deleteProperty(stored.locales, app),
  );
}

/** The commands that read and change how apps are shown. Nothing for any other command. */
export function displayReply([name, ...args]: string[], desktop: Desktop): Reply | undefined {
  const [first, second, third] = args;
  if (name === 'wm') return windowManager(args, desktop);
  if (name === 'settings' && second === 'system') return systemSetting(args, desktop);
  if (name === 'cmd' && first === 'uimode') return nightMode(third, desktop);
  if (name === 'cmd' && first === 'locale') return appLocales(args.slice(1), desktop);
  return undefined;
}
