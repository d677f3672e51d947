import { withdrawChanges } from '../../core/draft/save';
import { recoverDraft } from '../../core/draft/workspace';
import { messageOf } from '../../core/errors';
import type { Frame } from '../../core/picture/frame';
import { queue } from '../../core/queue';
import type { DraftWorkspace } from '../../core/schema/draft';
import { counted } from '../../core/text';
import {
  loadDrafts,
  loadReplaced,
  removeDraft,
  storeDraft,
  storeReplaced,
} from '../../storage/drafts';
import type { DraftCapture, DraftJob, PicturedDraft, Ports } from '../../workflows/page/ports';
import type { Saving } from './saving.svelte';

type Needs = Pick<Ports, 'clock' | 'notices' | 'pictures' | 'sessions'> & { saving: Saving };

/** The draft on show, mirrored to IndexedDB at every change, and those that wait behind it. */
export class Drafts {
  open = $state.raw<DraftWorkspace>();
  picture = $state.raw<Blob>();
  /** Opened captures not yet reached, and after a reload the draft that was open. */
  waiting = $state.raw<DraftWorkspace[]>([]);
  readonly unfinished = $derived(this.open !== undefined || this.waiting.length > 0);
  job = $state<DraftJob>();
  captured = Promise.resolve();
  /** The preview's frame, if the phone had left that screen when its screenshot was taken. */
  earlierFrame = $state.raw<Frame>();
  beforeRecapture = $state.raw<PicturedDraft>();
  /** What a draft that began on video has in place of a screenshot. */
  #placeholder = $state.raw<object>();
  readonly showsVideo = $derived(
    this.#placeholder !== undefined && this.#placeholder === this.open?.screen.screenshot,
  );

  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it changes only with the draft
  readonly unstored = new Map<string, Blob>();

  readonly #inTurn = queue();
  #stored: { draft?: DraftWorkspace; picture?: Blob } = {};
  #capturing?: AbortController;

  constructor(private readonly needs: Needs) {}

  async restore(): Promise<void> {
    const sessionId = this.needs.sessions.current?.sessionId;
    const { drafts = [], unreadable = 0 } = sessionId ? await loadDrafts(sessionId) : {};
    this.waiting = drafts;
    if (unreadable > 0) {
      this.needs.notices.problem(
        `${counted(unreadable, 'draft')} could not be read. Update fixthis-web and reload.`,
      );
    }
  }

  begin(draft: DraftWorkspace, picture?: Blob, capture?: DraftCapture): void {
    this.#show(draft, picture);
    void this.flush();
    if (!capture) return;
    this.#placeholder = picture ? undefined : draft.screen.screenshot;
    const { signal } = (this.#capturing = new AbortController());
    this.captured = capture(signal).then((frame) => {
      if (!signal.aborted) this.earlierFrame = frame;
    });
  }

  async enqueue(draft: DraftWorkspace, picture: Blob): Promise<void> {
    const covered = await this.needs.pictures.paintOver(picture, draft.screen);
    await this.needs.saving.track(() => storeDraft(draft, undefined, covered));
    this.waiting = [...this.waiting, draft];
  }

  /** Shows `draft` in place of `old`, which stays in storage until the new one is there. */
  async replace(
    old: DraftWorkspace,
    draft: DraftWorkspace,
    picture?: Blob,
    undo?: PicturedDraft,
  ): Promise<void> {
    this.#show(draft, picture);
    this.beforeRecapture = undo;
    await this.flush();
    if (this.#stored.draft?.workspaceId !== draft.workspaceId) return;
    await this.forget(old);
    if (undo) await this.needs.saving.track(() => storeReplaced(draft, undo));
  }

  async replacedBy(draft: DraftWorkspace): Promise<PicturedDraft | undefined> {
    return draft.workspaceId === this.open?.workspaceId
      ? this.beforeRecapture
      : loadReplaced(draft);
  }

  async next(): Promise<void> {
    const { sessions, saving } = this.needs;
    const [draft] = this.waiting;
    const picture = draft && (await sessions.artifact(draft.sessionId, draft.screenshotUrl));
    const replaced = draft && (await loadReplaced(draft));
    this.waiting = this.waiting.filter((other) => other !== draft);
    this.#stored = { draft, picture };
    saving.noteDraft('stored');
    this.#show(draft && recoverDraft(draft), picture);
    this.beforeRecapture = replaced;
  }

  update(id: string, change: (draft: DraftWorkspace) => DraftWorkspace, picture?: Blob): void {
    if (this.open?.workspaceId !== id) return;
    const { covers } = this.open.screen;
    this.open = { ...change(this.open), updatedAtEpochMillis: this.needs.clock.now() };
    this.picture = picture ?? this.picture;
    if (picture) this.earlierFrame = undefined;
    if (this.open.screen.covers !== covers) this.#forgetReplaced(this.open);
    void this.flush();
  }

  keep(attached: Map<string, Blob>): void {
    for (const [key, blob] of attached) this.unstored.set(key, blob);
  }

  async exclusively<T>(job: DraftJob, work: () => Promise<T>): Promise<T | undefined> {
    if (this.job) return undefined;
    this.job = job;
    return work().finally(() => (this.job = undefined));
  }

  /** Removes a draft, and whatever it has saved to the session so far. */
  async forget(draft: DraftWorkspace): Promise<void> {
    const { sessions, saving } = this.needs;
    this.waiting = this.waiting.filter((other) => other.workspaceId !== draft.workspaceId);
    if (this.open?.workspaceId === draft.workspaceId) this.open = { ...draft, lifecycle: 'closed' };
    await sessions.change(draft.sessionId, (session) => withdrawChanges(session, draft));
    await this.#inTurn(() => saving.track(() => removeDraft(draft)));
  }

  async coveredPicture(): Promise<Blob | undefined> {
    for (;;) {
      const { open, picture } = this;
      const covered =
        open && picture && (await this.needs.pictures.paintOver(picture, open.screen));
      if (this.picture === picture && this.open?.screen === open?.screen)
        return (this.picture = covered ?? picture);
    }
  }

  /** Writes the latest state. Changes that come faster than the disk share one write. */
  flush(): Promise<void> {
    const { saving, notices } = this.needs;
    const release = saving.hold();
    return this.#inTurn(async () => {
      const picture = await this.coveredPicture();
      const draft = this.open;
      const stored = this.#stored;
      // A draft that is being saved may be removed by that same transaction.
      const writable = draft && draft.lifecycle !== 'saving' && draft.lifecycle !== 'closed';
      if (!writable || (draft === stored.draft && picture === stored.picture)) return;
      const same = draft.workspaceId === stored.draft?.workspaceId ? stored : {};
      const attached = [...this.unstored];
      await saving.track(() =>
        storeDraft(draft, same.draft, picture === same.picture ? undefined : picture, attached),
      );
      for (const [key, blob] of attached)
        if (this.unstored.get(key) === blob) this.unstored.delete(key);
      this.#stored = { draft, picture };
      saving.noteDraft('stored');
    })
      .catch((error: unknown) => {
        saving.noteDraft('failed');
        notices.problem(messageOf(error));
      })
      .finally(release);
  }

  /** The earlier capture may show what has just been covered. */
  #forgetReplaced(draft: DraftWorkspace): void {
    if (!this.beforeRecapture) return;
    this.beforeRecapture = undefined;
    this.needs.notices.attempt(() =>
      this.needs.saving.track(() => storeReplaced(draft, undefined)),
    );
  }

  #show(draft?: DraftWorkspace, picture?: Blob): void {
    this.#capturing?.abort();
    this.open = draft;
    this.picture = picture;
    this.earlierFrame = undefined;
    this.beforeRecapture = undefined;
  }
}
