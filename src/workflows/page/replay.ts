import { withTitle } from '../../core/element/screen-name';
import { InputError } from '../../core/errors';
import { placeOn } from '../../core/route/place';
import { gesturesOf } from '../../core/route/step-gestures';
import { stopOf, type Stop, type StopReason } from '../../core/route/stop';
import type { Footstep } from '../../core/route/trail';
import { stepWords } from '../../core/route/wording';
import type { Route, RouteStep } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { canvasSize } from '../../core/screen/screen';
import { checkNoMix } from '../../core/session/demo';
import { findScreen } from '../../core/session/session';
import { withSessionCovers } from './capture';
import type { Capture } from './findings';
import { phoneLocked } from './locked';
import { Pilot, type View } from './pilot';
import type { Ports } from './ports';
import { storeLearned } from './routes';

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
/** A scroll moves a list by a little less or more than the finger. */
const MOST_CORRECTIONS = 3;

/** One walk along a route. */
class Replay {
  /** The step that it is at. */
  index = 0;
  /** Steps that had only a picture, with the element that was there. */
  readonly learned: Footstep[] = [];
  /** It went from the launch of a route whose start was unknown. */
  fromLaunch = false;
  readonly #steps: RouteStep[];
  #done = -1;

  constructor(
    private readonly ports: Ports,
    private readonly pilot: Pilot,
    private readonly route: Route,
    private readonly tell: (doing: string) => void,
  ) {
    this.#steps = route.steps;
  }

  /** @param position the steps that are known to have led to what the app shows, if it is in front */
  async run(inFront: boolean, position?: string[]): Promise<StopReason | undefined> {
    let view = await this.#enter(inFront, position);
    while (this.index < this.#steps.length) {
      const next = await this.#advance(view);
      if (typeof next === 'string') return next;
      view = next;
    }
    return this.#arrive(view);
  }

  /** Joins the route where the phone is, or else by its link, or else from the launch. */
  async #enter(inFront: boolean, position?: string[]): Promise<View> {
    const { pilot, route } = this;
    const joins = (view: View, expected?: number): boolean => {
      const index = placeOn(view, expected ?? 0, expected);
      const aim = view.sights[index ?? -1]?.aim.is;
      this.index = index ?? 0;
      return index !== undefined && (index === expected || aim === undefined || aim === 'found');
    };
    const onRoute = position?.every((stepId, at) => this.#steps[at]?.stepId === stepId);
    if (inFront) {
      const view = await pilot.look();
      const startsHere = route.start === 'unknown' ? 0 : undefined;
      if (joins(view, onRoute ? position?.length : undefined) || joins(view, startsHere))
        return view;
    }
    if (route.link) {
      this.tell('Opening the link');
      // The app may have no such link any more, or keep it from the shell.
      const view = await pilot
        .launch({ link: route.link, restart: true })
        .catch((error: unknown) => {
          if (route.start === 'link' || error instanceof DOMException) throw error;
        });
      if (view && (joins(view, route.start === 'link' ? 0 : undefined) || route.start === 'link'))
        return view;
    }
    this.tell('Restarting the app');
    const view = await pilot.launch({ restart: true });
    joins(view, 0);
    this.fromLaunch = route.start === 'unknown';
    return view;
  }

  /** Does the step that it is at, or finds that it need not. */
  async #advance(view: View): Promise<View | StopReason> {
    const { pilot, index } = this;
    const step = this.#steps[index] as RouteStep;
    const sight = view.sights[index];
    this.tell(`Step ${index + 1} of ${this.#steps.length}: ${stepWords(step)}`);
    if (step.action === 'scroll' && this.#needsNoScroll(view)) return this.#skipTo(index + 1, view);
    if (!sight) {
      // A tap that has had no effect yet leaves its screen on show, which may come again later.
      const further = view.sights[this.#done] ? undefined : placeOn(view, index + 1);
      if (further !== undefined) return this.#skipTo(further, view);
      if (!view.obstacle && !step.layout && !step.picture) return 'no_target';
      return (await pilot.wait()) ?? view.obstacle ?? 'other_screen';
    }
    const settled = sight.loading ? await pilot.wait(true) : undefined;
    if (settled) return settled;

    const { aim, list } = sight;
    if (aim.is === 'done') return this.#skipTo(index + 1, view);
    if (aim.is === 'missing' && step.element === undefined && !step.picture?.strip)
      return 'no_target';
    if (aim.is === 'missing' && list) {
      const shows = ({ sights }: View): boolean =>
        (sights[index]?.aim.is ?? 'missing') !== 'missing';
      const last = await pilot.search(list, view, shows);
      return shows(last) ? last : (last.obstacle ?? 'missing');
    }
    if (aim.is !== 'found') return (await pilot.wait()) ?? aim.is;
    if (step.action === 'type' && step.text === undefined) return 'no_text';

    const { screen } = view.capture;
    const size = canvasSize(screen);
    if (step.picture?.strip && aim.at) {
      const described = await this.ports.matcher.describeStep(
        { ...step, size, at: aim.at, to: undefined },
        screen,
      );
      if (described.element && !step.to) this.learned.push({ step: described, screen });
    }
    const next = await pilot.perform(gesturesOf(step, size, aim.at, list), view);
    this.#done = step.action === 'scroll' ? -1 : index;
    this.index++;
    return next;
  }

  /** The next step finds its target by itself, and the end its place in the list. */
  #needsNoScroll({ sights, end }: View): boolean {
    const next = this.#steps[this.index + 1];
    const sight = sights[this.index + 1];
    if (!next) return end?.offset !== undefined;
    if (!next.element && !next.picture?.strip) return sight !== undefined;
    return sight !== undefined && (sight.aim.is !== 'missing' || !sights[this.index]);
  }

  #skipTo(index: number, view: View): View {
    this.index = index;
    return view;
  }

  async #arrive(first: View): Promise<StopReason | undefined> {
    const { pilot } = this;
    let view = first;
    // The last tap may not have had its effect yet.
    const isEarly = ({ end, sights }: View): boolean =>
      !end || end.loading || (sights[this.#done]?.distance ?? Infinity) < end.distance;
    for (
      let next: View | undefined = view;
      next;
      next = isEarly(view) ? await pilot.wait() : undefined
    )
      view = next;
    const scrolled = this.#steps.at(-1)?.action === 'scroll';
    if (scrolled && view.end?.list && !view.end.complete && view.end.offset === undefined)
      view = await pilot.search(view.end.list, view, ({ end }) => end?.offset !== undefined);
    for (let tries = 0; tries < MOST_CORRECTIONS; tries++) {
      const { list, offset, complete } = view.end ?? {};
      if (!list || !offset || (complete && (tries > 0 || !scrolled))) break;
      const { contentSignature } = view.capture.screen;
      view = await pilot.scroll(-offset, list, view);
      if (view.capture.screen.contentSignature === contentSignature) break;
    }
    return view.end ? undefined : (view.obstacle ?? 'other_screen');
  }
}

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
    const pilot = new Pilot(ports, {
      ...{ packageName, screen, targets, signal },
      beforeAct: async () => {
        await beforeAct?.();
        signal.throwIfAborted();
        reached();
      },
    });
    const replay = new Replay(ports, pilot, route, onProgress);
    const reason = await replay.run(inFront, position).catch((error: unknown) => {
      if (touched.aborted && !order.signal.aborted) return 'touched' as const;
      throw error;
    });
    const { view, performed } = pilot;
    // A screen without elements can only be compared by eye.
    const byEye =
      screen.roots.length === 0 &&
      replay.index === route.steps.length &&
      route.start !== 'unknown' &&
      reason === 'other_screen';
    if (reason && !byEye) {
      const seen = await nameOnShow(ports, session.sessionId, view);
      const stop = stopOf({ reason, index: replay.index, seen }, route, screen.displayName);
      return { capture: reason === 'touched' ? undefined : view?.capture, performed, stop };
    }
    const start = replay.fromLaunch ? 'launch' : route.start;
    reached(
      (await storeLearned(ports, session.sessionId, screenId, {
        start,
        footsteps: replay.learned,
      })) ?? route,
    );
    return { capture: view?.capture, performed };
  });
}
