import { withdrawChanges } from '../../core/draft/save';
import { recoverDraft } from '../../core/draft/workspace';
import { messageOf } from '../../core/errors';
import { queue } from '../../core/queue';
import type { DraftWorkspace } from '../../core/schema/draft';
import { counted } from '../../core/text';
import { loadDrafts, removeDraft, storeDraft } from '../../storage/drafts';
import { loadArtifact } from '../../storage/sessions';
import { notices } from '../frame/notices.svelte';
import { saving } from '../frame/saving.svelte';
import { paintOver } from '../privacy/paint-over';
import { sessions } from '../sessions/sessions.svelte';

/** The draft on show, mirrored to IndexedDB at every change, and those that wait behind it. */
class Drafts {
  open = $state.raw<DraftWorkspace>();
  picture = $state.raw<Blob>();
  /** Opened captures not yet reached, and after a reload the draft that was open. */
  waiting = $state.raw<DraftWorkspace[]>([]);
  readonly unfinished = $derived(this.open !== undefined || this.waiting.length > 0);

  readonly #inTurn = queue();
  #stored: { draft?: DraftWorkspace; picture?: Blob } = {};

  async restore(): Promise<void> {
    const sessionId = sessions.current?.sessionId;
    const { drafts = [], unreadable = 0 } = sessionId ? await loadDrafts(sessionId) : {};
    this.waiting = drafts;
    if (unreadable > 0) {
      notices.problem(
        `${counted(unreadable, 'draft')} could not be read. Update fixthis-web and reload.`,
      );
    }
  }

  begin(draft: DraftWorkspace, picture: Blob | undefined): void {
    [this.open, this.picture] = [draft, picture];
    void this.flush();
  }

  async enqueue(draft: DraftWorkspace, picture: Blob): Promise<void> {
    const covered = await paintOver(picture, draft.screen);
    await saving.track(() => storeDraft(draft, undefined, covered));
    this.waiting = [...this.waiting, draft];
  }

  /** Shows `draft` in place of `old`, which stays in storage until the new one is there. */
  async replace(old: DraftWorkspace, draft: DraftWorkspace, picture?: Blob): Promise<void> {
    [this.open, this.picture] = [draft, picture];
    await this.flush();
    if (this.#stored.draft?.workspaceId === draft.workspaceId) await this.forget(old);
  }

  /** Shows the first waiting draft, or none if none waits. */
  async next(): Promise<void> {
    const [draft] = this.waiting;
    const picture = draft && (await loadArtifact(draft.sessionId, draft.screenshotUrl));
    this.waiting = this.waiting.filter((other) => other !== draft);
    this.#stored = { draft, picture };
    saving.draftFailed = false;
    [this.open, this.picture] = [draft && recoverDraft(draft), picture];
  }

  /** @param workspaceId a change that was meant for another draft is dropped */
  update(
    change: (draft: DraftWorkspace) => DraftWorkspace,
    workspaceId = this.open?.workspaceId,
  ): void {
    if (!this.open || this.open.workspaceId !== workspaceId) return;
    this.open = { ...change(this.open), updatedAtEpochMillis: Date.now() };
    void this.flush();
  }

  /** Removes a draft, and what a copy made it save to the session on the way. */
  async forget(draft: DraftWorkspace): Promise<void> {
    this.waiting = this.waiting.filter((other) => other.workspaceId !== draft.workspaceId);
    if (this.open?.workspaceId === draft.workspaceId) this.open = { ...draft, lifecycle: 'closed' };
    await sessions.change((session) => withdrawChanges(session, draft));
    await this.#inTurn(() => saving.track(() => removeDraft(draft)));
  }

  /** Paints the open draft's password fields and covers out of its picture, and returns that. */
  async coveredPicture(): Promise<Blob | undefined> {
    for (;;) {
      const { open, picture } = this;
      const covered = open && picture && (await paintOver(picture, open.screen));
      if (this.picture === picture && this.open?.screen === open?.screen)
        return (this.picture = covered ?? picture);
    }
  }

  /** Writes the latest state. Changes that come faster than the disk share one write. */
  flush(): Promise<void> {
    const release = saving.hold();
    return this.#inTurn(async () => {
      const picture = await this.coveredPicture();
      const draft = this.open;
      const stored = this.#stored;
      // A draft that is being saved may be removed by that same transaction.
      const writable = draft && draft.lifecycle !== 'saving' && draft.lifecycle !== 'closed';
      if (!writable || (draft === stored.draft && picture === stored.picture)) return;
      const same = draft.workspaceId === stored.draft?.workspaceId ? stored : {};
      await saving.track(() =>
        storeDraft(draft, same.draft, picture === same.picture ? undefined : picture),
      );
      this.#stored = { draft, picture };
      saving.draftFailed = false;
    })
      .catch((error: unknown) => {
        saving.draftFailed = true;
        notices.problem(messageOf(error));
      })
      .finally(release);
  }
}

export const drafts = new Drafts();
