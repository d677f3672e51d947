import { showsPartOf } from '../../core/display/part-of';
import { InputError } from '../../core/errors';
import { present } from '../../core/lists';
import type { DisplayChange } from '../../core/schema/display';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import { capturePhone, checkContent } from './capture';
import { borrowDisplay, withFingerprintChecked } from './display';
import type { Capture } from './findings';
import { phoneLocked } from './locked';
import type { Ports } from './ports';
import { appOf, goToScreen, type Arrival, type ReplayOrder } from './replay';

export interface Stay extends Omit<ReplayOrder, 'screenId'> {
  /** It need not be saved. */
  screen: Screen;
}

/** A capture of the screen, or of what may be it. Without one, `why` says what happened. */
export interface Stayed {
  capture?: Capture;
  why?: string;
}

export function phoneInUse(): InputError {
  return new InputError('It ended when somebody used the phone.');
}

export async function captureShown(ports: Ports, signal?: AbortSignal): Promise<Capture> {
  const capture = await capturePhone(ports, signal);
  if (capture.screen.conditions?.includes('locked')) throw phoneLocked();
  checkContent(capture);
  return capture;
}

/** Captures a screen after a switch. If the app has lost its place, the route leads back first. */
export async function stayOnScreen(ports: Ports, { screen, ...order }: Stay): Promise<Stayed> {
  const { screenId, route } = screen;
  const { uses } = ports.recorder;
  const capture = await captureShown(ports, order.signal);
  const [fit] = await ports.matcher.fitScreens([screen], capture.screen, screenId);
  if (fit === 'same' || showsPartOf(screen, capture.screen)) return { capture };
  const maybe = fit === 'unsure' ? capture : undefined;
  // A replay may restart the app, which is not worth it for a doubt that it cannot settle.
  const hasTrees = screen.roots.length > 0 && capture.screen.roots.length > 0;
  if (maybe && (!hasTrees || !route || route.start === 'unknown')) return { capture };
  if (!route)
    return { why: 'The phone shows another screen, and no steps to this one are recorded.' };
  if (ports.recorder.uses !== uses) throw phoneInUse();
  // Without the pins, which may well be out of view under other settings.
  const session = { ...order.session, screens: [screen], items: [] };
  const { capture: arrived, stop } = await goToScreen(ports, { ...order, session, screenId });
  if (stop?.reason === 'touched') throw phoneInUse();
  const there = !stop || (arrived && showsPartOf(screen, arrived.screen));
  return there ? { capture: arrived } : { capture: maybe, why: stop.message };
}

/** Runs a replay under the screen's own display settings, and puts the phone back. */
export function arriveUnderOwn(
  ports: Ports,
  { session, screen, signal }: { session: Session; screen: Screen; signal: AbortSignal },
  replay: () => Promise<Arrival>,
): Promise<Arrival> {
  const packageName = appOf(session, screen);
  if (!packageName) return replay();
  return borrowDisplay(ports, packageName, signal, (under) => under(screen.display, replay));
}

/**
 * Captures the screen on show again under other settings, and puts the phone back. If that fails,
 * it says why, and resolves to the capture that it was given.
 */
export async function captureUnder(
  ports: Ports,
  session: Session,
  shown: Capture,
  change: DisplayChange,
): Promise<Capture> {
  const { screen } = shown;
  const packageName = appOf(session, screen);
  if (!packageName || !screen.display) return shown;
  const wanted = { ...screen.display, ...change };
  const { signal } = new AbortController();
  const stay = (): Promise<Stayed> => stayOnScreen(ports, { session, screen, signal });
  const taken = await borrowDisplay(ports, packageName, signal, async (under) => {
    const { capture, why, problems } = await under(wanted, stay);
    for (const problem of present([...Object.values(problems), why])) ports.notices.note(problem);
    if (!capture) return shown;
    const routed = { ...capture.screen, route: screen.route };
    return { ...capture, screen: await withFingerprintChecked(ports, routed) };
  });
  await stay().catch(() => {});
  return taken;
}
