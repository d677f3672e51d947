import { readSetting, writeSetting } from '../../storage/settings';
import type { SessionVersion } from '../../workflows/page/ports';
import type { Folder } from './folder.svelte';
import type { Sharing } from './sharing.svelte';

/** Whether work also exists outside this browser, which may clear its storage. */
export class Backups {
  /** For each session, the time of the last change that a bundle holds. */
  #bundled = $state.raw<Record<string, number>>({});
  #asked = false;

  constructor(private readonly needs: { folder: Folder; sharing: Sharing }) {}

  async restore(): Promise<void> {
    this.#bundled = (await readSetting('bundled')) ?? {};
  }

  async noteBundle({ sessionId, updatedAtEpochMillis }: SessionVersion): Promise<void> {
    if (updatedAtEpochMillis <= (this.#bundled[sessionId] ?? 0)) return;
    this.#bundled = { ...this.#bundled, [sessionId]: updatedAtEpochMillis };
    await writeSetting('bundled', this.#bundled);
  }

  isOnlyHere({ sessionId, updatedAtEpochMillis }: SessionVersion): boolean {
    const { access, problem } = this.needs.folder.state ?? {};
    const ownership = this.needs.sharing.ownershipOf(sessionId);
    const written =
      ownership === 'foreign' || (ownership === 'owned' && access === 'write' && !problem);
    return !written && (this.#bundled[sessionId] ?? 0) < updatedAtEpochMillis;
  }

  /** Once there is something to keep, because some browsers put the question to the reviewer. */
  askToPersist(): void {
    if (!this.#asked) void navigator.storage?.persist?.().catch(() => {});
    this.#asked = true;
  }
}
