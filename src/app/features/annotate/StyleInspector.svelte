<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { swatchOf, type PropertyKind } from '../../../core/schema/property';
  import type { PropertyRow } from '../../../workflows/source-lookup';
  import PropertyLine from './PropertyLine.svelte';

  const { rows }: { rows: PropertyRow[] } = $props();

  const NAMES: Record<PropertyKind, string> = {
    wording: 'Wording',
    'text-colour': 'Text colour',
    background: 'Background',
    'text-size': 'Text size',
    size: 'Size',
    padding: 'Padding',
    gap: 'Gap',
    icon: 'Icon',
    shape: 'Shape',
    action: 'Action',
  };
</script>

<section aria-label="Properties">
  <h3 class="muted small light">Lines that set its properties</h3>
  {#each rows as { kind, lines } (kind)}
    {const best = $derived(lines[0])}
    {const swatch = $derived(swatchOf(best?.value))}
    <details name="property">
      <summary class="row small">
        <ChevronRight />
        <span class="name muted">{NAMES[kind]}</span>
        {#if swatch}<span class="swatch" style:--colour={swatch}></span>{/if}
        {#if best?.absent}
          <span class="muted">not set</span>
        {:else}
          <code class="clip" title={best?.value}>{best?.value}</code>
          {#if best?.confidence === 'LOW'}<i class="muted">a guess</i>{/if}
        {/if}
      </summary>
      <ul class="stack">
        {#each lines as entry (`${entry.repoFile}:${entry.line}`)}<PropertyLine {entry} />{/each}
      </ul>
    </details>
  {/each}
</section>

<style>
  section {
    margin-top: -6px;
    padding-top: 6px;
    border-top: 1px solid var(--line);
  }

  summary {
    gap: 5px;
    min-height: 24px;
    margin: 0 -6px;
    padding: 0 6px 0 3px;
    border-radius: 6px;
    outline-offset: -2px;

    &:hover {
      background: var(--sunken);
    }

    :global(.lucide) {
      width: 12px;
      height: 12px;
      color: var(--muted);
    }
  }

  [open] summary :global(.lucide) {
    rotate: 90deg;
  }

  .name {
    flex: none;
    width: 78px;
  }

  /* The checks show through a colour that is not opaque. */
  .swatch {
    flex: none;
    width: 13px;
    height: 13px;
    border: 1px solid var(--edge);
    border-radius: 3px;
    background:
      linear-gradient(var(--colour) 0 0),
      repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 6px 6px;
    forced-color-adjust: none;
  }

  ul {
    gap: 4px;
    padding: 2px 0 6px;
  }
</style>
