<script lang="ts">
  import type { KeyCursor } from './key-cursor.svelte';

  const { cursor }: { cursor: KeyCursor } = $props();

  const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;
  const { x, y } = $derived(cursor.place);

  function keepInView(mark: HTMLElement): void {
    void cursor.place;
    mark.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
</script>

{#if cursor.shown}
  <div style:left="{x * 100}%" style:top="{y * 100}%" {@attach keepInView}></div>
{/if}
<p class="unseen" aria-live="polite">
  {#if cursor.shown}Cursor at {percent(x)} across, {percent(y)} down{/if}
</p>

<style>
  div {
    position: absolute;
    width: 24px;
    height: 24px;
    margin: -12px;
    border: 2px solid var(--hover);
    border-radius: 50%;
    background: radial-gradient(var(--hover) 2px, #fff6 3px);
    box-shadow: 0 0 0 2px #fff;
    scroll-margin: 24px;
  }
</style>
