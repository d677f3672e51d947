import { InputError } from '../../core/errors';
import type { Grey } from '../../core/picture/grey';
import { queue } from '../../core/queue';
import { coverStep } from '../../core/route/cover-route';
import { mayKeepText } from '../../core/route/fields';
import { routeOf, trailOf, UNKNOWN_TRAIL, withoutDetour, type Trail } from '../../core/route/trail';
import type { Route } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE } from '../../core/schema/session';
import type { Gesture } from '../../core/screen/gesture';
import { AppTrail } from './app-trail';
import type { Capture } from './findings';
import type { GlassTouch, Launch, Ports, Recorder } from './ports';
import { RecentTrees } from './recent-trees';

type Needs = Pick<Ports, 'clock' | 'device' | 'matcher' | 'phone'>;

export interface Recorded extends Route {
  packageName: string;
  /** The screen's elements are not at hand yet, so a touch would keep only a picture. */
  reading: boolean;
}

/** A preview of screenshots may be this far behind the phone. */
const SCREENSHOT_LAG_MS = 1500;
/** The app under review, and those that it passed through before a review began. */
const MOST_APPS = 3;

/** Notes what is done in the app under review. A gesture is sent first, and noted afterwards. */
export class StepRecorder implements Recorder {
  uses = 0;
  readonly #inTurn = queue();
  readonly #trees: RecentTrees;
  readonly #covered: string[] = [];
  #apps: AppTrail[] = [];
  #following: { serial?: string; app?: string; front?: string; since: number } = { since: 0 };
  #keyboard = false;
  #pending = 0;
  /** For each finger that has landed and has no outcome yet, what the phone showed. */
  #landed: Promise<Grey | undefined>[] = [];
  #touchedAt = -Infinity;
  #replay?: AbortController;
  #reserved = false;

  /** @param onChange gets the steps in the app that is being recorded */
  constructor(
    private readonly needs: Needs,
    private readonly onChange: (route: Recorded | undefined) => void = () => {},
  ) {
    this.#trees = new RecentTrees(
      needs,
      (tree) => {
        const app = this.#apps.find((each) => each.packageName === tree.screen.app?.packageName);
        this.#later(() => app?.learn(tree));
      },
      () => this.#report(),
    );
  }

  get busy(): boolean {
    return this.#reserved || this.#replay !== undefined;
  }

  /** To be called when the phone, the app in front or the app under review changes. */
  follow(enabled = true): void {
    const { clock, device, phone } = this.needs;
    const { appUnderReview = UNKNOWN_PACKAGE, link } = phone;
    const serial = enabled ? phone.serial : undefined;
    const front = link.locked ? this.#following.front : link.frontPackage;
    const app = serial && (appUnderReview === UNKNOWN_PACKAGE ? front : appUnderReview);
    const was = this.#following;
    const samePhone = serial === was.serial;
    this.#following = { serial, app, front, since: samePhone ? was.since : clock.now() };
    if (samePhone && app === was.app && front === was.front) return;

    if (!samePhone) {
      this.#apps = [];
      this.#trees.clear();
    }
    const left = front !== was.front && this.#apps.find((each) => each.packageName === was.front);
    this.#later(() => left && left.left());
    if (app !== was.app) {
      this.#landed = [];
      device.watchTouches(app, (touch) => this.#touch(touch)).catch(() => {});
    }
    const entered = this.#recorded();
    if (!entered || this.#replay) return;
    this.#later(() => this.#checkLaunch(entered, true));
    this.look();
  }

  /** Reads the tree of what the preview shows, for the next touch. */
  look(): void {
    const { video, frame } = this.needs.phone;
    if ((video || frame) && this.#recorded() && !this.#replay) void this.#trees.refresh();
  }

  perform(gesture: Gesture, pictureWidth: number, seen?: Capture): Promise<void> {
    const done = this.needs.device.perform(gesture, pictureWidth);
    this.#interrupt();
    this.#note(gesture, pictureWidth, seen ? undefined : this.#trees.shown(), done, seen?.screen);
    return done;
  }

  async launch(packageName: string, how?: Launch): Promise<void> {
    this.#interrupt();
    await this.needs.device.launch(packageName, how);
    if (this.#following.serial === undefined) return;
    this.#later(() => this.#checkLaunch(this.#app(packageName), true));
    this.look();
  }

  saw(capture: Capture): void {
    if (this.#following.serial !== undefined) this.#trees.add(capture).catch(() => {});
  }

  mark(): (capture: Screen) => Promise<Trail | undefined> {
    const app = this.#recorded();
    const shown = app && this.#trees.shown();
    // A replay's own gestures are noted only once it has ended.
    const replays = this.#replay !== undefined;
    const marked = this.#inTurn(async () => {
      if (replays) return UNKNOWN_TRAIL;
      if (app) await this.#checkLaunch(app, false);
      await app?.dropDetour(await shown);
      return app?.trail;
    }).catch(() => undefined);
    return async (capture) => {
      const trail = await marked;
      if (!app || !trail || capture.app?.packageName !== app.packageName) return undefined;
      // A step may have found its element since.
      const latest = await this.#inTurn(async () => app.trail.footsteps);
      const footsteps = trail.footsteps.map((footstep) => {
        const { step, screen } =
          latest.find((each) => each.step.stepId === footstep.step.stepId) ?? footstep;
        const own = step.action === 'scroll' ? { ...step, to: footstep.step.to } : step;
        return { screen, leftApp: footstep.leftApp, step: coverStep(own, this.#covered, false) };
      });
      return withoutDetour({ ...trail, footsteps }, capture);
    };
  }

  position(packageName: string): Promise<string[] | undefined> {
    return this.#inTurn(async () => {
      const app = this.#app(packageName);
      await this.#checkLaunch(app, false);
      const { start, steps } = routeOf(app.trail);
      return start === 'unknown' ? undefined : steps.map(({ stepId }) => stepId);
    });
  }

  async replaying<T>(
    packageName: string,
    work: (touched: AbortSignal, reached: (trail?: Trail) => void) => Promise<T>,
  ): Promise<T> {
    if (this.#replay)
      throw new InputError('The phone is already on its way to a screen. Wait for that to end.');
    this.uses++;
    const { signal } = (this.#replay = new AbortController());
    let trail: Trail | undefined;
    try {
      return await work(signal, (reached = UNKNOWN_TRAIL) => (trail = reached));
    } finally {
      this.#replay = undefined;
      const reached = signal.aborted ? UNKNOWN_TRAIL : trail;
      if (reached) this.#later(() => this.#app(packageName).resume(reached));
    }
  }

  async reserving<T>(work: () => Promise<T>): Promise<T> {
    this.#reserved = true;
    return work().finally(() => (this.#reserved = false));
  }

  revise(change: (route: Route) => Route | undefined): void {
    this.#later(() => {
      for (const app of this.#apps) {
        const route = change(routeOf(app.trail));
        app.trail = route ? trailOf(route, app.trail.footsteps) : UNKNOWN_TRAIL;
      }
    });
  }

  cover(labels: string[]): void {
    this.#covered.push(...labels);
    this.revise((route) => ({
      ...route,
      steps: route.steps.map((step) => coverStep(step, labels, true)),
    }));
  }

  typedIn(stepId: string): string | undefined {
    const footsteps = this.#apps.flatMap(({ trail }) => trail.footsteps);
    return footsteps.find(({ step }) => step.stepId === stepId && mayKeepText(step))?.typed;
  }

  #interrupt(): void {
    this.uses++;
    this.#replay?.abort();
  }

  #app(packageName: string): AppTrail {
    const known = this.#apps.find((app) => app.packageName === packageName);
    const app = known ?? new AppTrail(this.needs, this.#trees, packageName);
    this.#apps = [app, ...this.#apps.filter((other) => other !== app)].slice(0, MOST_APPS);
    return app;
  }

  /** The app under review, while it is in front. */
  #recorded(): AppTrail | undefined {
    const { app } = this.#following;
    const { frontPackage, locked } = this.needs.phone.link;
    return app && app === frontPackage && !locked ? this.#app(app) : undefined;
  }

  #checkLaunch(app: AppTrail, entered: boolean): Promise<void> {
    return app.checkLaunch(this.needs.clock.now() - this.#following.since, entered);
  }

  /** A step that cannot be noted leaves a gap, at which a replay stops. */
  #later(work: () => unknown): void {
    this.#pending++;
    void this.#inTurn(async () => work())
      .catch(() => {})
      .then(() => {
        this.#pending--;
        this.#report();
      });
    this.#report();
  }

  get #reading(): boolean {
    return this.#pending > 0 || this.#trees.reading;
  }

  #report(): void {
    const app = this.#apps.find(({ packageName }) => packageName === this.#following.app);
    const reading = this.#reading;
    this.onChange(app && { ...routeOf(app.trail), packageName: app.packageName, reading });
  }

  /** A finger on the glass touches what the phone shows, which screenshots may not show yet. */
  async #underFinger(): Promise<Grey | undefined> {
    const { clock, phone } = this.needs;
    const recent = clock.now() - this.#touchedAt < SCREENSHOT_LAG_MS;
    if (!phone.video && (this.#landed.length > 0 || (recent && this.#reading))) return undefined;
    const { latest } = this.#trees;
    const grey = await this.#trees.shown();
    if (phone.video || !recent || !grey) return grey;
    return latest && (await this.#trees.treeOf(grey)) === latest.screen ? grey : undefined;
  }

  #touch(touch: GlassTouch): void {
    if (touch.is === 'down') {
      this.#interrupt();
      this.#landed.push(this.#underFinger());
      return;
    }
    const shown = this.#landed.shift();
    if (touch.is === 'gesture') this.#note(touch.gesture, touch.pictureWidth, shown);
    else if (touch.is === 'typing') this.#note(undefined, 1, shown);
  }

  #note(
    gesture: Gesture | undefined,
    pictureWidth: number,
    shown: Promise<Grey | undefined> | undefined,
    done?: Promise<void>,
    screen?: Screen,
  ): void {
    const { clock, device, phone } = this.needs;
    this.#touchedAt = clock.now();
    const app = this.#recorded();
    if (!app) return;
    const previewSize = phone.video ?? phone.frame;
    const types = gesture === undefined || gesture.action === 'text' || gesture.action === 'keys';
    this.#later(async () => {
      await done;
      const after = types && previewSize ? undefined : await device.front();
      const size = previewSize ?? after?.size;
      const keyboard = this.#keyboard || !after || after.keyboard;
      this.#keyboard = after?.keyboard ?? true;
      if (!size || after?.locked) return;
      await app.add({ gesture, pictureWidth, size, grey: await shown, screen, keyboard });
      // An agent reads the tree itself.
      if (!screen) this.look();
    });
  }
}
