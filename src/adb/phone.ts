import type { Link } from '../core/connection/status';
import { queue } from '../core/queue';
import type { AppStatus } from '../core/schema/request';
import type { Dump } from '../core/screen/dump';
import type { Gesture } from '../core/screen/gesture';
import { readInstallTime, readProcess } from './commands/app-process';
import { parseDisplays } from './commands/dumpsys-display';
import { readWindowList, type ListedWindow } from './commands/dumpsys-window';
import { checkTypable, joinGestures, sendInput } from './commands/input';
import { screencap, type Picture } from './commands/screencap';
import { readPhoneState, type PhoneState } from './commands/phone-state';
import type { Services } from './transport/services';
import { readText, type Shell } from './transport/shell';
import { Sidekicks } from './sidekick/sidekicks';

export type Front = Pick<Link, 'locked' | 'frontPackage' | 'sidekick'>;

/** The XML parser is a tenth of the first load, so it is fetched once a phone is connected. */
const loadUiautomator = () => import('./commands/uiautomator');

/** A connected phone, whichever route reaches it. It keeps what one command needs from another. */
export class Phone {
  readonly shell: Shell;
  readonly sidekicks: Sidekicks;
  /** As last read. */
  latest?: PhoneState;

  #oneDisplay = false;
  readonly #users = new Map<string, number>();
  // A phone serves one UiAutomation client, and kills a second dump.
  readonly #dumps = queue();
  readonly #gestures = queue();
  /** The last gesture in line, until its turn comes. */
  #waiting?: { gesture: Gesture; done: Promise<void> };

  constructor(
    readonly services: Services,
    readonly onFront: (front: Front) => void,
  ) {
    this.shell = services.shell;
    this.sidekicks = new Sidekicks(services, () => this.#tell());
    loadUiautomator().catch(() => {});
  }

  async state(): Promise<PhoneState> {
    const state = await readPhoneState(this.shell);
    this.latest = state;
    if (state.packageName) this.#users.set(state.packageName, state.userId);
    this.sidekicks.follow(state);
    this.#tell();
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
    return screencap(this.shell, await this.displayId());
  }

  tree(): Promise<Dump> {
    return this.#dumps(async () => (await loadUiautomator()).dumpTree(this.shell));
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
    return waiting.done;
  }

  #tell(): void {
    const { locked, packageName: frontPackage } = this.latest ?? {};
    this.onFront({ locked, frontPackage, sidekick: this.sidekicks.answering });
  }
}
