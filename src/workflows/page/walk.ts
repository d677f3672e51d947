import { placeOn } from '../../core/route/place';
import { gesturesOf } from '../../core/route/step-gestures';
import type { StopReason } from '../../core/route/stop';
import type { Footstep } from '../../core/route/trail';
import { stepWords } from '../../core/route/wording';
import type { Route, RouteStep } from '../../core/schema/route';
import { canvasSize } from '../../core/screen/screen';
import type { Pilot, View } from './pilot';
import type { Ports } from './ports';

/** A scroll moves a list by a little less or more than the finger. */
const MOST_CORRECTIONS = 3;

/** One walk along a route. */
export class Walk {
  /** The step that it is at. */
  index = 0;
  /** Steps that had only a picture, with the element that was there. */
  readonly learned: Footstep[] = [];
  /** Each step that it did, with the screen that it was done on. */
  readonly walked: Footstep[] = [];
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
    this.walked.push({ step, screen });
    await pilot.perform(gesturesOf(step, size, aim.at, list), view);
    this.#done = step.action === 'scroll' ? -1 : index;
    this.index++;
    return pilot.look();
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
