<script lang="ts">
  import { marksInWords } from '../../../core/marks/request-text';
  import type { Item } from '../../../core/schema/item';
  import type { Screen } from '../../../core/schema/screen';

  const { item, screen }: { item: Item; screen?: Screen } = $props();
  const lines = $derived(marksInWords(item, screen));
</script>

{#if lines.length > 0}
  <div class="small muted" role="group" aria-label="Marks">
    {#each lines as line, at (at)}<p>{line}</p>{/each}
  </div>
{/if}

<style>
  div {
    padding-left: 10px;
    border-left: 2px solid var(--line);
    overflow-wrap: anywhere;
  }

  p::first-letter {
    text-transform: uppercase;
  }
</style>
