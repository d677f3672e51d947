<script lang="ts">
  import type { Item } from '../../core/schema/item';
  import { titleOf } from '../../core/screen/node';
  import { isEditable } from '../../core/session/session';
  import { shortLocation } from '../project/wording';
  import { focus } from './focus.svelte';
  import ItemEditor from './ItemEditor.svelte';
  import { STATUS_NAMES } from './statuses';

  const { item, closed }: { item: Item; closed: boolean } = $props();

  const selected = $derived(focus.itemId === item.itemId);
  const editing = $derived(selected && !closed && isEditable(item));
  const label = $derived(item.label ?? (item.selectedNode ? titleOf(item.selectedNode) : 'Area'));
  const source = $derived(item.sourceCandidates[0]);
  let toggle: HTMLElement;

  // An answer starts the item afresh, and the question must stay in view while it is written.
  let question: string | undefined;
  const summary = $derived.by(
    () => (question = item.agentSummary ?? (editing ? question : undefined)),
  );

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
        <span class="muted small clip">{label}</span>
        <code class="muted clip grow" title={source?.file}>{source && shortLocation(source)}</code>
        {#if item.severity === 'high'}<span class="tag">High</span>{/if}
        <span class="tag {item.status}">{STATUS_NAMES[item.status]}</span>
      </span>
      {#if !editing}<span class="text">{item.comment}</span>{/if}
    </span>
  </button>
  {#if summary}
    <p class="text agent"><span class="muted">Agent:</span> {summary}</p>
  {/if}
  {#if editing}<ItemEditor {item} onleave={leave} />{/if}
</li>

<style>
  li {
    padding: 3px 0;
    border-top: 1px solid var(--line);
  }

  button {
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

  .agent {
    margin: 0 8px 8px 41px;
    padding-left: 10px;
    border-left: 2px solid var(--edge);
  }

  .resolved {
    color: var(--good);
  }

  .in_progress {
    color: var(--focus);
  }

  .needs_clarification {
    background: var(--warn-ground);
    color: var(--warn);
  }
</style>
