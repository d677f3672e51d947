<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import { isAccepted } from '../../../core/session/rounds';
  import { STATUS_NAMES } from '../../../core/session/wording';

  const { item }: { item: Item } = $props();
</script>

{#if item.unplaced}<span class="tag warn">Check place</span>{/if}
{#if isAccepted(item)}<span class="tag">Accepted</span>{/if}
<span class="tag {item.status}">{STATUS_NAMES[item.status]}</span>

<style>
  .resolved {
    color: var(--good);
  }

  .in_progress {
    color: var(--focus);
  }

  .needs_clarification {
    background: var(--warn-ground);
    color: var(--warn);
  }
</style>
