import { compareFingerprints } from '../../core/draft/workspace';
import { differences, SETTING_WORDS } from '../../core/display/settings';
import { InputError } from '../../core/errors';
import { present } from '../../core/lists';
import type { DisplayChange, DisplaySettings, SettingName } from '../../core/schema/display';
import type { Screen } from '../../core/schema/screen';
import { canvasSize, findError } from '../../core/screen/screen';
import { capturePhone } from './capture';
import type { Capture } from './findings';
import type { Ports } from './ports';

/** Why the phone or the app did not follow, by setting. */
export type Problems = Partial<Record<SettingName, string>>;

/** Switches to these settings, and then calls `arrive`, which captures the screen. */
export type Under = <T extends { capture?: Capture }>(
  wanted: DisplaySettings | undefined,
  arrive: (problems: Problems) => Promise<T>,
) => Promise<T & { problems: Problems }>;

/** A dark theme may show a bright photo, but not over most of the screen. */
const LIGHT = { level: 170, share: 0.6 };

/** The pages on which a check or a comparison has switched the phone for its own use. */
const borrowing = new WeakSet<Ports>();

function checkNotBorrowed(ports: Ports): void {
  if (borrowing.has(ports))
    throw new InputError('A check or a comparison is switching the phone. Wait for it to end.');
}

/** A note, if the phone is in dark mode and the picture is not dark. */
export async function staysLight(
  { matcher }: Ports,
  { screen, picture }: Capture,
): Promise<string | undefined> {
  if (!screen.display?.dark || !picture || findError(screen, 'SECURE_WINDOW')) return undefined;
  const { data } = await matcher.greyOf(picture, canvasSize(screen));
  const light = data.reduce((count, grey) => count + Number(grey > LIGHT.level), 0);
  return light > LIGHT.share * data.length
    ? 'The phone is in dark mode, and the app stays light. It may have no dark theme, or a theme setting of its own.'
    : undefined;
}

/** Switches the phone until it is restored or released. Resolves to what did not follow. */
export async function switchDisplay(
  ports: Ports,
  change: DisplayChange,
  packageName: string,
): Promise<string[]> {
  checkNotBorrowed(ports);
  await checkDraftFirst(ports);
  return Object.values(await ports.device.setDisplay(change, packageName));
}

/** The same, and it looks whether the app has gone dark. */
export async function switchFromPreview(
  ports: Ports,
  change: DisplayChange,
  packageName: string,
): Promise<string[]> {
  const problems = await switchDisplay(ports, change, packageName);
  if (!change.dark || problems.length > 0) return problems;
  return present([await staysLight(ports, await capturePhone(ports))]);
}

/** The screen, marked as checked if the phone shows it now. */
export async function withFingerprintChecked({ device }: Ports, screen: Screen): Promise<Screen> {
  const matches = screen.fingerprint && screen.fingerprint === (await device.fingerprint());
  return matches ? { ...screen, fingerprintCheck: 'matched' } : screen;
}

/**
 * A fingerprint holds the rotation and the density. So the open draft's is compared before they are
 * switched, and its save does not take the switch for another screen.
 */
export async function checkDraftFirst({ device, drafts, phone }: Ports): Promise<void> {
  await drafts.captured;
  const draft = drafts.open;
  if (!draft || draft.reopened || draft.context.deviceSerial !== phone.serial) return;
  if (compareFingerprints(draft, await device.fingerprint()) !== 'matched') return;
  drafts.update(draft.workspaceId, (open) => ({
    ...open,
    screen: { ...open.screen, fingerprintCheck: 'matched' },
  }));
}

/** Puts back all that was switched. */
export async function restoreDisplay(ports: Ports): Promise<void> {
  checkNotBorrowed(ports);
  await checkDraftFirst(ports);
  const kept = (await ports.device.restoreDisplay()).map((name) => SETTING_WORDS[name]);
  if (kept.length > 0) {
    throw new InputError(
      `The phone did not take back its ${new Intl.ListFormat('en-GB').format(kept)}. Try again, or change that in the phone’s Settings.`,
    );
  }
}

/** Lets `work` switch the phone. However it ends, the phone is then as it was before. */
export async function borrowDisplay<T>(
  ports: Ports,
  packageName: string,
  signal: AbortSignal | undefined,
  work: (under: Under) => Promise<T>,
): Promise<T> {
  const { device } = ports;
  /** What the reviewer or the agent had switched. Unset until `work` switches something. */
  let earlier: DisplayChange | undefined;

  async function apply(wanted: DisplaySettings): Promise<Problems> {
    if (!earlier) {
      const { settings, switched } = await device.readDisplay(packageName);
      if (
        !settings ||
        differences(wanted, { ...settings, ...switched }).length +
          differences(wanted, settings).length ===
          0
      )
        return {};
      await checkDraftFirst(ports);
      checkNotBorrowed(ports);
      borrowing.add(ports);
      earlier = switched;
    }
    signal?.throwIfAborted();
    return device.setDisplay(wanted, packageName);
  }

  const under: Under = async (wanted, arrive) => {
    let problems = wanted ? await apply(wanted) : {};
    let arrival = await arrive(problems);
    // The launcher shows while the app restarts, and that can turn the phone upright again.
    const shown = arrival.capture?.screen.display;
    if (wanted && shown && differences(wanted, shown).some((name) => !problems[name])) {
      problems = await apply(wanted);
      arrival = await arrive(problems);
    }
    return { ...arrival, problems };
  };

  try {
    return await work(under);
  } finally {
    if (earlier) {
      const kept = earlier;
      const names = differences(kept, {});
      // What cannot be put back now stays on show as changed, and waits for the next connection.
      await device
        .restoreDisplay(names)
        .then(
          async (): Promise<unknown> => names.length > 0 && device.setDisplay(kept, packageName),
        )
        .catch(() => {});
      borrowing.delete(ports);
    }
  }
}
