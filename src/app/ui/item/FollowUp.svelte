<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import type { Session } from '../../../core/schema/session';
  import { awaitsVerdict, currentRound } from '../../../core/session/rounds';
  import { isUnresolved } from '../../../core/session/session';
  import { sendFollowUp } from '../../../workflows/page/send';
  import { isComposing } from '../../browser/keys';
  import { useApp } from '../../state/app';

  interface Props {
    session: Session;
    item: Item;
    /** Shows what is seldom needed too. */
    expanded: boolean;
    /** The comparison on show, which an acceptance or a reopening refers to. */
    verificationId?: string;
  }

  const { session, item, expanded, verificationId }: Props = $props();
  const app = useApp();
  const { questions, sessions, attempt } = app;

  let reopening = $state(false);
  let sending = false;
  const asked = $derived(item.status === 'needs_clarification');
  // What was typed outlasts a change of view and a reload.
  const key = $derived(`fixthis-web.unsent.${item.itemId}`);
  let typed = $derived(sessionStorage.getItem(key) ?? '');
  const text = $derived(typed.trim());

  async function send(): Promise<void> {
    const typedKey = key;
    if (sending || (asked && !text)) return;
    sending = true;
    await sendFollowUp(app, session.sessionId, item.itemId, {
      reason: asked ? 'answer' : 'reopen',
      text: text || undefined,
      verificationId,
    }).finally(() => (sending = false));
    sessionStorage.removeItem(typedKey);
    typed = '';
    reopening = false;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    attempt(send);
  }

  async function takeBack(): Promise<void> {
    const { sessionId } = session;
    const { itemId, sequenceNumber } = item;
    const choices = [{ label: 'Take back', answer: true, kind: 'primary' as const }];
    const message =
      'Do this if its agent has stopped. You can then edit it, and the next agent that asks for work gets it.';
    if (await questions.ask({ title: `Take back request ${sequenceNumber}?`, message, choices }))
      await sendFollowUp(app, sessionId, itemId, { reason: 'take_back' });
  }

  function accept(): void {
    const payload = { itemId: item.itemId, roundId: currentRound(item), verificationId };
    attempt(() => sessions.apply(session, { type: 'web.accept', payload }));
  }
</script>

{#if asked || (reopening && !isUnresolved(item))}
  <div class="row writing">
    <textarea
      aria-label={asked ? 'Answer' : 'What is still wrong'}
      placeholder={asked ? 'Your answer' : 'What is still wrong?'}
      bind:value={typed}
      oninput={({ currentTarget }) => sessionStorage.setItem(key, currentTarget.value)}
      {@attach (field) => void (reopening && field.focus())}
      {onkeydown}></textarea>
    {#if !asked}<button class="quiet" onclick={() => (reopening = false)}>Cancel</button>{/if}
    <button class="primary" disabled={asked && !text} onclick={() => attempt(send)}>
      {asked ? 'Send answer' : 'Send back'}
    </button>
  </div>
{:else if item.status === 'in_progress' && expanded}
  <div class="row"><button onclick={() => attempt(takeBack)}>Take back</button></div>
{:else if awaitsVerdict(item) || (expanded && !isUnresolved(item) && (item.delivery === 'sent' || item.thread))}
  <div class="row">
    {#if awaitsVerdict(item)}<button onclick={accept}>Accept</button>{/if}
    <button onclick={() => (reopening = true)}>Reopen</button>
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

  textarea {
    flex: 1 1 300px;
    width: 0;
    min-height: 32px;
    padding: 5px 10px;
  }
</style>
