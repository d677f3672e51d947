<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { onDestroy } from 'svelte';
  import { distinct } from '../../../core/lists';
  import { requestText } from '../../../core/marks/request-text';
  import type { Item, ItemStatus } from '../../../core/schema/item';
  import type { Session } from '../../../core/schema/session';
  import { editChange } from '../../../core/session/rounds';
  import { findItem, findScreen, isUnresolved } from '../../../core/session/session';
  import { STATUS_NAMES } from '../../../core/session/wording';
  import { isBlank, shorten } from '../../../core/text';
  import { finishesComment } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import AttachButton from '../../ui/item/AttachButton.svelte';
  import PictureStrip from '../../ui/item/PictureStrip.svelte';
  import SeverityPicker from '../../ui/item/SeverityPicker.svelte';
  import SavedMarks from './SavedMarks.svelte';

  const { session, item, onleave }: { session: Session; item: Item; onleave(): void } = $props();
  const { attaching, questions, sessions, typing, attempt } = useApp();

  // A request that went out as a bundle may get no outcome back, so a sent one can be finished by hand too.
  const statuses = $derived(
    distinct<ItemStatus>([isUnresolved(item) ? item.status : 'open', 'resolved', 'wont_fix']),
  );

  // Only a change of these two replaces the text in the field, which may be blank for a while.
  const itemId = $derived(item.itemId);
  const saved = $derived(item.comment);
  let comment = $derived(typing.latest(itemId, saved));
  const screen = $derived(findScreen(session, item.screenId));
  const owner = $derived({ kind: 'item' as const, sessionId: session.sessionId, id: itemId });
  let field: HTMLElement;
  onDestroy(() => typing.stop());

  function edit(changes: Partial<Pick<Item, 'severity' | 'status'>>): Promise<void> {
    const id = itemId;
    return sessions.change(session.sessionId, (latest) => {
      const edited = findItem(latest, id);
      return edited ? [editChange(edited, changes)] : [];
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!finishesComment(event)) return;
    event.preventDefault();
    onleave();
  }

  async function remove(): Promise<void> {
    const quote = `“${shorten(requestText(item, screen), 140)}” is deleted for good.`;
    const { sessionId } = session;
    const payload = { itemId };
    if (!(await questions.confirm(`Delete request ${item.sequenceNumber}?`, quote, 'Delete')))
      return;
    await sessions.apply({ sessionId }, { type: 'web.deleteItem', payload });
  }
</script>

<div
  class="stack close"
  {@attach attaching.receives(() => ({ owner, label: `request ${item.sequenceNumber}` }))}
>
  <textarea
    aria-label="Comment"
    bind:this={field}
    bind:value={comment}
    oninput={() => typing.type(session.sessionId, { itemId, comment })}
    {onkeydown}
    onblur={() => typing.stop()}></textarea>
  {#if screen}<SavedMarks
      sessionId={session.sessionId}
      {item}
      {screen}
      onremoved={() => field?.focus()}
    />{/if}
  <PictureStrip {owner} pictures={item.pictures} onremoved={() => field?.focus()} />
  {#if isBlank(comment) && !isBlank(saved)}
    <p class="muted small">
      A request needs text, so the last text is kept. To remove it, delete it.
    </p>
  {:else if item.delivery === 'sent'}
    <p class="muted small">This was sent. If you change it, it waits to be sent again.</p>
  {/if}
  <div class="row wrap">
    <SeverityPicker
      value={item.severity}
      onchange={(severity) => attempt(() => edit({ severity }))}
    />
    <AttachButton {owner} onchosen={() => field?.focus()} />
    <span class="grow"></span>
    {#if item.status !== 'in_progress'}
      <select
        class="small"
        aria-label="Status"
        value={item.status}
        onchange={({ currentTarget }) =>
          attempt(() => edit({ status: currentTarget.value as ItemStatus }))}
      >
        {#each statuses as status (status)}<option value={status}>
            {STATUS_NAMES[status]}
          </option>{/each}
      </select>
    {/if}
    <IconButton icon={Trash} label="Delete request" onclick={() => attempt(remove)} />
  </div>
</div>

<style>
  textarea {
    min-height: 60px;
  }

  select {
    min-height: 28px;
    font-size: 12.5px;
  }
</style>
