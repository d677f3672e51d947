import { messageOf, StorageError } from '../../core/errors';

/** Whether all that the reviewer did is on disk. */
export class Saving {
  #pending = $state(0);
  #failed = $state(false);
  /** Kept apart, because a small write that succeeds says nothing about the draft. */
  #draft = $state<'stored' | 'failed'>('stored');
  readonly status = $derived(
    this.#pending > 0 ? 'saving' : this.#failed || this.#draft === 'failed' ? 'failed' : 'saved',
  );

  noteDraft(outcome: 'stored' | 'failed'): void {
    this.#draft = outcome;
  }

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
      const full = error instanceof DOMException && error.name === 'QuotaExceededError';
      const cause = full
        ? 'its storage is full'
        : (messageOf(error) || String(error)).replace(/\.$/, '');
      throw new StorageError(
        `The browser could not store this change (${cause}). Keep this page open: "Export bundle" still takes all of your work. Then free some disk space or delete an old session.`,
        { cause: error },
      );
    } finally {
      release();
    }
  }
}
