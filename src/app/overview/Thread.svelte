<script lang="ts">
  import type { Item } from '../../core/schema/item';
  import { THREAD_LEADS, toldThread } from '../../core/session/wording';

  const { item }: { item: Item } = $props();

  const entries = $derived(toldThread(item));
</script>

{#if entries.length > 0}
  <ol class="stack" aria-label="Thread" aria-live="polite">
    {#each entries as { from, kind, text }, index (index)}
      <li class={from}><span class="muted">{THREAD_LEADS[kind]}{text ? ':' : '.'}</span> {text}</li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    gap: 5px;
  }

  li {
    padding-left: 10px;
    border-left: 2px solid var(--edge);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .reviewer {
    border-color: var(--pin);
  }
</style>
