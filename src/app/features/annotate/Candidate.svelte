<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { SourceCandidate } from '../../../core/schema/source';
  import type { Snippet } from '../../../workflows/source-lookup';
  import { CONFIDENCE_NAMES, reasonText, shortLocation } from '../../ui/item/source-wording';

  interface Props {
    candidate: SourceCandidate;
    /** Given for the one candidate that is open. */
    snippet?: Snippet;
    confirmed: boolean;
    onopen(): void;
    onmark(): void;
  }

  const { candidate, snippet, confirmed, onopen, onmark }: Props = $props();
</script>

<button class="quiet head" aria-expanded={Boolean(snippet)} title={candidate.file} onclick={onopen}>
  <code class="clip grow">{shortLocation(candidate)}</code>
  <span class={['tag', candidate.confidence === 'HIGH' && 'sure']}>
    {confirmed ? 'Marked right' : CONFIDENCE_NAMES[candidate.confidence]}
  </span>
</button>
{#if snippet}
  <div class="stack">
    {#if snippet.lines.length > 0}
      <div class="code">
        {#each snippet.lines as text, index (index)}
          {const line = $derived(snippet.firstLine + index)}
          <div class={{ own: line === candidate.line }}>
            <code class="muted">{line}</code>
            <code style:padding-left="{Math.max(0, text.search(/\S/)) / 2}ch">{text.trim()}</code>
          </div>
        {/each}
      </div>
    {/if}
    <div class="row">
      <p class="muted small grow">{reasonText(candidate)}</p>
      <button class="mark small" aria-pressed={confirmed} onclick={onmark}>
        {#if confirmed}<Check />{/if}This is right
      </button>
    </div>
  </div>
{/if}

<style>
  .head {
    width: calc(100% + 12px);
    min-height: 28px;
    margin: 0 -6px;
    padding: 0 5px;
    text-align: left;
  }

  .sure {
    color: var(--good);
  }

  .stack {
    gap: 6px;
    padding: 2px 0 6px;
  }

  .row {
    align-items: start;
  }

  .code {
    padding: 4px 0;
    border-radius: 6px;
    background: var(--sunken);
  }

  .code div {
    display: grid;
    grid-template-columns: 32px minmax(0, 1fr);
    gap: 8px;
    padding: 1px 6px 1px 0;
  }

  .code code {
    overflow: hidden;
    font-size: 11px;
    text-overflow: ellipsis;
    white-space: pre;
  }

  .code .muted {
    text-align: right;
    user-select: none;
  }

  .own {
    background: var(--pin-ground);
  }

  .code .own code {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .mark {
    gap: 4px;
    min-height: 26px;
    padding: 0 8px;
    font-size: 12.5px;
  }
</style>
