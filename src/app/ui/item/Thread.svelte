<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import { threadLabel, visibleThread } from '../../../core/session/wording';

  const { item }: { item: Item } = $props();

  const entries = $derived(visibleThread(item));
</script>

{#if entries.length > 0}
  <ol class="stack tight" aria-label="Thread" aria-live="polite">
    {#each entries as { from, kind, text, late }, index (index)}
      <li class="prose {from}">
        <span class="muted">{threadLabel({ kind, late })}{text ? ':' : '.'}</span>
        {text}
      </li>
    {/each}
  </ol>
{/if}

<style>
  li {
    padding-left: 10px;
    border-left: 2px solid var(--edge);
  }

  .reviewer {
    border-color: var(--pin);
  }
</style>
