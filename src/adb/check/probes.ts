import { escapeArg } from '@yume-chan/adb';
import { counted } from '../../core/text';
import { readInstallTime, readProcess, readProcessAgeMs } from '../commands/app-process';
import { readDisplay } from '../commands/configuration';
import { readLaunchIntent } from '../commands/dumpsys-activity';
import { parseDisplays } from '../commands/dumpsys-display';
import { frameSummary } from '../commands/dumpsys-gfxinfo';
import { memorySummary } from '../commands/dumpsys-meminfo';
import { readPackage } from '../commands/dumpsys-package';
import { readWindowList } from '../commands/dumpsys-window';
import { parseTouchscreens } from '../commands/getevent';
import { parseInputFailure } from '../commands/input';
import { listApps } from '../commands/launcher';
import { parseLog } from '../commands/logcat';
import { readPhoneState } from '../commands/phone-state';
import { APP_LOCALES_SDK, NIGHT_MODE_SDK, readValue } from '../commands/phone-values';
import { screencap } from '../commands/screencap';
import { parseScreenrecordFailure, screenrecordLine } from '../commands/screenrecord';
import { dumpTree } from '../commands/uiautomator';
import { CommandError } from '../transport/errors';
import { readText, textOf, type Shell } from '../transport/shell';

/** What earlier probes have found out. */
export interface Known {
  packageName?: string;
  userId?: number;
  displayId?: string;
  sdk?: number;
}

/** Runs the product's own commands and parsers for one ability. It changes nothing on the phone. */
export interface Probe {
  name: string;
  unavailable: string;
  /** It asks about the app in front. */
  needsApp?: boolean;
  /** The API level that it needs. */
  sdk?: number;
  /** Its output describes the model of phone and nobody's use of it. */
  isPublic?: boolean;
  /** Resolves to what it found, or to nothing if the output made no sense. */
  run(shell: Shell, known: Known): Promise<string | false | undefined>;
}

const SETTINGS = ['font_scale', 'density', 'user_rotation'] as const;
const PROPERTIES = ['product.manufacturer', 'product.model', 'build.version.sdk'];

export const PROBES: Probe[] = [
  {
    name: 'Android version',
    unavailable: 'A phone older than Android 8 is not recognised.',
    isPublic: true,
    async run(shell, known) {
      const line = PROPERTIES.map((name) => `getprop ro.${name}`).join('; ');
      const [maker, model, sdk] = (await readText(shell, line)).split('\n');
      known.sdk = Number(sdk);
      return known.sdk > 0 && `${maker} ${model} API ${sdk}`.trim();
    },
  },
  {
    name: 'App in front',
    unavailable: 'Sizes are in pixels, and steps, launching and Verify may not work.',
    async run(shell, known) {
      const { packageName, userId, facts } = await readPhoneState(shell);
      Object.assign(known, { packageName, userId });
      const { widthPx, heightPx, densityDpi } = facts;
      const whole = packageName && widthPx && densityDpi;
      return whole ? `${packageName}, ${widthPx} × ${heightPx} at ${densityDpi} dpi` : undefined;
    },
  },
  {
    name: 'Windows',
    unavailable: 'Dialogs and windows that forbid screenshots are not recognised.',
    async run(shell) {
      const framed = (await readWindowList(shell)).filter(({ frame }) => frame);
      return framed.length > 0 && counted(framed.length, 'window');
    },
  },
  {
    name: 'Displays',
    unavailable: 'A phone that folds may give a black picture.',
    async run(shell, known) {
      const { count, activeId, size } = parseDisplays(await readText(shell, 'dumpsys display'));
      known.displayId = count > 1 ? activeId : undefined;
      return size && counted(Math.max(count, 1), 'display');
    },
  },
  {
    name: 'Screenshot',
    unavailable: 'Captures have no picture.',
    async run(shell, { displayId }) {
      const { width, height } = await screencap(shell, displayId);
      return `${width} × ${height}`;
    },
  },
  {
    name: 'Elements',
    unavailable: 'You can mark only areas, and there are no source lines or replays.',
    run: async (shell) => counted((await dumpTree(shell)).windows.length, 'window'),
  },
  {
    name: 'Video',
    unavailable: 'The preview is made of screenshots, which is slower.',
    async run(shell, { displayId }) {
      const output = await shell(screenrecordLine({ displayId, seconds: 1 }));
      if (output.stdout[0] === 0 && output.stdout.includes(1)) return 'H.264';
      throw new CommandError(parseScreenrecordFailure(output));
    },
  },
  {
    name: 'Taps and typing',
    unavailable: 'Work the phone by hand. Replays and the agent cannot tap.',
    async run(shell) {
      // Key code 0 is a key that nothing reacts to.
      const { stdout, stderr, exitCode } = await shell('input keyevent 0');
      const failure = parseInputFailure(`${stderr}\n${textOf(stdout)}`);
      if (failure) throw new CommandError(failure);
      return exitCode === 0 && 'Allowed';
    },
  },
  {
    name: 'Touches on the glass',
    unavailable: 'Only taps in the preview are recorded as steps.',
    async run(shell) {
      const { length } = parseTouchscreens(await readText(shell, 'getevent -lp'));
      return length > 0 && counted(length, 'touchscreen');
    },
  },
  {
    name: 'List of apps',
    unavailable: 'Open the app on the phone yourself.',
    async run(shell) {
      const { length } = await listApps(shell);
      return length > 0 && counted(length, 'app');
    },
  },
  {
    name: 'App version',
    unavailable: 'Verify cannot tell whether a new build is installed.',
    needsApp: true,
    async run(shell, { packageName = '' }) {
      const app = await readPackage(shell, packageName);
      return app?.installId && (app.versionName ?? 'No version name');
    },
  },
  {
    name: 'App process',
    unavailable: 'The start of the steps may be unknown, and there are no logs.',
    needsApp: true,
    async run(shell, { packageName = '', userId }) {
      const { apk, pid } = await readProcess(shell, packageName, userId);
      if (!apk || !pid) return undefined;
      const times = [await readProcessAgeMs(shell, pid), await readInstallTime(shell, apk)];
      return !times.includes(undefined) && 'Running';
    },
  },
  {
    name: 'Launching link',
    unavailable: 'A deep link is not kept as a shortcut to a screen.',
    needsApp: true,
    run: async (shell) => (await readLaunchIntent(shell)) && 'Readable',
  },
  {
    name: 'App configuration',
    unavailable: 'Captures do not record dark mode or text size, and a switch cannot be confirmed.',
    needsApp: true,
    run: async (shell, { packageName = '', userId }) =>
      (await readDisplay(shell, packageName, userId)) && 'Readable',
  },
  {
    name: 'Dark mode',
    unavailable: 'Dark mode cannot be switched. That needs Android 10.',
    sdk: NIGHT_MODE_SDK,
    run: async (shell) => (await readValue(shell, { name: 'night' })) && 'Readable',
  },
  {
    name: 'Display settings',
    unavailable: 'Text size, display size or rotation cannot be switched.',
    async run(shell) {
      const values = [];
      for (const name of SETTINGS) values.push(await readValue(shell, { name }));
      return !values.includes(undefined) && 'Readable';
    },
  },
  {
    name: 'App language',
    unavailable: 'The app’s language cannot be switched. That needs Android 13.',
    sdk: APP_LOCALES_SDK,
    needsApp: true,
    run: async (shell, { packageName = '', userId = 0 }) =>
      (await readValue(shell, { name: 'locales', packageName, userId })) !== undefined &&
      'Readable',
  },
  {
    name: 'Log',
    unavailable: 'Requests carry no log lines or crashes.',
    run: async (shell) =>
      parseLog(await readText(shell, 'logcat -d -v epoch -t 5')).length > 0 && 'Readable',
  },
  {
    name: 'Memory',
    unavailable: 'Requests carry no memory figures.',
    needsApp: true,
    run: async (shell, { packageName = '' }) =>
      memorySummary(await readText(shell, `dumpsys meminfo ${escapeArg(packageName)}`)) &&
      'Readable',
  },
  {
    name: 'Frame times',
    unavailable: 'Requests carry no frame times.',
    needsApp: true,
    run: async (shell, { packageName = '' }) =>
      frameSummary(await readText(shell, `dumpsys gfxinfo ${escapeArg(packageName)}`)) &&
      'Readable',
  },
];
