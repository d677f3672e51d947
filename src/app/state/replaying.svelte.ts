import { describeChange, lackedConditions } from '../../core/display/settings';
import type { Session } from '../../core/schema/session';
import { checkNoMix } from '../../core/session/demo';
import { findScreen } from '../../core/session/session';
import type { Capture } from '../../workflows/page/findings';
import { phoneFor } from '../../workflows/page/lend-phone';
import { forReviewer } from '../../workflows/page/locked';
import type { Ports } from '../../workflows/page/ports';
import type { Tour } from '../../workflows/page/verify-all';

/** A replay that the reviewer asked for. */
export class Replaying {
  progress = $state.raw<{ heading: string; doing?: string }>();
  /** Why the last one did not arrive. */
  failure = $state.raw<{ heading: string; why: string }>();
  #running?: AbortController;

  constructor(private readonly ports: Ports) {}

  stop(): void {
    this.#running?.abort();
  }

  /**
   * Resolves to what the phone shows there, or to nothing if it did not arrive.
   * @param underOwn the capture is taken under the screen's own display settings
   */
  goTo(screenId: string, underOwn = false): Promise<Capture | undefined> {
    const name = findScreen(this.ports.sessions.current, screenId)?.displayName;
    const heading = `Going to “${name}”`;
    const failed = `“${name}” was not reached`;
    return this.#run(heading, failed, async (session, signal) => {
      const { goToScreen } = await import('../../workflows/page/replay');
      const onProgress = (doing: string): void => void (this.progress = { heading, doing });
      const { arriveUnderOwn } = await import('../../workflows/page/stay-on-screen');
      const replay = () => goToScreen(this.ports, { session, screenId, signal, onProgress });
      const screen = underOwn && findScreen(session, screenId);
      const { capture, stop } = await (screen
        ? arriveUnderOwn(this.ports, { session, screen, signal }, replay)
        : replay());
      if (stop) this.failure = { heading: failed, why: stop.message };
      return stop ? undefined : capture;
    });
  }

  /** The same, with the live phone on show. */
  async show(screenId: string): Promise<void> {
    const { notices, router, sessions } = this.ports;
    router.go('phone');
    const capture = await this.goTo(screenId);
    const screen = findScreen(sessions.current, screenId);
    if (!capture || !screen) return;
    const shows = `The phone shows “${screen.displayName}”.`;
    const lacked = lackedConditions(screen, capture.screen);
    const packageName = capture.screen.app?.packageName;
    if (!lacked || !packageName) return notices.done(shows);
    const text = `${shows} It was captured under other conditions: ${describeChange(lacked)}.`;
    notices.offer(text, 'Switch the phone', async () => {
      const { switchDisplay } = await import('../../workflows/page/display');
      for (const problem of await switchDisplay(this.ports, lacked, packageName))
        notices.note(problem);
    });
  }

  visitAll(): Promise<Tour | undefined> {
    return this.#run('Verifying', 'Nothing was verified', async (session, signal) => {
      const { verifyAll } = await import('../../workflows/page/verify-all');
      this.ports.router.go('phone');
      return verifyAll(this.ports, session, signal, ({ displayName }, done, total, doing) => {
        this.progress = {
          heading: `Verifying “${displayName}”, screen ${done + 1} of ${total}`,
          doing,
        };
      });
    });
  }

  async #run<T>(
    heading: string,
    failed: string,
    work: (session: Session, signal: AbortSignal) => Promise<T>,
  ): Promise<T | undefined> {
    const { phone, sessions } = this.ports;
    const session = sessions.current;
    if (!session || this.progress) return undefined;
    const { signal } = (this.#running = new AbortController());
    this.progress = { heading };
    this.failure = undefined;
    try {
      if (await phoneFor(this.ports, session)) return await work(session, signal);
      if (phone.serial !== undefined || session.simulated) checkNoMix(session, phone.link);
      this.failure = { heading: failed, why: 'Connect the phone first.' };
    } catch (error) {
      if (!signal.aborted) this.failure = { heading: failed, why: forReviewer(error) };
    } finally {
      this.progress = undefined;
    }
    return undefined;
  }
}
