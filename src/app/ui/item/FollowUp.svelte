<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import { acceptChange, awaitsVerdict } from '../../../core/session/rounds';
  import { isUnresolved } from '../../../core/session/session';
  import { hasReply, isAsked, sendReply } from '../../../workflows/page/reply';
  import { isComposing } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import AgentNotes from './AgentNotes.svelte';
  import AttachButton from './AttachButton.svelte';
  import PictureStrip from './PictureStrip.svelte';

  interface Props {
    sessionId: string;
    item: Item;
    /** Shows what is seldom needed too. */
    expanded: boolean;
    /** The comparison on show, which an acceptance or a reopening refers to. */
    verificationId?: string;
    /** Its view presses Accept and Reopen on a key. */
    hasKeys?: boolean;
  }

  const { sessionId, item, expanded, verificationId, hasKeys }: Props = $props();
  const app = useApp();
  const { attaching, questions, replies, sessions, attempt } = app;

  let reopening = $state(false);
  let sending = false;
  const typed = $derived(replies.textOf(sessionId, item.itemId));
  const pictures = $derived(replies.picturesOf(sessionId, item.itemId));
  const begun = $derived(typed !== '' || pictures.length > 0);
  const blank = $derived(!hasReply(app, sessionId, item.itemId));
  const asked = $derived(item.status === 'needs_clarification' || (begun && isAsked(item)));
  const owner = $derived({ kind: 'reply' as const, sessionId, id: item.itemId });
  let field = $state<HTMLElement>();
  const writing = $derived(asked || begun || (reopening && !isUnresolved(item)));

  function type(text: string): void {
    attempt(() => replies.type(sessionId, item.itemId, text));
  }

  async function send(): Promise<void> {
    if (sending || (asked && blank)) return;
    sending = true;
    await sendReply(app, sessionId, item.itemId, { verificationId }).finally(
      () => (sending = false),
    );
    reopening = false;
  }

  function cancel(): void {
    reopening = false;
    attempt(() => replies.clear(sessionId, item.itemId));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape' && !asked && !begun) cancel();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    attempt(send);
  }

  async function takeBack(): Promise<void> {
    const { itemId, sequenceNumber } = item;
    // Another session may be on show by the time of the answer.
    const ownSessionId = sessionId;
    const choices = [{ label: 'Take back', answer: true, kind: 'primary' as const }];
    const message =
      'Do this if its agent has stopped. You can then edit it, and the next agent that asks for work gets it.';
    if (await questions.ask({ title: `Take back request ${sequenceNumber}?`, message, choices }))
      await sendReply(app, ownSessionId, itemId, { reason: 'take_back' });
  }

  function accept(): void {
    attempt(() => sessions.apply({ sessionId }, acceptChange(item, verificationId)));
  }
</script>

<AgentNotes {sessionId} {item} />
{#if writing}
  <div
    class="row writing"
    {@attach attaching.receives(() => ({
      owner,
      label: `your reply on request ${item.sequenceNumber}`,
      rank: expanded || reopening ? 2 : undefined,
    }))}
  >
    <textarea
      aria-label={asked ? 'Answer' : 'What is still wrong'}
      placeholder={asked ? 'Your answer' : 'What is still wrong?'}
      value={typed}
      oninput={({ currentTarget }) => type(currentTarget.value)}
      bind:this={field}
      {@attach (textarea) => void (reopening && textarea.focus())}
      {onkeydown}></textarea>
    {#if pictures.length > 0}<div class="pictures">
        <PictureStrip {owner} {pictures} onremoved={() => field?.focus()} />
      </div>{/if}
    <AttachButton {owner} onchosen={() => field?.focus()} />
    {#if !asked}<button class="quiet" onclick={cancel}>Cancel</button>{/if}
    <button class="primary" disabled={asked && blank} onclick={() => attempt(send)}>
      {asked ? 'Send answer' : 'Send back'}
    </button>
  </div>
{:else if item.status === 'in_progress' && expanded}
  <div class="row"><button onclick={() => attempt(takeBack)}>Take back</button></div>
{:else if awaitsVerdict(item) || (expanded && !isUnresolved(item) && (item.delivery === 'sent' || item.thread))}
  <div class="row">
    {#if awaitsVerdict(item)}<button aria-keyshortcuts={hasKeys ? 'A' : undefined} onclick={accept}>
        Accept
      </button>{/if}
    <button aria-keyshortcuts={hasKeys ? 'R' : undefined} onclick={() => (reopening = true)}>
      Reopen
    </button>
  </div>
{/if}

<style>
  .row {
    gap: 6px;
  }

  .row:not(.writing) button {
    min-height: 28px;
    font-size: 13px;
  }

  .writing {
    flex-wrap: wrap;
    align-items: end;
    justify-content: end;
  }

  .pictures {
    flex: 1 1 100%;
  }

  textarea {
    flex: 1 1 300px;
    width: 0;
    min-height: 32px;
    padding: 5px 10px;
  }
</style>
