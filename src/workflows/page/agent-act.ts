import { describeChange, lackedConditions } from '../../core/display/settings';
import { InputError, messageOf, RuleError } from '../../core/errors';
import {
  checkField,
  entryByText,
  listToScroll,
  scrollGesture,
  showsText,
  touchPoint,
} from '../../core/outline/aim';
import {
  entryName,
  outlineOf,
  outlineText,
  scrolls,
  type OutlineEntry,
} from '../../core/outline/outline';
import type { DisplayChange } from '../../core/schema/display';
import type { Acted, ActStep, PageAction, TapTarget } from '../../core/schema/request';
import type { Screen } from '../../core/schema/screen';
import type { Size } from '../../core/screen/geometry';
import { pointOn, press, type Gesture } from '../../core/screen/gesture';
import { canvasSize, findError } from '../../core/screen/screen';
import { counted, shorten } from '../../core/text';
import {
  captureUnlocked,
  checkUndisturbed,
  checkUnlocked,
  checkWanted,
  pinned,
  reviewedPackage,
  screenSize,
  sessionFor,
  usePhone,
  visitScreen,
  type AgentJob,
} from './agent-job';
import { covered, entryByRef, lookAt } from './agent-look';
import { restoreDisplay, staysLight, switchDisplay } from './display';
import type { Capture } from './findings';
import type { Ports } from './ports';

const LONG_PRESS_MS = 800;
/** An endless feed has no last row. */
const MOST_SWIPES = 25;
/** How long a step waits for the screen that the one before it opens. */
const LOADING_MS = 8000;
const RETRY_MS = 400;

interface Reading {
  screen: Screen;
  entries: OutlineEntry[];
}

/** The steps of one `fixthis_act`, done one after another. */
class Acting {
  progress?: string;
  /** What the phone shows, if it was captured after the last gesture. */
  #seen?: Capture;
  #acted = false;

  constructor(
    private readonly ports: Ports,
    private readonly job: AgentJob,
    private readonly sessionId?: string,
  ) {}

  async capture(): Promise<Capture> {
    return (this.#seen ??= await captureUnlocked(this.ports, this.job.signal));
  }

  /** Resolves to what was done, in words. */
  async run(step: ActStep): Promise<string> {
    switch (step.action) {
      case 'tap':
        return `Tapped ${await this.#touch(step.target, 0)}`;
      case 'long_press':
        return `Long-pressed ${await this.#touch(step.target, LONG_PRESS_MS)}`;
      case 'type':
        return this.#type(step);
      case 'scroll':
        return this.#scroll(step);
      case 'back':
        await this.#perform({ action: 'back' }, await this.#size());
        return 'Pressed Back';
      case 'launch':
        return `${step.restart ? 'Restarted' : 'Launched'} ${await this.#launch({ restart: step.restart })}`;
      case 'open_link':
        return `Opened the link in ${await this.#launch({ link: step.url })}`;
      case 'set':
        return this.#set(step.change);
      case 'go_to':
        return this.#goTo(step);
    }
  }

  async #size(): Promise<Size> {
    if (this.#seen) return canvasSize(this.#seen.screen);
    return screenSize(this.ports, this.job.signal, (await checkUnlocked(this.ports)).size);
  }

  /** The screen with the reviewer's covers on it, so that no step can probe what they hide. */
  async #read(): Promise<Reading> {
    const isOutdated = ({ screen }: Capture): boolean =>
      findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE') !== undefined;
    if (isOutdated(await this.capture())) this.#seen = undefined;
    const capture = await this.capture();
    if (isOutdated(capture))
      throw new InputError('The screen keeps changing. Try again once it is still.');
    const { screen } = await covered(this.ports, { screen: capture.screen }, this.sessionId);
    return { screen, entries: outlineOf(screen, '') };
  }

  /** A splash or a spinner can outlast a capture, so a later step gives its target time to come. */
  async #readWhen(ready: (entries: OutlineEntry[]) => boolean): Promise<Reading> {
    const { clock } = this.ports;
    for (const start = clock.now(); ; this.#seen = undefined) {
      const reading = await this.#read();
      if (!this.#acted || ready(reading.entries) || clock.now() - start > LOADING_MS)
        return reading;
      await checkWanted(this.job, this.progress);
      await clock.pause(RETRY_MS);
    }
  }

  /** @param use makes a gesture or a launch, and gets the capture that it is aimed at */
  #use(use: (seen?: Capture) => Promise<void>): Promise<void> {
    const seen = this.#seen;
    this.#seen = undefined;
    this.#acted = true;
    return usePhone(this.ports, this.job, () => use(seen), this.progress);
  }

  #perform(gesture: Gesture, { width }: Size): Promise<void> {
    return this.#use((seen) => this.ports.recorder.perform(gesture, width, seen));
  }

  async #type({ text, into }: Extract<ActStep, { action: 'type' }>): Promise<string> {
    const field = into && (await this.#touch(into, 0, true));
    const { keyboard } = await checkUnlocked(this.ports);
    await this.#perform({ action: 'text', text }, await this.#size());
    const characters = counted(text.length, 'character');
    if (into && !('x' in into)) return `Typed ${characters} into ${field}`;
    // An emulator types without a keyboard on the screen, so that is no reason to refuse.
    return keyboard || (await this.ports.device.front()).keyboard
      ? `Typed ${characters}${field ? ` at ${field}` : ''}`
      : `Sent ${characters}, but no keyboard is open, so perhaps no field took the text`;
  }

  /** Resolves to the name of what was touched. */
  async #touch(target: TapTarget, heldMs: number, toType = false): Promise<string> {
    if ('x' in target) {
      const size = await this.#size();
      await this.#perform(press(pointOn(size, target.x, target.y), heldMs), size);
      return `${target.x},${target.y}`;
    }
    const { screen, entries } = await this.#readWhen(
      (shown) => 'ref' in target || showsText(shown, target.text),
    );
    if (screen.roots.length === 0)
      throw new RuleError(
        'ELEMENT_NOT_FOUND',
        "This screen's elements cannot be read. Give x and y.",
      );
    const entry =
      'ref' in target
        ? await entryByRef(this.ports, target.ref, screen, entries)
        : entryByText(entries, target.text, toType);
    if (toType) checkField(entry);
    await this.#perform(press(touchPoint(entries, entry), heldMs), canvasSize(screen));
    return shorten(entryName(entry), 100);
  }

  async #scroll({
    direction,
    until,
    ref,
  }: Extract<ActStep, { action: 'scroll' }>): Promise<string> {
    const { screen, entries: first } = await this.#readWhen(
      (shown) =>
        until === undefined || showsText(shown, until) || shown.some(({ node }) => scrolls(node)),
    );
    const size = canvasSize(screen);
    const inside = ref === undefined ? undefined : await entryByRef(this.ports, ref, screen, first);
    const swipe = (): Promise<void> =>
      this.#perform(scrollGesture(direction, size, listToScroll(first, direction, inside)), size);
    if (until === undefined) {
      await swipe();
      return `Scrolled ${direction}`;
    }
    const wanted = JSON.stringify(shorten(until, 60));
    let before: string | undefined;
    for (let swipes = 0, entries = first; ; swipes++) {
      if (showsText(entries, until)) return `Found ${wanted} after ${counted(swipes, 'swipe')}`;
      const now = outlineText(entries);
      if (entries.length === 0 || now === before || swipes === MOST_SWIPES) {
        const end =
          swipes === MOST_SWIPES
            ? 'There may be more'
            : `Nothing more can be read ${direction}wards`;
        throw new RuleError(
          'ELEMENT_NOT_FOUND',
          `No label contains ${wanted} after ${counted(swipes, 'swipe')}. ${end}.`,
        );
      }
      before = now;
      await swipe();
      ({ entries } = await this.#read());
    }
  }

  /** Resolves to the app's id. */
  async #launch(how: { restart?: boolean; link?: string }): Promise<string> {
    const packageName = await reviewedPackage(this.ports, this.sessionId);
    if (!packageName) {
      throw new InputError(
        'The reviewer has not chosen an app yet. Ask them to press "Launch" under "App under review" in the page.',
      );
    }
    await checkUnlocked(this.ports);
    await this.#use(() => this.ports.recorder.launch(packageName, how));
    return packageName;
  }

  async #set(change: DisplayChange): Promise<string> {
    const { ports } = this;
    const front = await checkUnlocked(ports);
    const packageName = (await reviewedPackage(ports, this.sessionId)) ?? front.packageName ?? '';
    await checkWanted(this.job, this.progress);
    checkUndisturbed(ports, this.job);
    this.#seen = undefined;
    this.#acted = true;
    const words = describeChange(change);
    if (!words) return restoreDisplay(ports).then(() => 'Restored the phone’s own settings');
    const problems = await switchDisplay(ports, change, packageName);
    if (problems.length > 0) throw new InputError(problems.join(' '));
    const note = change.dark && (await staysLight(ports, await this.capture()));
    return `Set ${words}${note ? `. ${note}` : ''}`;
  }

  async #goTo({ sessionId, itemId }: Extract<ActStep, { action: 'go_to' }>): Promise<string> {
    const session = await sessionFor(this.ports, sessionId);
    const { screen } = pinned(session, itemId);
    this.#seen = undefined;
    const { capture, stop } = await visitScreen(this.ports, this.job, session, screen.screenId);
    this.#seen = capture;
    if (stop) throw new RuleError('SCREEN_NOT_REACHED', stop.message);
    const went = `Went to ${JSON.stringify(shorten(screen.displayName, 60))}`;
    const lacked = capture && lackedConditions(screen, capture.screen);
    return lacked
      ? `${went}. It was captured under other conditions (${describeChange(lacked)}), which set switches`
      : went;
  }
}

/** Does an agent's steps until one fails, and looks at where they led. */
export async function act(
  ports: Ports,
  job: AgentJob,
  { sessionId, steps }: Extract<PageAction, { kind: 'act' }>,
): Promise<Acted> {
  const acting = new Acting(ports, job, sessionId);
  const done: string[] = [];
  let failure: string | undefined;
  try {
    for (const step of steps) {
      acting.progress = `Step ${done.length + 1} of ${steps.length}: ${step.action}`;
      done.push(await acting.run(step));
    }
  } catch (error) {
    failure = messageOf(error);
  }
  try {
    await checkWanted(job, 'Reading the screen');
    return { done, failure, look: await lookAt(ports, await acting.capture(), { sessionId }) };
  } catch (error) {
    // The steps that were done must be told all the same, or the agent would repeat them.
    return { done, failure, lookFailure: messageOf(error) };
  }
}
