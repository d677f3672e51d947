import type { Grey } from '../../core/picture/grey';
import { fieldOn, mayKeepText, touchesField } from '../../core/route/fields';
import { stepOf, textAfter } from '../../core/route/gesture-step';
import { withoutSecrets } from '../../core/route/link';
import { UNKNOWN_TRAIL, withFootstep, type Footstep, type Trail } from '../../core/route/trail';
import type { RouteStep } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import type { Size } from '../../core/screen/geometry';
import type { Gesture } from '../../core/screen/gesture';
import { canvasSize, mergedNodes } from '../../core/screen/screen';
import type { Ports } from './ports';
import type { PicturedTree, RecentTrees } from './recent-trees';

type Needs = Pick<Ports, 'clock' | 'device' | 'matcher'>;

/** Something that was done in the app. */
export interface Deed {
  /** None for typing on the phone's own keyboard. */
  gesture?: Gesture;
  pictureWidth: number;
  size: Size;
  /** What the phone showed. */
  grey?: Grey;
  screen?: Screen;
  /** The keyboard was open just before or after it. */
  keyboard: boolean;
}

/** No keyboard reaches above this share of the screen's height. */
const KEYBOARD_TOP = 0.35;
/** A process this much older than the watch cannot have been used unseen. */
const UNSEEN_MS = 2000;
/** Another app that comes to the front this soon after a step was brought there by it. */
const LEAVING_MS = 3000;

/** The steps in one app. Its methods are called one at a time. */
export class AppTrail {
  trail: Trail = UNKNOWN_TRAIL;
  #process?: { pid?: number; link?: string };
  /** The screen may show typed text, which no step's picture must keep. */
  #typing = false;
  #addedAt = -Infinity;

  constructor(
    private readonly needs: Needs,
    private readonly trees: RecentTrees,
    readonly packageName: string,
  ) {}

  /**
   * Begins anew if the app was started, or opened by a link, since the last call.
   * @param watchedMs how long every touch has been seen
   * @param entered the app has just come to the front
   */
  async checkLaunch(watchedMs: number, entered: boolean): Promise<void> {
    const { pid, link, ageMs = Infinity } = await this.needs.device.launchOf(this.packageName);
    const known = this.#process;
    this.#process = { pid, link };
    const shortcut = link && withoutSecrets(link);
    if (known && pid === known.pid && !(entered && link && link !== known.link)) {
      if (link !== known.link) this.trail = { ...this.trail, link: shortcut ?? this.trail.link };
      return;
    }
    const seen = pid === known?.pid || ageMs < watchedMs + UNSEEN_MS;
    const start = !seen || (link && !shortcut) ? 'unknown' : link ? 'link' : 'launch';
    this.trail = { start, link: shortcut, footsteps: [] };
  }

  /** Takes this for the way that the app's present process has come. */
  async resume(trail: Trail): Promise<void> {
    this.trail = trail;
    this.#process = await this.needs.device.launchOf(this.packageName);
  }

  /** Back leaves an app only from its first screen, which is where it opens again. */
  left(): void {
    const last = this.trail.footsteps.at(-1);
    if (!last || this.needs.clock.now() - this.#addedAt > LEAVING_MS) return;
    if (last.step.action !== 'back') return this.#replace(last, { ...last, leftApp: true });
    this.trail = { start: this.trail.start === 'link' ? 'unknown' : 'launch', footsteps: [] };
  }

  async add(deed: Deed): Promise<void> {
    const { clock, matcher } = this.needs;
    const { gesture = { action: 'keys', keys: ['Tab'] }, pictureWidth, keyboard } = deed;
    this.#addedAt = clock.now();
    const screen = deed.screen ?? (await this.#treeOf(deed));
    const bare = stepOf(
      clock.newId(),
      gesture,
      pictureWidth,
      screen ? canvasSize(screen) : deed.size,
    );
    if (bare.action === 'type') return this.#type(bare, screen, deed.gesture);

    const grey = this.#typing ? undefined : deed.grey;
    const step = await matcher.describeStep(bare, screen, grey);
    // The points of the keys would spell what was typed.
    const low = bare.at !== undefined && bare.at.yInWindow > KEYBOARD_TOP * bare.size.height;
    const underKeyboard = screen ? screen.conditions?.includes('keyboard') : keyboard;
    if (underKeyboard && low && !step.element)
      return this.#type({ stepId: bare.stepId, size: bare.size, action: 'type' }, screen);
    this.#endTyping();
    this.trail = withFootstep(this.trail, { step, screen, grey: screen ? undefined : deed.grey });
  }

  /** Gives this tree to the steps that were taken on its picture before it was read. */
  async learn({ screen, grey }: PicturedTree): Promise<void> {
    const { matcher } = this.needs;
    this.#typing = mergedNodes(screen).some(({ editableText }) => editableText);
    for (const footstep of this.trail.footsteps) {
      if (!footstep.grey || (await matcher.findPicture(grey, [footstep.grey])) < 0) continue;
      const step = await matcher.describeStep(footstep.step, screen, footstep.step.picture && grey);
      this.#replace(footstep, { step, screen });
    }
    const last = this.trail.footsteps.at(-1);
    if (last?.step.action === 'type' && !last.step.element)
      this.#replace(last, await this.#inField(last, screen, true));
  }

  async #treeOf({ gesture, grey, pictureWidth, size }: Deed): Promise<Screen | undefined> {
    const { latest } = this.trees;
    if (!grey || !latest) return undefined;
    const same = await this.trees.treeOf(grey);
    if (same || this.trail.footsteps.at(-1)?.step.action !== 'type') return same;
    // Typing changes its field alone, so the tree holds for a touch beside it and for a key.
    if (gesture?.action !== 'tap') return gesture?.action === 'swipe' ? undefined : latest.screen;
    const height = (gesture.at.yInWindow * size.width) / pictureWidth / size.height;
    const found = await this.needs.matcher.findPicture(grey, [latest.grey], height);
    return found < 0 ? undefined : latest.screen;
  }

  async #type(step: RouteStep, screen: Screen | undefined, gesture?: Gesture): Promise<void> {
    const last = this.trail.footsteps.at(-1);
    this.#typing = true;
    if (last?.step.action === 'type')
      return this.#replace(last, { ...last, typed: textAfter(last.typed, gesture) });
    const footstep = { step, typed: textAfter('', gesture) };
    const tree = screen ?? (last && touchesField(last.step) ? last.screen : undefined);
    this.trail = withFootstep(
      this.trail,
      tree ? await this.#inField(footstep, tree, false) : footstep,
    );
  }

  async #inField(footstep: Footstep, screen: Screen, typed: boolean): Promise<Footstep> {
    const tap = this.trail.footsteps.findLast(({ step }) => step.action !== 'type')?.step;
    const at = fieldOn(screen, tap?.action === 'tap' ? tap.at : undefined, typed);
    const step = await this.needs.matcher.describeStep({ ...footstep.step, at }, screen);
    return { step, screen, typed: !step.element || mayKeepText(step) ? footstep.typed : undefined };
  }

  /** Text that went into an unknown field may be a password. */
  #endTyping(): void {
    const last = this.trail.footsteps.at(-1);
    if (last?.typed !== undefined && !mayKeepText(last.step))
      this.#replace(last, { ...last, typed: undefined });
  }

  #replace(old: Footstep, next: Footstep): void {
    const footsteps = this.trail.footsteps.map((each) => (each === old ? next : each));
    this.trail = { ...this.trail, footsteps };
  }
}
