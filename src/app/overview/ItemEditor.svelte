<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { onDestroy, untrack } from 'svelte';
  import type { Item, ItemStatus } from '../../core/schema/item';
  import { editChange } from '../../core/session/rounds';
  import { STATUS_NAMES } from '../../core/session/wording';
  import { isBlank, shorten } from '../../core/text';
  import SeverityPicker from '../annotate/SeverityPicker.svelte';
  import { isComposing } from '../frame/keys';
  import { attempt } from '../frame/notices.svelte';
  import { asking } from '../frame/question.svelte';
  import { saving } from '../frame/saving.svelte';
  import { sessions } from '../sessions/sessions.svelte';

  const { item, onleave }: { item: Item; onleave(): void } = $props();

  /** Every save is an event in the session's history, so it waits for a pause. */
  const TYPING_PAUSE_MS = 500;
  const OWN_STATUSES: ItemStatus[] = ['open', 'resolved', 'wont_fix'];

  // The editor is made anew for each item, and may outlive it by a moment.
  const { itemId, comment: initial } = untrack(() => item);
  const sessionId = sessions.current?.sessionId ?? '';
  let comment = $state(initial);
  let typing: { timer: ReturnType<typeof setTimeout>; release(): void } | undefined;

  function edit(changes: Partial<Pick<Item, 'severity' | 'status'>>): Promise<void> {
    return sessions.change(
      ({ items }) =>
        items.filter((each) => each.itemId === itemId).map((each) => editChange(each, changes)),
      sessionId,
    );
  }

  function oninput(): void {
    attempt(() => sessions.type(itemId, comment));
    clearTimeout(typing?.timer);
    typing = {
      timer: setTimeout(saveComment, TYPING_PAUSE_MS),
      release: typing?.release ?? saving.hold(),
    };
  }

  function saveComment(): void {
    if (!typing) return;
    const { timer, release } = typing;
    typing = undefined;
    clearTimeout(timer);
    attempt(() => sessions.saveTyping().finally(release));
  }
  onDestroy(saveComment);

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || event.shiftKey || (event.key !== 'Enter' && event.key !== 'Escape'))
      return;
    event.preventDefault();
    onleave();
  }

  async function remove(): Promise<void> {
    const quote = `“${shorten(item.comment, 140)}” is deleted for good.`;
    if (!(await asking.confirm(`Delete request ${item.sequenceNumber}?`, quote, 'Delete'))) return;
    await sessions.change(() => [{ type: 'web.deleteItem', payload: { itemId } }], sessionId);
  }
</script>

<div class="stack">
  <textarea aria-label="Comment" bind:value={comment} {oninput} {onkeydown} onblur={saveComment}
  ></textarea>
  {#if isBlank(comment)}
    <p class="muted small">
      A request needs text, so the last text is kept. To remove it, delete it.
    </p>
  {:else if item.delivery === 'sent'}
    <p class="muted small">This was sent. If you change it, it waits to be sent again.</p>
  {/if}
  <div class="row">
    <SeverityPicker
      value={item.severity}
      onchange={(severity) => attempt(() => edit({ severity }))}
    />
    <span class="grow"></span>
    {#if item.delivery === 'draft' && OWN_STATUSES.includes(item.status)}
      <select
        class="small"
        aria-label="Status"
        value={item.status}
        onchange={({ currentTarget }) =>
          attempt(() => edit({ status: currentTarget.value as ItemStatus }))}
      >
        {#each OWN_STATUSES as status (status)}<option value={status}>
            {STATUS_NAMES[status]}
          </option>{/each}
      </select>
    {/if}
    <button
      class="icon"
      aria-label="Delete request"
      title="Delete request"
      onclick={() => attempt(remove)}
    >
      <Trash />
    </button>
  </div>
</div>

<style>
  .stack {
    gap: 8px;
  }

  textarea {
    min-height: 60px;
  }

  select {
    min-height: 28px;
    padding: 0 6px;
    font-size: 12.5px;
  }
</style>
