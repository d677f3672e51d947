<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { useApp } from '../../state/app';

  const { phone, recorder, attempt } = useApp();

  const goBack = (): Promise<void> => recorder.perform({ action: 'back' }, phone.size?.width ?? 1);
</script>

<button class="quiet" onclick={() => attempt(goBack)}>
  <ArrowLeft />Back
</button>
<span class="muted small clip">Click, drag, scroll or type to use the phone</span>
{#if phone.video}<span class="tag">Live</span>{/if}

<style>
  .tag {
    margin-left: 6px;
    background: color-mix(in srgb, var(--good) 12%, var(--panel));
    color: var(--good);
  }
</style>
