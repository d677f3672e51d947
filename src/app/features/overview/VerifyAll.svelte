<script lang="ts">
  import { distinct } from '../../../core/lists';
  import type { Item } from '../../../core/schema/item';
  import { awaitsCheck } from '../../../core/session/rounds';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';

  const { items }: { items: Item[] } = $props();
  const { replaying, sessions, verifying, attempt } = useApp();

  const resolved = $derived(items.filter(awaitsCheck));
  const screenIds = $derived(distinct(resolved.map(({ screenId }) => screenId)));
  const fromPhone = $derived(
    sessions.current?.screens.some(
      ({ screenId, origin }) => origin !== 'file' && screenIds.includes(screenId),
    ),
  );
</script>

{#if fromPhone}
  <div class="row card">
    <p class="grow" id="verify-all">
      <b>{counted(resolved.length, 'resolved request')} to check</b>
      <span class="muted small block">
        This restarts the app on the phone, and taps through the recorded steps to {counted(
          screenIds.length,
          'screen',
        )}.
      </span>
    </p>
    <button
      aria-describedby="verify-all"
      disabled={replaying.progress !== undefined}
      onclick={() => attempt(() => verifying.all())}
    >
      Verify all
    </button>
  </div>
{/if}

<style>
  .card {
    gap: 16px;
    padding: 12px 16px 12px 20px;
  }

  b {
    font-weight: 600;
  }
</style>
