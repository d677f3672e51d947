import type { Bearings } from '../../core/route/place';
import { PAGE, scrollsBy } from '../../core/route/step-gestures';
import type { StopReason } from '../../core/route/stop';
import type { Rect } from '../../core/schema/node';
import type { Screen } from '../../core/schema/screen';
import type { Target } from '../../core/schema/target';
import { sizeOf } from '../../core/screen/geometry';
import type { Gesture } from '../../core/screen/gesture';
import { canvasSize, findError } from '../../core/screen/screen';
import { capturePhone } from './capture';
import type { Capture } from './findings';
import { phoneLocked } from './locked';
import type { Launch, Ports } from './ports';

/** A screen at rest may still be waiting for the network. */
const STILL_MS = 4000;
const CHANGING_MS = 20_000;
const GAP_MS = 400;
/** In each direction. A feed has no end. */
const MOST_PAGES = 12;

export interface Course {
  packageName: string;
  /** With its route. */
  screen: Screen;
  targets: Target[];
  signal: AbortSignal;
  beforeAct?: () => Promise<void>;
}

/** One look at the phone. */
export interface View extends Bearings {
  capture: Capture;
  /** Why nothing can be done on it. */
  obstacle?: StopReason;
}

/** Looks at the phone and acts on it, for one replay. */
export class Pilot {
  view?: View;
  /** How many gestures it has made. */
  performed = 0;
  #actedAt = -Infinity;
  #changedAt = -Infinity;

  constructor(
    private readonly ports: Ports,
    private readonly course: Course,
  ) {}

  async look(): Promise<View> {
    const { clock, matcher } = this.ports;
    const { screen: end, targets, signal } = this.course;
    const capture = await capturePhone(this.ports, signal);
    const { screen } = capture;
    if (screen.conditions?.includes('locked')) throw phoneLocked();
    if (screen.contentSignature !== this.view?.capture.screen.contentSignature)
      this.#changedAt = clock.now();
    const obstacle = this.#obstacleOn(screen);
    if (obstacle) return (this.view = { capture, obstacle, sights: [] });
    const [sights, likeness] = await Promise.all([
      matcher.sightsOf(end.route?.steps ?? [], capture),
      matcher.likenessTo(end, targets, screen),
    ]);
    return (this.view = { capture, sights, end: likeness });
  }

  /**
   * Looks again, unless it has waited long enough.
   * @param loading the screen is known not to be ready
   */
  async wait(loading = false): Promise<View | undefined> {
    const { clock } = this.ports;
    const spins =
      loading ||
      this.view?.capture.screen.roots.some(({ unmergedNodes }) =>
        unmergedNodes.some(({ role }) => role === 'ProgressBar'),
      );
    const atRest = !spins && clock.now() - Math.max(this.#changedAt, this.#actedAt) > STILL_MS;
    if (atRest || clock.now() - this.#actedAt > CHANGING_MS) return undefined;
    await clock.pause(GAP_MS);
    return this.look();
  }

  async launch(how: Launch): Promise<View> {
    await this.#act(() => this.ports.device.launch(this.course.packageName, how));
    return this.look();
  }

  async perform(gestures: Gesture[], { capture }: View): Promise<void> {
    for (const gesture of gestures) {
      await this.#act(() => this.ports.device.perform(gesture, canvasSize(capture.screen).width));
      this.performed++;
    }
  }

  async scroll(travel: number, list: Rect, view: View): Promise<View> {
    await this.perform(scrollsBy(travel, list, canvasSize(view.capture.screen)), view);
    return this.look();
  }

  /** Scrolls a list to its end and then to its start, until `found`. */
  async search(list: Rect, from: View, found: (view: View) => boolean): Promise<View> {
    const page = PAGE * sizeOf(list).height;
    let view = from;
    for (const travel of [-page, page]) {
      for (let pages = 0; pages < MOST_PAGES; pages++) {
        const { contentSignature, activityName } = view.capture.screen;
        view = await this.scroll(travel, list, view);
        const { screen } = view.capture;
        const elsewhere =
          view.obstacle ||
          screen.activityName !== activityName ||
          screen.conditions?.includes('dialog') !==
            from.capture.screen.conditions?.includes('dialog');
        if (found(view) || elsewhere) return view;
        if (screen.contentSignature === contentSignature) break;
      }
    }
    return view;
  }

  async #act(act: () => Promise<void>): Promise<void> {
    await this.course.beforeAct?.();
    this.course.signal.throwIfAborted();
    await act();
    this.#actedAt = this.ports.clock.now();
  }

  #obstacleOn(screen: Screen): StopReason | undefined {
    if (screen.systemUiKind === 'permission_dialog') return 'permission';
    if (
      screen.app?.packageName !== this.course.packageName ||
      screen.systemUiKind === 'notification_shade'
    )
      return 'other_app';
    const unreadable =
      screen.roots.length === 0 || findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE');
    return unreadable ? 'unreadable' : undefined;
  }
}
