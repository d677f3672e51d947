import type { Screen } from '../../core/schema/screen';
import { withSessionCovers } from '../../workflows/page/capture';
import type { CheckedPin, Variant } from '../../workflows/page/check-screen';
import { forReviewer } from '../../workflows/page/locked';
import type { Ports } from '../../workflows/page/ports';

export interface Check {
  /** The screen's name, once it is known. */
  name?: string;
  screen?: Screen;
  pins: CheckedPin[];
  variants: Variant[];
  /** Set while it runs. */
  doing?: string;
  /** Why it ended early. */
  ending?: string;
  /** A switch has taken the app to another screen, and it was not seen to be back at the end. */
  displaced?: boolean;
  /** By variant, the id of the screen that it was annotated as. */
  annotated: Record<number, string>;
}

/** "Check this screen", and its last result. The pictures are in memory until one is annotated. */
export class Checking {
  check = $state.raw<Check>();
  /** The result stays behind while one of its pictures is annotated. */
  shown = $state(false);
  #running?: AbortController;
  #ended?: Promise<void>;

  constructor(private readonly ports: Ports) {}

  /** @param screen a draft's or a saved one. Without it, what the phone shows is checked */
  async start(screen?: Screen, pins: CheckedPin[] = []): Promise<void> {
    // A check that was closed may still be putting the phone back.
    if (this.#running?.signal.aborted) await this.#ended;
    this.shown = true;
    if (!this.#running) await (this.#ended = this.#run(screen, pins));
  }

  async #run(screen: Screen | undefined, pins: CheckedPin[]): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    const name = screen?.displayName;
    this.check = {
      name,
      screen,
      pins,
      variants: [],
      doing: 'Capturing the screen as it is',
      annotated: {},
    };
    try {
      const { checkScreen } = await import('../../workflows/page/check-screen');
      const onProgress = (progress: Partial<Check>): unknown =>
        signal.aborted || this.#update(progress);
      await checkScreen(this.ports, { screen, pins, signal, onProgress });
    } catch (error) {
      this.#update({ ending: signal.aborted ? 'You stopped the check.' : forReviewer(error) });
    } finally {
      this.#running = undefined;
      this.#update({ doing: undefined });
    }
  }

  stop(): void {
    if (!this.#running) return;
    this.#running.abort();
    this.#update({ doing: 'Stopping, and putting the phone back' });
  }

  close(): void {
    this.stop();
    this.shown = false;
    this.check = undefined;
  }

  /** Shows the result again, with any covers that were added since. */
  async reopen(): Promise<void> {
    const sessionId = this.ports.sessions.current?.sessionId;
    const variants: Variant[] = [];
    for (const { capture, ...variant } of this.check?.variants ?? []) {
      const covered = capture && (await withSessionCovers(this.ports, capture, sessionId));
      variants.push({ ...variant, capture: covered });
    }
    this.#update({ variants });
    this.shown = true;
  }

  async annotate(at: number): Promise<void> {
    const { variants, annotated = {} } = this.check ?? {};
    const capture = variants?.[at]?.capture;
    if (!capture) return;
    this.shown = false;
    const { annotateVariant } = await import('../../workflows/page/annotate-variant');
    const screenId = await annotateVariant(this.ports, capture, annotated[at]);
    if (screenId) this.#update({ annotated: { ...annotated, [at]: screenId } });
  }

  #update(change: Partial<Check>): void {
    if (this.check) this.check = { ...this.check, ...change };
  }
}
