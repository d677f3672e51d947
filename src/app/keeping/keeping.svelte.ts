import type { SessionSummary } from '../../core/schema/session';
import { readSetting, writeSetting } from '../../storage/settings';
import { folder } from '../agent/folder.svelte';

/** Whether work also exists outside this browser, which may clear its storage. */
class Keeping {
  /** For each session, the time of the last change that a bundle holds. */
  #bundled = $state.raw<Record<string, number>>({});
  #asked = false;

  async restore(): Promise<void> {
    this.#bundled = (await readSetting('bundled')) ?? {};
  }

  async noteBundle({
    sessionId,
    updatedAtEpochMillis,
  }: Pick<SessionSummary, 'sessionId' | 'updatedAtEpochMillis'>): Promise<void> {
    if (updatedAtEpochMillis <= (this.#bundled[sessionId] ?? 0)) return;
    this.#bundled = { ...this.#bundled, [sessionId]: updatedAtEpochMillis };
    await writeSetting('bundled', this.#bundled);
  }

  isOnlyHere({
    sessionId,
    updatedAtEpochMillis,
  }: Pick<SessionSummary, 'sessionId' | 'updatedAtEpochMillis'>): boolean {
    const standing = folder.sharing?.sessions[sessionId];
    const written =
      standing === 'foreign' ||
      (standing === 'owned' && folder.state?.access === 'write' && !folder.state.problem);
    return !written && (this.#bundled[sessionId] ?? 0) < updatedAtEpochMillis;
  }

  /** Once there is something to keep, because some browsers put the question to the reviewer. */
  askToPersist(): void {
    if (!this.#asked) void navigator.storage?.persist?.().catch(() => {});
    this.#asked = true;
  }
}

export const keeping = new Keeping();
