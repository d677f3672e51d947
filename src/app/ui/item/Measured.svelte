<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/minus';
  import X from '@lucide/svelte/icons/x';
  import type { Verification } from '../../../core/schema/verification';
  import { measuredLines } from '../../../core/session/measured';

  interface Props {
    verification: Verification;
    /** Only the wanted values, and nothing about further elements. */
    brief?: boolean;
  }

  const { verification, brief = false }: Props = $props();
  const ICONS = { met: Check, missed: X, unmeasurable: Minus };
  const lines = $derived(measuredLines(verification).filter(({ outcome }) => outcome || !brief));
</script>

<!-- Spans, because a row of the findings shows this inside its button. -->
{#if lines.length > 0}
  <span class="block small">
    {#each lines as { text, outcome }, at (at)}
      {const Icon = $derived(outcome && ICONS[outcome])}
      <span class={['line', outcome === 'missed' ? 'warn' : outcome === 'met' ? 'met' : 'muted']}>
        {#if Icon}<Icon size={14} />{/if}{text}
      </span>
    {/each}
  </span>
{/if}

<style>
  .line {
    display: flex;
    gap: 5px;
    overflow-wrap: anywhere;
    white-space: normal;
  }

  .line :global(svg) {
    flex: none;
    width: 14px;
    height: 1lh;
  }

  .met {
    color: var(--good);
  }
</style>
