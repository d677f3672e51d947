import type { LayoutFault, PinPlace } from '../../core/display/layout-faults';
import { describeChange, differences } from '../../core/display/settings';
import { variantsOf } from '../../core/display/variants';
import { withTitle } from '../../core/element/screen-name';
import { InputError } from '../../core/errors';
import { present } from '../../core/lists';
import type { DisplayChange } from '../../core/schema/display';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import type { Target } from '../../core/schema/target';
import { checkNoMix, mixesDemo } from '../../core/session/demo';
import { emptySession } from '../../core/session/session';
import { withSessionCovers } from './capture';
import { borrowDisplay, staysLight, withFingerprintChecked, type Problems } from './display';
import type { Capture } from './findings';
import { phoneFor } from './lend-phone';
import type { Ports } from './ports';
import { appOf } from './replay';
import { markRoute } from './routes';
import { captureShown, phoneInUse, stayOnScreen, type Stayed } from './stay-on-screen';

export interface CheckedPin {
  number: number;
  comment: string;
  target: Target;
}

/** The screen under one set of display settings. */
export interface Variant {
  /** Empty for the screen as it is. */
  change: DisplayChange;
  done: boolean;
  /** With the reviewer's covers on it. */
  capture?: Capture;
  /** In the order of the pins. */
  places: PinPlace[];
  /** Absent where the trees cannot tell. */
  faults?: LayoutFault[];
  notes: string[];
}

export interface CheckOrder {
  /** A draft's or a saved screen. Without one, what the phone shows is checked. */
  screen?: Screen;
  pins: CheckedPin[];
  signal: AbortSignal;
  /** Gets the whole state of the check at each step. */
  onProgress(progress: {
    name?: string;
    variants: Variant[];
    doing: string;
    displaced: boolean;
  }): void;
}

const CANNOT_TELL =
  'Cannot tell what changed: the elements were not read, or this may be another screen.';
const UNCOVERED = 'The picture is left out, because your covers could not be placed on it.';
const TEXT_IGNORED =
  'No text changed its size. The app may set its sizes in dp, or ignore this setting.';

/** The session on show, or a blank one: a check stores nothing. */
function sessionOf({ clock, phone, sessions }: Ports, screen: Screen | undefined): Session {
  const { current } = sessions;
  if (current && screen) checkNoMix(current, phone.link);
  if (current && !mixesDemo(current, phone.link)) return current;
  const packageName = phone.link.frontPackage ?? '';
  return {
    ...emptySession(clock.newId(), packageName, clock.now()),
    simulated: phone.link.simulated,
  };
}

async function captureLive(ports: Ports, signal: AbortSignal): Promise<Capture> {
  const routeTo = markRoute(ports);
  const { screen, picture } = await captureShown(ports, signal);
  return { screen: { ...screen, route: await routeTo(screen) }, picture };
}

async function captureVariants(ports: Ports, order: CheckOrder): Promise<void> {
  const { device, matcher, recorder } = ports;
  const { pins, signal } = order;
  const session = sessionOf(ports, order.screen);
  if (!(await phoneFor(ports, session))) throw new InputError('Connect the phone first.');
  const live = order.screen ? undefined : await captureLive(ports, signal);
  const screen = order.screen ?? (live as Capture).screen;
  const packageName = appOf(session, screen);
  const base = screen.display ?? (packageName && (await device.readDisplay(packageName)).settings);
  if (!packageName || !base)
    throw new InputError(
      'Android did not say how the app is shown. Open it on the phone, and try again.',
    );

  const covered = (capture: Capture): Promise<Capture> =>
    withSessionCovers(ports, capture, session.sessionId, screen.screenId);
  const { displayName: name, title } =
    order.screen ?? withTitle((await covered({ screen })).screen);
  let variants = [{}, ...variantsOf(base)].map((change): Variant => ({
    change,
    done: false,
    places: [],
    notes: [],
  }));
  let displaced = false;
  const tell = (doing: string): void => order.onProgress({ name, variants, doing, displaced });
  let { uses } = recorder;
  async function stay(): Promise<Stayed> {
    if (recorder.uses !== uses) throw phoneInUse();
    function onProgress(step: string): void {
      displaced = true;
      tell(`Going back. ${step}`);
    }
    const named = { ...screen, displayName: name };
    const stayed = await stayOnScreen(ports, { session, screen: named, signal, onProgress });
    ({ uses } = recorder);
    return stayed;
  }

  /** @param reference the screen as it is today, so that a new build is not taken for a fault */
  async function examine(
    change: DisplayChange,
    { capture: taken, why, problems }: Stayed & { problems: Problems },
    reference?: Screen,
  ): Promise<Variant> {
    // A problem with the screen's own settings is told once, on the first picture.
    const names = reference ? differences(change, {}) : differences(base as DisplayChange, {});
    const notes = present([...names.map((each) => problems[each]), why]);
    if (!taken) return { change, done: true, places: [], notes };
    const checked = await withFingerprintChecked(ports, {
      ...taken.screen,
      displayName: name,
      title,
      route: screen.route,
    });
    const capture = await covered({ screen: checked, picture: taken.picture });
    // Covers follow only to a capture that looks like their screen.
    const [fit] = reference?.covers?.length
      ? await matcher.fitScreens([reference], taken.screen)
      : [];
    if (fit === 'another') return { change, done: true, places: [], notes: [...notes, UNCOVERED] };
    const targets = pins.map(({ target }) => target);
    const places = await matcher.placePins(screen, capture.screen, targets);
    const faults = reference ? await matcher.layoutFaults(reference, capture.screen) : [];
    const textIgnored =
      change.fontScale && faults && reference?.contentSignature === capture.screen.contentSignature;
    notes.push(
      ...present([
        change.dark && (await staysLight(ports, taken)),
        textIgnored && TEXT_IGNORED,
        !faults && CANNOT_TELL,
      ]),
    );
    return { change, done: true, capture, places, faults, notes };
  }

  await borrowDisplay(ports, packageName, signal, async (under) => {
    for (const [at, { change }] of variants.entries()) {
      tell(at === 0 ? 'Capturing the screen as it is' : `Switching to ${describeChange(change)}`);
      const refused = (problems: Problems): boolean =>
        differences(change, {}).some((each) => problems[each]);
      const arrival =
        at === 0 && live
          ? { capture: live, problems: {} }
          : await under({ ...base, ...change }, async (problems) =>
              refused(problems) ? {} : stay(),
            );
      const variant = await examine(change, arrival, variants[0]?.capture?.screen);
      signal.throwIfAborted();
      if (at === 0 && !variant.capture) throw new InputError(variant.notes.join(' '));
      variants = variants.with(at, variant);
    }
    tell('Putting the phone back');
  });
  displaced = (await stay()).why !== undefined;
  tell('Putting the phone back');
}

/**
 * Captures a screen as it is, and then in dark mode, with large text, on a small display and in
 * landscape. However it ends, the phone's settings are put back.
 */
export async function checkScreen(ports: Ports, order: CheckOrder): Promise<void> {
  if (ports.recorder.busy)
    throw new InputError('The phone is on its way to a screen. Wait for that to end.');
  await ports.recorder.reserving(() => captureVariants(ports, order));
}
