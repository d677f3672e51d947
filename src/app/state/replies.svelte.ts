import type { AttachedPicture } from '../../core/schema/mark';
import { findItem } from '../../core/session/session';
import { storeReplies } from '../../storage/attached-pictures';
import type { Settings } from '../../storage/database';
import { readSetting, writeSetting } from '../../storage/settings';
import type { Ports } from '../../workflows/page/ports';
import type { Saving } from './saving.svelte';

type Reply = Settings['replies'][number];

/** What the reviewer has written to an agent and not yet sent. Each keystroke is stored. */
export class Replies {
  #all = $state.raw<Reply[]>([]);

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
    return this.#find(sessionId, itemId)?.text ?? '';
  }

  picturesOf(sessionId: string, itemId: string): AttachedPicture[] {
    return this.#find(sessionId, itemId)?.pictures ?? [];
  }

  type(sessionId: string, itemId: string, text: string): Promise<void> {
    const all = this.#change(sessionId, itemId, { text });
    return this.needs.saving.track(() => writeSetting('replies', all));
  }

  async setPictures(
    sessionId: string,
    itemId: string,
    pictures: AttachedPicture[] | undefined,
    artifacts?: Map<string, Blob>,
  ): Promise<void> {
    const before = this.picturesOf(sessionId, itemId);
    const all = this.#change(sessionId, itemId, { pictures });
    try {
      await this.needs.saving.track(() => storeReplies(all, sessionId, artifacts));
    } catch (error) {
      this.#change(sessionId, itemId, { pictures: before });
      throw error;
    }
  }

  clear(sessionId: string, itemId: string): Promise<void> {
    const all = this.#change(sessionId, itemId, { text: '', pictures: undefined });
    return this.needs.saving.track(() => storeReplies(all, sessionId));
  }

  #find(sessionId: string, itemId: string): Reply | undefined {
    return this.#all.find((each) => each.sessionId === sessionId && each.itemId === itemId);
  }

  #change(sessionId: string, itemId: string, changes: Partial<Reply>): Reply[] {
    const before = this.#find(sessionId, itemId);
    const reply = { sessionId, itemId, text: '', ...before, ...changes };
    const others = this.#all.filter((each) => each !== before);
    return (this.#all = reply.text || reply.pictures?.length ? [...others, reply] : others);
  }
}
