<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div class="centre">
  <div class="stack">{@render children()}</div>
</div>

<style>
  .centre {
    display: grid;
    height: 100%;
    grid-template-columns: minmax(0, 1fr);
    padding: clamp(14px, 4vmin, 28px);
    overflow: auto;
  }

  .stack {
    gap: 16px;
    width: min(500px, 100%);
    margin: auto;
  }

  .stack > :global(:is(h1, h2)) {
    font-size: 24px;
    line-height: 1.2;
    letter-spacing: -0.02em;
  }
</style>
