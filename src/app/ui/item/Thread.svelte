<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import { threadLabel, visibleThread } from '../../../core/session/wording';
  import PictureStrip from './PictureStrip.svelte';

  const { sessionId, item, overlays }: { sessionId: string; item: Item; overlays?: boolean } =
    $props();

  const entries = $derived(visibleThread(item));
</script>

{#if entries.length > 0}
  <ol class="stack tight" aria-label="Thread" aria-live="polite">
    {#each entries as { from, kind, text, late, pictures }, index (index)}
      <li class={from}>
        <p class="prose">
          <span class="muted">{threadLabel({ kind, late })}{text || pictures ? ':' : '.'}</span>
          {text}
        </p>
        <PictureStrip owner={{ kind: 'item', sessionId, id: item.itemId }} {pictures} {overlays} />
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
