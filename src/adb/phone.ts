import type { Link } from '../core/connection/status';
import { queue } from '../core/queue';
import type { AppStatus } from '../core/schema/request';
import type { Size } from '../core/screen/geometry';
import type { Gesture } from '../core/screen/gesture';
import { Actions } from './actions';
import { readInstallTime, readProcess } from './commands/app-process';
import { parseDisplays } from './commands/dumpsys-display';
import { readWindowList, type ListedWindow } from './commands/dumpsys-window';
import { checkTypable, joinGestures, sendInput } from './commands/input';
import { launchApp, type LaunchOptions } from './commands/launcher';
import { screencap, type Picture } from './commands/screencap';
import { readPhoneState, type PhoneState } from './commands/phone-state';
import type { Services } from './transport/services';
import { readText, type Shell } from './transport/shell';
import { awaitSplash } from './settling';
import { Sidekicks } from './sidekick/sidekicks';
import { Trees } from './trees';

export type Front = Pick<Link, 'locked' | 'frontPackage' | 'sidekick'>;

/** A connected phone, whichever route reaches it. It keeps what one command needs from another. */
export class Phone {
  readonly shell: Shell;
  readonly sidekicks: Sidekicks;
  readonly actions = new Actions();
  readonly trees: Trees;
  /** As last read. */
  latest?: PhoneState;
  /** When that reading was asked for, by `performance.now()`. */
  latestAt = -Infinity;
  /** Sends `read` after each reading of the state. */
  readonly stateReads = new EventTarget();

  #oneDisplay = false;
  readonly #users = new Map<string, number>();
  /** The latest picture's shorter side, with the display's at the time. */
  #shortSides?: { picture: number; display: number };
  readonly #gestures = queue();
  /** The last gesture in line, until its turn comes. */
  #waiting?: { gesture: Gesture; done: Promise<void> };

  constructor(
    readonly services: Services,
    readonly onFront: (front: Front) => void,
  ) {
    this.shell = services.shell;
    this.sidekicks = new Sidekicks(services, () => this.#tell());
    this.trees = new Trees(this.shell, this.actions);
  }

  async state(): Promise<PhoneState> {
    const askedAt = performance.now();
    const state = await readPhoneState(this.shell);
    // Readings overlap, and one that was overtaken is out of date.
    if (askedAt < this.latestAt) return state;
    this.latest = state;
    this.latestAt = askedAt;
    if (state.packageName) this.#users.set(state.packageName, state.userId);
    this.sidekicks.follow(state);
    this.#tell();
    this.stateReads.dispatchEvent(new Event('read'));
    return state;
  }

  /** The Android user as whom an app was last seen in front. */
  userOf(packageName: string): number {
    return this.#users.get(packageName) ?? 0;
  }

  async appStatus(packageName: string): Promise<AppStatus> {
    const state = await this.state();
    const { apk, pid } = await readProcess(this.shell, packageName, this.userOf(packageName));
    return {
      installed: apk !== undefined,
      running: pid !== undefined,
      inFront: state.packageName === packageName,
      locked: state.locked,
      installedAtEpochMillis: apk ? await readInstallTime(this.shell, apk) : undefined,
    };
  }

  async focusedWindow({ focusId }: PhoneState): Promise<ListedWindow | undefined> {
    return (await readWindowList(this.shell)).find(({ id }) => id === focusId);
  }

  /** The physical display in use. Nothing if the phone has only one. */
  async displayId(): Promise<string | undefined> {
    if (this.#oneDisplay) return undefined;
    // Asked every time, because folding the phone changes which display is on.
    const { count, activeId } = parseDisplays(await readText(this.shell, 'dumpsys display'));
    this.#oneDisplay = count <= 1;
    return count > 1 ? activeId : undefined;
  }

  async picture(): Promise<Picture> {
    const { widthPx = 0, heightPx = 0 } = this.latest?.facts ?? {};
    const picture = await screencap(this.shell, await this.displayId());
    const display = Math.min(widthPx, heightPx);
    this.#shortSides = { picture: Math.min(picture.width, picture.height), display };
    return picture;
  }

  /** Under a size override only a picture tells, so one is taken if there has been none. */
  async pictureSize({ facts, resized }: PhoneState): Promise<Size | undefined> {
    const { widthPx: width, heightPx: height } = facts;
    if (!width || !height) return undefined;
    if (!resized) return { width, height };
    const display = Math.min(width, height);
    if (this.#shortSides?.display !== display) await this.picture().catch(() => {});
    if (this.#shortSides?.display !== display) return undefined;
    const scale = this.#shortSides.picture / display;
    return { width: Math.round(width * scale), height: Math.round(height * scale) };
  }

  async launch(packageName: string, how?: LaunchOptions): Promise<void> {
    await this.actions.during(launchApp(this.shell, packageName, this.userOf(packageName), how));
    await awaitSplash(() => this.state());
    // The first screen may only now begin to load.
    this.actions.launchedAt = performance.now();
    this.actions.mark();
  }

  /** @param pictureWidth under a display-size override, pictures and the display differ in size */
  async perform(gesture: Gesture, pictureWidth: number): Promise<void> {
    // Checked first, so that one bad character does not take the typing around it along.
    if (gesture.action === 'text') checkTypable(gesture.text);
    const joined = this.#waiting && joinGestures(this.#waiting.gesture, gesture);
    if (this.#waiting && joined) {
      this.#waiting.gesture = joined;
      return this.#waiting.done;
    }
    const scale = (this.latest?.facts.widthPx ?? pictureWidth) / pictureWidth;
    const waiting = {
      gesture,
      done: this.#gestures((): Promise<void> => {
        if (this.#waiting === waiting) this.#waiting = undefined;
        return sendInput(this.shell, waiting.gesture, scale);
      }),
    };
    this.#waiting = waiting;
    return this.actions.during(waiting.done);
  }

  #tell(): void {
    const { locked, packageName: frontPackage } = this.latest ?? {};
    this.onFront({ locked, frontPackage, sidekick: this.sidekicks.answering });
  }
}
