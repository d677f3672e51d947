import type { WebChange } from '../../core/schema/event';
import type { Session } from '../../core/schema/session';
import { typedChanges, type Typed } from '../../core/session/typed';
import { readSetting, writeSetting } from '../../storage/settings';
import type { Notices } from './notices.svelte';
import type { Saving } from './saving.svelte';
import type { Sessions } from './sessions.svelte';

/** Every edit is an event in the session's history, so it waits for a pause. */
const PAUSE_MS = 500;

/** A saved comment or name while it is typed. Each keystroke is stored, but not yet as an event. */
export class Typing {
  #typed?: Typed & { sessionId: string };
  #pause?: { timer: ReturnType<typeof setTimeout>; release(): void };

  constructor(private readonly needs: { notices: Notices; saving: Saving; sessions: Sessions }) {}

  /** Takes up the keystrokes of the last visit, which belong to the session on show. */
  async restore(): Promise<void> {
    const stored = await readSetting('typing');
    const { sessionId } = this.needs.sessions.current ?? {};
    this.#typed = stored && sessionId ? { ...stored, sessionId } : undefined;
  }

  /** An item's comment as the reviewer last saw it. */
  latest(itemId: string, saved: string): string {
    return this.#typed?.itemId === itemId ? this.#typed.comment : saved;
  }

  type(sessionId: string, typed: Typed): void {
    const { notices, saving } = this.needs;
    if (typed.itemId !== this.#typed?.itemId || typed.screenId !== this.#typed?.screenId)
      this.stop();
    this.#typed = { ...typed, sessionId };
    notices.attempt(() => saving.track(() => writeSetting('typing', typed)));
    clearTimeout(this.#pause?.timer);
    const release = this.#pause?.release ?? saving.hold();
    this.#pause = { timer: setTimeout(() => this.stop(), PAUSE_MS), release };
  }

  /** The reviewer has paused, or left the field. */
  stop(): void {
    if (!this.#pause) return;
    const { timer, release } = this.#pause;
    this.#pause = undefined;
    clearTimeout(timer);
    this.needs.notices.attempt(() => this.save().finally(release));
  }

  changes(session: Session, typed = this.#typed): WebChange[] {
    const applies =
      typed?.sessionId === session.sessionId && !this.needs.sessions.isLocked(session);
    return applies ? typedChanges(session, typed) : [];
  }

  async save(): Promise<void> {
    const typed = this.#typed;
    if (!typed) return;
    await this.needs.sessions.change(typed.sessionId, async (session) => ({
      changes: this.changes(session, typed),
      typed: typed.comment,
    }));
    if (this.#typed === typed) this.#typed = undefined;
  }
}
