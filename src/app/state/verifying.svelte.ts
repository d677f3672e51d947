import type { Item } from '../../core/schema/item';
import { awaitsVerdict } from '../../core/session/rounds';
import { findItem } from '../../core/session/session';
import { verificationOnRecord } from '../../core/session/verdicts';
import { captureFiles } from '../../workflows/page/capture';
import type { Capture } from '../../workflows/page/findings';
import { phoneFor } from '../../workflows/page/lend-phone';
import type { Ports } from '../../workflows/page/ports';
import type { Verified, VerifyOrder } from '../../workflows/page/verify';
import type { Tour } from '../../workflows/page/verify-all';
import type { Replaying } from './replaying.svelte';
import type { Router } from './router.svelte';

type Step =
  | { is: 'waiting' | 'capturing' }
  /** The capture shows none of the pinned screens for certain. */
  | { is: 'elsewhere'; capture: Capture; doubt: Verified['doubt'] }
  /** With `unreached`, it is the result of "Verify all". */
  | { is: 'compared'; itemIds: string[]; unreached?: Tour['unreached'] };

type Workflow = typeof import('../../workflows/page/verify') &
  typeof import('../../workflows/page/verify-phone');

function stepAfter(verified: Verified | undefined): Step {
  if (!verified) return { is: 'waiting' };
  const { capture, itemIds, doubt } = verified;
  return itemIds.length > 0 ? { is: 'compared', itemIds } : { is: 'elsewhere', capture, doubt };
}

/** The Verify view: a later capture, compared with the pinned screens. */
export class Verifying {
  step = $state.raw<Step>({ is: 'waiting' });
  /** The screen that the reviewer means. The items of any other that fits the capture are compared too. */
  screenId = $state<string>();
  #running?: AbortController;

  constructor(
    private readonly ports: Ports,
    private readonly router: Router,
    private readonly replaying: Replaying,
  ) {}

  start(screenId?: string): Promise<void> {
    const session = this.ports.sessions.current;
    const items = session?.items ?? [];
    const likeliest =
      findItem(session, this.router.itemId) ?? items.find(awaitsVerdict) ?? items.at(-1);
    this.#running?.abort();
    this.step = { is: 'waiting' };
    this.router.go('verify');
    return this.withPhone(screenId ?? likeliest?.screenId);
  }

  /** Shows a stored comparison, with the others that were made on its capture. */
  show(item: Item): void {
    const captureOf = (each: Item): unknown => verificationOnRecord(each)?.screenId;
    const items = this.ports.sessions.current?.items ?? [];
    const fellows = items.filter((other) => captureOf(other) === captureOf(item));
    this.screenId = item.screenId;
    this.step = { is: 'compared', itemIds: fellows.map(({ itemId }) => itemId) };
    this.router.go('verify', item.itemId);
  }

  /** @param act something to do on the phone before it is captured */
  withPhone(screenId: string | undefined, act?: () => Promise<void>): Promise<void> {
    const { phone } = this.ports;
    this.screenId = screenId;
    return this.#run(async (order, { verifyPhone }) => {
      const fits = (await phoneFor(this.ports, order.session)) && phone.status.canCapture;
      return fits ? verifyPhone(this.ports, order, act) : undefined;
    });
  }

  /** Takes the phone to a screen, and compares what it arrives at. */
  byRoute(screenId: string): Promise<void> {
    this.screenId = screenId;
    return this.#run(async (order, { verifyShown }) => {
      const capture = await this.replaying.goTo(screenId, true);
      return capture && verifyShown(this.ports, order, capture);
    });
  }

  /** Compares every resolved request, on its own screen. */
  async all(): Promise<void> {
    const sessionId = this.ports.sessions.current?.sessionId;
    this.#running?.abort();
    const tour = await this.replaying.visitAll();
    if (!tour || sessionId !== this.ports.sessions.current?.sessionId) return;
    const [first] = tour.itemIds;
    this.screenId =
      findItem(this.ports.sessions.current, first)?.screenId ?? tour.unreached[0]?.screenIds[0];
    this.step = { is: 'compared', ...tour };
    this.router.go('verify', first);
  }

  withFiles(picture: File, dump?: File): Promise<void> {
    return this.#run(async (order, { verifyCapture }) =>
      verifyCapture(this.ports, order, await captureFiles(this.ports, picture, dump)),
    );
  }

  /** Compares the capture on show, which the reviewer knows to be of this screen. */
  confirm(screenId: string, capture: Capture): Promise<void> {
    this.screenId = screenId;
    return this.#run((order, { verifyCapture }) =>
      verifyCapture(this.ports, { ...order, confirmed: true }, capture),
    );
  }

  async #run(
    verify: (order: VerifyOrder, workflow: Workflow) => Promise<Verified | undefined>,
  ): Promise<void> {
    const session = this.ports.sessions.current;
    let next = this.step;
    if (!session || next.is === 'capturing') return;
    const mine: Step = (this.step = { is: 'capturing' });
    const { signal } = (this.#running = new AbortController());
    const { items } = session;
    try {
      const workflow = {
        ...(await import('../../workflows/page/verify')),
        ...(await import('../../workflows/page/verify-phone')),
      };
      next = stepAfter(
        await verify({ session, items, by: 'reviewer', meant: this.screenId, signal }, workflow),
      );
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (this.step === mine) this.step = next;
    }
  }
}
