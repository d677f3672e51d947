<script lang="ts">
  import { marksInWords } from '../../../core/marks/request-text';
  import type { Item } from '../../../core/schema/item';
  import type { Screen } from '../../../core/schema/screen';

  const { item, screen }: { item: Item; screen?: Screen } = $props();
  const lines = $derived(marksInWords(item, screen));
</script>

{#if lines.length > 0}
  <ul class="small muted" aria-label="Marks">
    {#each lines as line, at (at)}<li>{line}</li>{/each}
  </ul>
{/if}

<style>
  ul {
    padding-left: 10px;
    border-left: 2px solid var(--line);
    overflow-wrap: anywhere;
  }

  li::first-letter {
    text-transform: uppercase;
  }
</style>
