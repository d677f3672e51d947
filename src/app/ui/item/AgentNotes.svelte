<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import { hasUnreadLateOutcome, newOutcomeIds } from '../../../core/session/rounds';
  import { useApp } from '../../state/app';

  const { sessionId, item }: { sessionId: string; item: Item } = $props();
  const { folder, sessions, attempt } = useApp();

  function markRead(): void {
    const payload = { itemId: item.itemId, seenOutcomes: newOutcomeIds(item) };
    attempt(() => sessions.apply({ sessionId }, { type: 'web.seeOutcomes', payload }));
  }
</script>

{#if folder.agentIsGone(sessionId, item)}
  <p class="warn small">
    The agent that took this is not connected to the project now.
    {#if item.delivery === 'sent'}After 30 s, the next agent that asks for work gets it.{/if}
  </p>
{/if}
{#if hasUnreadLateOutcome(item)}
  <div class="row small">
    <p class="warn">An agent reported on this late, and may have changed the code.</p>
    <button onclick={markRead}>Mark as read</button>
  </div>
{/if}

<style>
  button {
    flex: none;
    min-height: 28px;
    font-size: 13px;
  }
</style>
