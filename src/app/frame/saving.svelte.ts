import { messageOf } from '../../core/errors';

/** Whether all that the reviewer did is on disk. */
class Saving {
  #pending = $state(0);
  #failed = $state(false);
  readonly label = $derived(this.#pending > 0 ? 'Saving…' : this.#failed ? 'Not saved' : 'Saved');

  /** Counts as unsaved until the returned function is called. */
  hold(): () => void {
    this.#pending++;
    return () => this.#pending--;
  }

  async track(write: () => Promise<void>): Promise<void> {
    const release = this.hold();
    try {
      await write();
      this.#failed = false;
    } catch (error) {
      this.#failed = true;
      throw new Error(
        `The browser could not store this change (${messageOf(error) || String(error)}). Free some disk space or delete an old session, then try again.`,
        { cause: error },
      );
    } finally {
      release();
    }
  }
}

export const saving = new Saving();
