<script lang="ts">
  import { currentVerification, headlineOf, isSuspect } from '../../core/session/verdicts';
  import type { Item } from '../../core/schema/item';
  import type { Session } from '../../core/schema/session';
  import { isEditable } from '../../core/session/session';
  import { itemLabel } from '../../core/session/wording';
  import Evidence from '../evidence/Evidence.svelte';
  import { shortLocation } from '../project/wording';
  import { sessions } from '../sessions/sessions.svelte';
  import { verifying } from '../verify/verifying.svelte';
  import { focus } from './focus.svelte';
  import FollowUp from './FollowUp.svelte';
  import ItemEditor from './ItemEditor.svelte';
  import StatusTags from './StatusTags.svelte';
  import Thread from './Thread.svelte';

  const { session, item }: { session: Session; item: Item } = $props();

  const selected = $derived(focus.itemId === item.itemId);
  const editing = $derived(selected && !sessions.locked && isEditable(item));
  const source = $derived(item.sourceCandidates[0]);
  const verification = $derived(item.verifications?.at(-1));
  let toggle: HTMLElement;

  function leave(): void {
    focus.itemId = undefined;
    toggle.focus();
  }
</script>

<li
  class={{ selected }}
  {@attach (row) => void (selected && row.scrollIntoView({ block: 'nearest' }))}
>
  <button
    class="quiet"
    aria-expanded={selected}
    bind:this={toggle}
    onclick={() => (focus.itemId = selected ? undefined : item.itemId)}
  >
    <span class="number">{item.sequenceNumber}</span>
    <span class="grow">
      <span class="row">
        <span class="muted small clip">{itemLabel(item)}</span>
        <code class="muted clip grow" title={source?.file}>{source && shortLocation(source)}</code>
        {#if item.severity === 'high'}<span class="tag">High</span>{/if}
        <StatusTags {item} />
      </span>
      {#if !editing}<span class="text">{item.comment}</span>{/if}
    </span>
  </button>
  <div class="stack more">
    {#if editing}<ItemEditor {item} onleave={leave} />{/if}
    <Thread {item} />
    {#if verification}
      <div class="row small">
        <span class={['clip', isSuspect(item, verification) ? 'suspect' : 'muted']}>
          {currentVerification(item) ? '' : 'Earlier: '}{headlineOf(verification)}
        </span>
        <button class="quiet compare" onclick={() => verifying.show(item)}>Before and after</button>
      </div>
    {/if}
    {#if !sessions.locked}<FollowUp
        {item}
        expanded={selected}
        verificationId={currentVerification(item)?.verificationId}
      />{/if}
    {#if selected}<Evidence {session} {item} />{/if}
  </div>
</li>

<style>
  li {
    padding: 3px 0;
    border-top: 1px solid var(--line);
  }

  li > button {
    align-items: start;
    gap: 10px;
    width: 100%;
    padding: 8px;
    font-weight: 400;
    text-align: left;
  }

  .selected .number {
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--pin) 25%, transparent);
  }

  .text {
    display: block;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .more:has(:global(*)) {
    gap: 10px;
    padding: 3px 8px 10px 41px;
  }

  .compare {
    min-height: 24px;
    padding: 0 6px;
    color: var(--focus);
  }

  .suspect {
    color: var(--warn);
  }
</style>
