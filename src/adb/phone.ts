import { queue } from '../core/queue';
import type { Dump } from '../core/screen/dump';
import { parseDisplays } from './commands/dumpsys-display';
import { sendInput, type Gesture } from './commands/input';
import { screencap, type Picture } from './commands/screencap';
import { dumpTree } from './commands/uiautomator';
import { readPhoneState, type PhoneState } from './phone-state';
import { readText, type Shell } from './shell';

/** A connected phone, whatever carries its shell. It keeps what one command needs from another. */
export class Phone {
  #oneDisplay = false;
  #displayWidth?: number;
  // A phone serves one UiAutomation client, and kills a second dump.
  readonly #dumps = queue();
  readonly #gestures = queue();

  constructor(
    readonly shell: Shell,
    readonly onState: (state: PhoneState) => void = () => {},
  ) {}

  async state(): Promise<PhoneState> {
    const state = await readPhoneState(this.shell);
    this.#displayWidth = state.facts.widthPx;
    this.onState(state);
    return state;
  }

  async picture(): Promise<Picture> {
    if (this.#oneDisplay) return screencap(this.shell);
    // Asked every time, because folding the phone changes which display is on.
    const { count, activeId } = parseDisplays(await readText(this.shell, 'dumpsys display'));
    this.#oneDisplay = count <= 1;
    return screencap(this.shell, count > 1 ? activeId : undefined);
  }

  tree(): Promise<Dump> {
    return this.#dumps(() => dumpTree(this.shell));
  }

  /** @param pictureWidth under a display-size override, pictures and the display differ in size */
  perform(gesture: Gesture, pictureWidth: number): Promise<void> {
    const scale = (this.#displayWidth ?? pictureWidth) / pictureWidth;
    return this.#gestures(() => sendInput(this.shell, gesture, scale));
  }
}
