import { withTitle } from '../../core/element/screen-name';
import { InputError } from '../../core/errors';
import { withoutLoopAt } from '../../core/route/loop';
import { stopOf, type Stop, type StopReason } from '../../core/route/stop';
import { trailOf } from '../../core/route/trail';
import type { Route } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { checkNoMix } from '../../core/session/demo';
import { findScreen } from '../../core/session/session';
import { withSessionCovers } from './capture';
import type { Capture } from './findings';
import { phoneLocked } from './locked';
import { Pilot, type View } from './pilot';
import type { Ports } from './ports';
import { storeLearned } from './routes';
import { Walk } from './walk';

export interface ReplayOrder {
  session: Session;
  screenId: string;
  signal: AbortSignal;
  /** Is told, in words, what happens next. */
  onProgress?: (doing: string) => void;
  /** Awaited before each gesture and launch. It may throw. */
  beforeAct?: () => Promise<void>;
}

export interface Arrival {
  /** What the phone shows in the end, without the reviewer's covers. */
  capture?: Capture;
  /** How many gestures were made. */
  performed: number;
  stop?: Stop;
}

const NO_ROUTE: Route = { start: 'unknown', steps: [] };
/** A step that fails for one of these may not be needed. */
const OWN_FAULTS: StopReason[] = [
  'missing',
  'several',
  'disabled',
  'filled',
  'no_text',
  'no_target',
  'other_screen',
];

async function nameOnShow(
  ports: Ports,
  sessionId: string,
  view: View | undefined,
): Promise<string> {
  if (!view) return '';
  const { screen } = await withSessionCovers(ports, { screen: view.capture.screen }, sessionId);
  if (view.obstacle !== 'other_app') return withTitle(screen).displayName;
  return screen.systemUiKind === 'notification_shade'
    ? 'the notification shade'
    : (screen.app?.packageName ?? 'another app');
}

export function appOf(session: Session, screen: Screen): string | undefined {
  const packageName = screen.app?.packageName ?? session.packageName;
  return packageName === UNKNOWN_PACKAGE ? undefined : packageName;
}

/** Takes the phone to a stored screen. At the first doubt it stops, and says why. */
export async function goToScreen(ports: Ports, order: ReplayOrder): Promise<Arrival> {
  const { device, phone, recorder } = ports;
  const { session, screenId, beforeAct, onProgress = () => {} } = order;
  const screen = findScreen(session, screenId);
  if (!screen) throw new InputError('That screen has been deleted.');
  const packageName = appOf(session, screen);
  if (!packageName)
    throw new InputError(
      `“${screen.displayName}” is not known to be from any app, so the phone cannot be taken there.`,
    );
  checkNoMix(session, phone.link);
  const front = await device.front();
  if (front.locked) throw phoneLocked();
  const inFront = front.packageName === packageName;
  const position = inFront ? await recorder.position(packageName) : undefined;
  const route = screen.route ?? NO_ROUTE;
  const targets = session.items
    .filter((item) => item.screenId === screenId)
    .map(({ target }) => target);

  return recorder.replaying(packageName, async (touched, reached) => {
    const signal = AbortSignal.any([order.signal, touched]);
    let performed = 0;

    const follow = async (way: Route, ...from: Parameters<Walk['run']>) => {
      const pilot = new Pilot(ports, {
        ...{ packageName, targets, signal, screen: { ...screen, route: way } },
        async beforeAct() {
          await beforeAct?.();
          signal.throwIfAborted();
          reached();
        },
      });
      const walk = new Walk(ports, pilot, way, onProgress);
      const reason = await walk.run(...from).catch((error: unknown) => {
        if (touched.aborted && !order.signal.aborted) return 'touched' as const;
        throw error;
      });
      performed += pilot.performed;
      return { way, walk, reason, view: pilot.view };
    };

    const whole = await follow(route, inFront, position);
    const { walk, reason } = whole;
    const seen = reason && (await nameOnShow(ports, session.sessionId, whole.view));
    // The reviewer may have come by way of a page that is broken now, and that they left again.
    const steps = reason && OWN_FAULTS.includes(reason) && withoutLoopAt(route.steps, walk.index);
    const last = steps ? await follow({ ...route, steps }, true) : whole;
    // The loop may have changed what the screen holds, so all of its pins must be found.
    const arrived = !last.reason && (last === whole || last.view?.end?.complete);
    // A screen without elements can only be compared by eye.
    const byEye =
      screen.roots.length === 0 &&
      walk.index === route.steps.length &&
      route.start !== 'unknown' &&
      reason === 'other_screen';
    const capture = last.reason === 'touched' ? undefined : last.view?.capture;
    const start = last.walk.fromLaunch ? 'launch' : route.start;
    if (reason && !arrived && !byEye) {
      // Whoever goes on by hand from a step's own screen has come by the steps before it.
      if (last === whole && whole.view?.sights[walk.index]) {
        const link = start === 'link' ? route.link : undefined;
        reached(trailOf({ start, link, steps: route.steps.slice(0, walk.index) }, walk.walked));
      }
      const doubt = {
        reason: last.reason === 'touched' ? last.reason : reason,
        index: walk.index,
        seen: seen ?? '',
      };
      return {
        capture: last === whole ? capture : undefined,
        performed,
        stop: stopOf(doubt, route, screen.displayName),
      };
    }
    const learned = await storeLearned(ports, session.sessionId, screenId, {
      start,
      footsteps: last.walk.learned,
    });
    reached(trailOf(last === whole ? (learned ?? route) : last.way, last.walk.walked));
    return { capture, performed };
  });
}
