import type { PhoneKey } from '../../core/connection/changed-phones';
import {
  describeSetting,
  differences,
  sameValue,
  SETTING_WORDS,
} from '../../core/display/settings';
import { distinct } from '../../core/lists';
import { DisplayChange, type SettingName } from '../../core/schema/display';
import {
  densityFor,
  languageTag,
  readDisplay,
  type DisplayReading,
} from '../commands/configuration';
import { NIGHT_MODE_SDK, UNSET } from '../commands/phone-values';
import type { Phone } from '../phone';
import { pause } from '../transport/deadline';
import { CommandError } from '../transport/errors';
import { readText } from '../transport/shell';
import type { Outcome, UndoLog } from './undo-log';

/** How long an activity may take to get its new configuration. */
const PATIENCE_MS = 4000;
const POLL_MS = 250;

export type Problems = Partial<Record<SettingName, string>>;

interface App {
  packageName: string;
  userId: number;
}

function valuesFor(
  name: SettingName,
  { dark, fontScale = 1, widthDp = 0, landscape, language = '' }: DisplayChange,
  { wm }: DisplayReading,
  app: App,
): [PhoneKey, string][] {
  switch (name) {
    case 'dark':
      return [[{ name: 'night' }, dark ? 'yes' : 'no']];
    case 'fontScale':
      return [[{ name: 'font_scale' }, `${fontScale}${Number.isInteger(fontScale) ? '.0' : ''}`]];
    case 'widthDp': {
      const density = densityFor(wm, widthDp);
      return [[{ name: 'density' }, density === wm.physical.density ? UNSET : String(density)]];
    }
    case 'landscape':
      // Rotation 0 is landscape on many tablets.
      return [
        [{ name: 'user_rotation' }, landscape === wm.physical.landscape ? '0' : '1'],
        [{ name: 'accelerometer_rotation' }, '0'],
      ];
    case 'language':
      return [[{ name: 'locales', ...app }, language]];
  }
}

async function phoneProblem(
  { shell }: Phone,
  name: SettingName,
  outcome: Outcome,
): Promise<string> {
  const sdk = name === 'dark' && Number(await readText(shell, 'getprop ro.build.version.sdk'));
  if (sdk && sdk < NIGHT_MODE_SDK)
    return 'Dark mode was not switched. That needs Android 10 or later.';
  if (outcome === 'refused')
    return `The phone did not change its ${SETTING_WORDS[name]}. Some makers allow that only after a switch in Developer options, such as “USB debugging (Security settings)”.`;
  return name === 'language'
    ? 'The app’s language was not changed. That needs Android 13 or later, and the app installed.'
    : `This phone has no command for its ${SETTING_WORDS[name]}. Change it in the phone’s Settings.`;
}

function appProblem(name: SettingName, wanted: DisplayChange): string {
  const cause = name === 'landscape' ? 'It may be locked to one orientation' : 'It may set its own';
  return `The app did not switch to ${describeSetting(name, wanted)}. ${cause}.`;
}

/** The settings that the activity's configuration does not show. */
function notInForce(
  wanted: DisplayChange,
  { settings, configuration }: DisplayReading,
): SettingName[] {
  const [first = ''] = configuration.locales;
  const spoken = !wanted.language || first.split('-')[0] === wanted.language.split('-')[0];
  return differences(wanted, { ...settings, language: spoken ? settings.language : first });
}

/** Puts back the values of these settings, the latest first. Returns those that the phone kept. */
export async function undoSettings(
  phone: Phone,
  log: UndoLog,
  chosen: (name: SettingName) => boolean,
): Promise<SettingName[]> {
  const kept: SettingName[] = [];
  for (const entry of log.entries.filter(({ setting }) => chosen(setting)).toReversed())
    if (!(await phone.actions.during(log.undo(entry)))) kept.push(entry.setting);
  return distinct(kept);
}

/** Switches what is not yet as wanted, and waits until the app in front has it. */
export async function switchSettings(
  phone: Phone,
  log: UndoLog,
  change: DisplayChange,
  packageName: string,
): Promise<Problems> {
  const app = { packageName, userId: phone.userOf(packageName) };
  const read = (): Promise<DisplayReading | undefined> =>
    readDisplay(phone.shell, packageName, app.userId);
  const before = await read();
  if (!before)
    throw new CommandError(
      'Android did not say how the app is shown, so nothing was changed. Unlock the phone and open the app.',
    );
  const wanted = { ...change, ...(change.language && { language: languageTag(change.language) }) };
  const problems: Problems = {};
  const awaited: DisplayChange = {};

  for (const name of differences(wanted, {})) {
    const to = wanted[name] ?? '';
    const logged = log.entries.find(
      ({ setting, key }) =>
        setting === name && (key.name !== 'locales' || key.packageName === packageName),
    );
    const inForce = sameValue(name, to, before.settings[name]);
    if (inForce && (!logged || sameValue(name, to, logged.to))) continue;
    // The value may come from a session that somebody else wrote.
    if (!DisplayChange.safeParse({ [name]: to }).success) {
      problems[name] = `The phone cannot be switched to that ${SETTING_WORDS[name]}.`;
      continue;
    }
    if (logged && sameValue(name, to, logged.from)) {
      const kept = await undoSettings(phone, log, (each) => each === name);
      if (kept.length > 0) problems[name] = await phoneProblem(phone, name, 'refused');
    } else {
      const from = before.settings[name];
      for (const [key, value] of valuesFor(name, wanted, before, app)) {
        const changing = log.change({ key, setting: name, from, to }, value);
        const outcome = await phone.actions.during(changing);
        if (outcome !== 'done') problems[name] = await phoneProblem(phone, name, outcome);
      }
    }
    if (!problems[name]) Object.assign(awaited, { [name]: to });
  }

  // An app that is not in front gets its configuration when it comes there.
  let late = differences(awaited, {});
  if (late.length === 0 || (await phone.state()).packageName !== packageName) return problems;
  for (const until = performance.now() + PATIENCE_MS; performance.now() < until;) {
    const now = await read();
    late = now ? notInForce(awaited, now) : late;
    if (late.length === 0) break;
    await pause(POLL_MS);
  }
  // The activity is only now made anew, and taps are scaled by the display as last read.
  phone.actions.mark();
  await phone.state();
  for (const name of late) problems[name] = appProblem(name, wanted);
  return problems;
}
