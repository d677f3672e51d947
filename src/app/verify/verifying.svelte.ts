import { InputError } from '../../core/errors';
import type { Item } from '../../core/schema/item';
import { hasPicture } from '../../core/screen/screen';
import { awaitsVerdict } from '../../core/session/rounds';
import { loan } from '../agent/loan.svelte';
import { captureWhole, openWhole, type WholeCapture } from '../capture/whole';
import { phone } from '../connect/phone.svelte';
import { route } from '../frame/route.svelte';
import { focus } from '../overview/focus.svelte';
import { withCovers } from '../privacy/later-captures';
import { sessions } from '../sessions/sessions.svelte';
import { storeComparisons } from './compare';

type Stage =
  | { is: 'waiting' | 'capturing' }
  /** The capture shows none of the pinned screens. */
  | { is: 'elsewhere'; capture: WholeCapture }
  | { is: 'compared'; itemIds: string[] };

/** The Verify view: a later capture, held against the pinned screens. */
class Verifying {
  stage = $state.raw<Stage>({ is: 'waiting' });
  /** The screen that the reviewer means. The items of any other that fits the capture are compared too. */
  screenId = $state<string>();

  async start(screenId?: string): Promise<void> {
    const items = sessions.current?.items ?? [];
    const likeliest =
      items.find(({ itemId }) => itemId === focus.itemId) ??
      items.find(awaitsVerdict) ??
      items.at(-1);
    [this.screenId, this.stage, route.page] = [
      screenId ?? likeliest?.screenId,
      { is: 'waiting' },
      'verify',
    ];
    await this.withPhone();
  }

  /** Shows a stored comparison, with the others that were made on its capture. */
  show(item: Item): void {
    const captureOf = ({ verifications }: Item): string | undefined =>
      verifications?.at(-1)?.screenId;
    const itemIds =
      sessions.current?.items
        .filter((other) => captureOf(other) === captureOf(item))
        .map(({ itemId }) => itemId) ?? [];
    [this.screenId, this.stage, focus.itemId, route.page] = [
      item.screenId,
      { is: 'compared', itemIds },
      item.itemId,
      'verify',
    ];
  }

  /** @param first something to do on the phone before it is captured */
  withPhone(first?: () => Promise<void>): Promise<void> {
    return this.#compare(async () => {
      if (loan.out || (phone.link.phase === 'released' && !sessions.current?.simulated))
        await loan.end();
      if (!phone.status.canCapture) return undefined;
      if (phone.simulated !== (sessions.current?.simulated ?? false)) {
        throw new InputError(
          'One of this session and the connected phone is the demo. Release the phone and connect the right one, or open a capture.',
        );
      }
      await first?.();
      const capture = await captureWhole();
      const { screenshot, roots } = capture.screen;
      if (!hasPicture(capture.screen) && roots.length === 0)
        throw new InputError(screenshot?.captureFailedReason ?? 'Nothing was captured. Try again.');
      return capture;
    });
  }

  withFiles(picture: File, dump: File | undefined): Promise<void> {
    return this.#compare(() => openWhole(picture, dump));
  }

  async #compare(take: () => Promise<WholeCapture | undefined>): Promise<void> {
    const [session, before] = [sessions.current, this.stage];
    if (!session || before.is === 'capturing') return;
    const mine: Stage = (this.stage = { is: 'capturing' });
    let next: Stage = before;
    try {
      const capture = await take();
      if (!capture) return void (next = { is: 'waiting' });
      const covered = await withCovers(capture, session.screens, this.screenId);
      const itemIds = await storeComparisons(session, session.items, covered, {
        by: 'reviewer',
        byEye: this.screenId,
      });
      next = itemIds.length > 0 ? { is: 'compared', itemIds } : { is: 'elsewhere', capture };
    } finally {
      if (this.stage === mine) this.stage = next;
    }
  }
}

export const verifying = new Verifying();
