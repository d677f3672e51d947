import { findItem } from '../../core/session/session';
import type { Settings } from '../../storage/database';
import { readSetting, writeSetting } from '../../storage/settings';
import type { Ports } from '../../workflows/page/ports';
import type { Saving } from './saving.svelte';

/** What the reviewer has typed to an agent and not yet sent. Each keystroke is stored. */
export class Replies {
  #all = $state.raw<Settings['replies']>([]);

  constructor(private readonly needs: Pick<Ports, 'sessions'> & { saving: Saving }) {}

  /** Drops the replies to what has been deleted since. */
  async restore(): Promise<void> {
    const stored = (await readSetting('replies')) ?? [];
    const kept = [];
    for (const reply of stored)
      if (findItem(await this.needs.sessions.read(reply.sessionId), reply.itemId)) kept.push(reply);
    this.#all = kept;
    if (kept.length < stored.length) await writeSetting('replies', kept);
  }

  textOf(sessionId: string, itemId: string): string {
    return (
      this.#all.find((each) => each.sessionId === sessionId && each.itemId === itemId)?.text ?? ''
    );
  }

  type(sessionId: string, itemId: string, text: string): Promise<void> {
    const others = this.#all.filter(
      (each) => each.sessionId !== sessionId || each.itemId !== itemId,
    );
    const all = text ? [...others, { sessionId, itemId, text }] : others;
    this.#all = all;
    return this.needs.saving.track(() => writeSetting('replies', all));
  }
}
