import { capturing } from '../capture/freeze.svelte';
import { phone } from '../connect/phone.svelte';
import { attempt } from '../frame/notices.svelte';

function until(holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = $effect.root(() => {
      $effect(() => {
        if (holds()) queueMicrotask(() => resolve(stop()));
      });
    });
  });
}

/** USB has one owner, so the page lends the phone to an agent that has a build to install. */
class Loan {
  out = $state(false);

  /** Returns what the agent is told. */
  async begin(): Promise<{ released: boolean; message: string }> {
    if (phone.simulated)
      return {
        released: false,
        message: 'This is the simulated demo phone. Nothing can be installed on it.',
      };
    if (phone.link.relayed)
      return {
        released: false,
        message: 'The page reaches the phone through adb, so you can install as it is.',
      };
    if (!phone.connected)
      return {
        released: false,
        message: 'The page does not hold a phone, so adb can use it as it is.',
      };
    await capturing.finished;
    await phone.release();
    this.out = true;
    return {
      released: true,
      message:
        'adb can use the phone now. Install your build, then run "adb kill-server", so that the page can take the phone back at your next phone tool.',
    };
  }

  /** The loan lasts until this succeeds. */
  async end(): Promise<void> {
    phone.link = { ...phone.link, phase: 'connecting' };
    // Connecting lasts as long as the phone's own prompt, so the link's news is awaited and not the call.
    attempt(() => phone.worker.connect());
    await until(() => phone.link.phase !== 'connecting');
    this.out &&= !phone.connected;
  }
}

export const loan = new Loan();
