<script lang="ts">
  import type { Item } from '../../core/schema/item';
  import type { ThreadEntry } from '../../core/schema/thread';

  const { item }: { item: Item } = $props();

  const LEADS: Record<ThreadEntry['kind'], string> = {
    claim: 'Agent started',
    reply: 'Agent',
    resolved: 'Agent resolved it',
    needs_clarification: 'Agent asks',
    wont_fix: 'Agent declined',
    answer: 'You',
    reopen: 'You reopened it',
    take_back: 'You took it back',
  };

  // Upstream's sessions keep only the agent's last word.
  const entries = $derived<Pick<ThreadEntry, 'from' | 'kind' | 'text'>[]>(
    item.thread?.filter(({ kind, text }) => text || kind !== 'claim') ??
      (item.agentSummary ? [{ from: 'agent', kind: 'reply', text: item.agentSummary }] : []),
  );
</script>

{#if entries.length > 0}
  <ol class="stack" aria-label="Thread" aria-live="polite">
    {#each entries as { from, kind, text }, index (index)}
      <li class={from}><span class="muted">{LEADS[kind]}{text ? ':' : '.'}</span> {text}</li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    gap: 5px;
  }

  li {
    padding-left: 10px;
    border-left: 2px solid var(--edge);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .reviewer {
    border-color: var(--pin);
  }
</style>
