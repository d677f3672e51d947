<script lang="ts">
  import type { DraftWorkspace } from '../../../core/schema/draft';

  const { draft }: { draft: DraftWorkspace } = $props();

  let open = $state(false);
</script>

<details class="small" bind:open>
  <summary class="muted">Suggestions: what is hard to see or use</summary>
  {#if open}
    {#await import('./SuggestionList.svelte') then { default: SuggestionList }}
      <SuggestionList {draft} />
    {/await}
  {/if}
</details>

<style>
  summary {
    width: fit-content;
    padding: 3px 0;
  }
</style>
